-- Records a variant as it is stored now, in the form that a run records: without the editor's message ids, and with
-- the task's response format where it follows the task. Gives the version's number.
create function public.keep_version(p_variant uuid) returns integer
language plpgsql security definer set search_path = '' as $$
declare
  variant public.variants;
  task public.tasks;
begin
  select * into variant from public.variants
  where id = p_variant and workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Variant not found'; end if;
  select * into task from public.tasks where id = variant.task_id;

  return (private.record_version(variant.workspace_id, variant.id, jsonb_build_object(
    'provider', variant.provider, 'model', variant.model, 'parameters', variant.parameters, 'tools', variant.tools,
    'messages', (
      select coalesce(jsonb_agg(message - 'id' order by n), '[]')
      from jsonb_array_elements(variant.messages) with ordinality item(message, n)),
    'response_format', coalesce(variant.response_format, task.response_format),
    'response_schema', case
      when coalesce(variant.response_format, task.response_format) <> 'schema' then ''
      when variant.response_format is null or variant.response_schema = '' then task.response_schema
      else variant.response_schema end))).version;
end $$;
call private.allow_only('public.keep_version', 'authenticated');
