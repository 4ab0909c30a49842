-- Saving a variant on purpose (an editor's autosave is a plain update), and selecting one for deployment.

create function private.file_types(p_variables jsonb) returns jsonb
language sql immutable set search_path = '' as $$
  select jsonb_object_agg(normalize(btrim(variable ->> 'name')), variable -> 'type') from jsonb_array_elements(p_variables) variable
  where variable ->> 'type' in ('image', 'file') and btrim(variable ->> 'name') <> ''
$$;
call private.allow_only('private.file_types', 'authenticated');

-- A prompt has the key only when there are some, so that it still equals a version that was stored without.
create function private.with_types(p_types jsonb) returns jsonb
language sql immutable set search_path = '' as $$
  select jsonb_strip_nulls(jsonb_build_object('variable_types', p_types))
$$;
call private.allow_only('private.with_types', 'authenticated');

-- What a run of this variant would record: no message ids, every parameter, and the task's response format resolved.
create function private.current_prompt(variant public.variants) returns jsonb
language plpgsql stable set search_path = '' as $$
begin
  return (
    select jsonb_build_object(
      'provider', variant.provider, 'model', variant.model, 'tools', variant.tools,
      'messages', (
        select coalesce(jsonb_agg(case jsonb_typeof(message) when 'object' then message - 'id' else message end order by n), '[]')
        from jsonb_array_elements(variant.messages) with ordinality item(message, n)),
      'parameters',
        '{"temperature": 0.7, "topP": 1, "frequencyPenalty": 0, "presencePenalty": 0, "stopSequences": []}'::jsonb || variant.parameters,
      'response_format', format,
      'response_schema', case
        when format <> 'schema' then ''
        when variant.response_format is null or variant.response_schema = '' then t.response_schema
        else variant.response_schema end) || private.with_types(private.file_types(t.variables))
    from public.tasks t, coalesce(variant.response_format, t.response_format) format
    where t.id = variant.task_id);
end $$;
call private.allow_only('private.current_prompt', 'authenticated');

-- The version of a variant's prompt, or the version that the prompt will get.
create function private.version_of(variant public.variants) returns integer
language plpgsql stable set search_path = '' as $$
begin
  return (
    select coalesce(max(version) filter (where prompt = (select private.current_prompt(variant))), max(version) + 1, 1)
    from public.variant_versions where workspace_id = variant.workspace_id and variant_id = variant.id);
end $$;
call private.allow_only('private.version_of', 'authenticated');

-- Records the stored prompt as a version. Null for a prompt that is still blank.
create function private.snapshot_variant(p_variant uuid) returns uuid
language sql security definer set search_path = '' as $$
  select (private.record_version(v.workspace_id, v.id, private.current_prompt(v))).id
  from public.variants v
  where v.id = p_variant and v.workspace_id = any (array(select private.editable_workspaces()))
    and exists (select from jsonb_array_elements(v.messages) message where message ->> 'content' ~ '\S')
$$;
call private.allow_only('private.snapshot_variant', 'authenticated');

-- An autosave makes no version. So before anyone changes what a colleague wrote last, that is kept, in their name.
create function private.keep_colleagues_prompt() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  known constant uuid[] := array(select id from public.variant_versions where workspace_id = old.workspace_id and variant_id = old.id);
  kept constant uuid := private.snapshot_variant(old.id);
begin
  update public.variant_versions set created_by = old.updated_by where id = kept and id <> all (known);
  return new;
end $$;
create trigger keep_colleagues_prompt before update of provider, model, messages, parameters, tools, response_format, response_schema
  on public.variants for each row when (old.updated_by <> auth.uid()) execute function private.keep_colleagues_prompt();

-- For the playground, before a run with no session and before a restore. Gives the version's id.
create function public.keep_version(p_variant uuid) returns uuid
language sql set search_path = '' as $$
  select private.refuse_reviewer(workspace_id) from public.variants where id = p_variant;
  select private.snapshot_variant(p_variant)
$$;
call private.allow_only('public.keep_version', 'authenticated');

-- Creates the variant if it does not exist. p_changes holds columns; with p_revision, a newer edit is not overwritten.
create function public.save_variant(p_task uuid, p_changes jsonb, p_variant uuid default null, p_revision integer default null)
returns jsonb language plpgsql set search_path = '' as $$
declare
  asked constant integer := p_changes ->> 'position';
  variant public.variants;
  workspace uuid;
begin
  -- The variant is locked before its task, as an autosave does it.
  select * into variant from public.variants where id = p_variant and task_id = p_task for no key update;
  if not found then
    if p_revision is not null then raise sqlstate 'PT404' using message = 'Variant not found'; end if;
    select workspace_id into workspace from public.tasks where id = p_task for no key update;
    if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
    insert into public.variants (id, workspace_id, task_id, position, name, provider, model)
    select coalesce(p_variant, gen_random_uuid()), workspace, p_task, place, private.variant_title(place),
      p_changes ->> 'provider', p_changes ->> 'model'
    from (
      select coalesce(asked, max(position) + 1, 0) as place
      from public.variants where workspace_id = workspace and task_id = p_task) next
    returning * into variant;
    -- It has its place now, which is another if the one that it asked for was taken.
    p_changes := p_changes - 'position';
    if p_changes ->> 'name' = private.variant_title(asked) then p_changes := p_changes - 'name'; end if;
  elsif variant.revision <> p_revision then
    raise sqlstate 'PT409' using message = format(
      'The prompt was changed %s in the meantime.', private.changed_by(variant.workspace_id, variant.updated_by));
  end if;

  update public.variants v set
    (position, name, description, notes, status, provider, model, messages, parameters, tools, response_format, response_schema) = (
      select position, name, description, notes, status, provider, model, messages, parameters, tools, response_format, response_schema
      from jsonb_populate_record(v, p_changes))
  where v.id = variant.id returning * into variant;
  perform private.snapshot_variant(variant.id);
  return to_jsonb(variant) || jsonb_build_object('version', private.version_of(variant));
end $$;
call private.allow_only('public.save_variant', 'authenticated');

-- Fixes the variant's prompt as it is now. Later edits do not change what is deployed.
create function public.select_for_deployment(p_task uuid, p_variant uuid) returns void
language plpgsql set search_path = '' as $$
declare
  version uuid;
begin
  perform private.refuse_reviewer(workspace_id) from public.tasks where id = p_task for no key update;
  if not exists (select from public.variants where id = p_variant and task_id = p_task) then
    raise sqlstate 'PT404' using message = 'Variant not found';
  end if;
  version := private.snapshot_variant(p_variant);
  if version is null then raise sqlstate 'PT400' using message = 'An empty prompt cannot be selected for deployment.'; end if;
  update public.tasks set deployed_version_id = version where id = p_task;
end $$;
call private.allow_only('public.select_for_deployment', 'authenticated');
