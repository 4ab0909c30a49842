-- Taking a run's snapshot. The api function checks the prompts first; the worker copes with a caller who went around it.

-- The address that serves a provider is part of what makes two calls identical.
create function private.call_key(p_workspace uuid, p_provider text, p_parts jsonb) returns text
language sql stable set search_path = '' as $$
  select md5(jsonb_build_array(p_provider, p_parts, (
    select base_url from private.own_connection(auth.uid(), p_workspace, p_provider)))::text)
$$;

create function private.add_run_configs(p_run public.runs, p_prompts jsonb, p_configs jsonb) returns void
language plpgsql set search_path = '' as $$
begin
  insert into public.run_prompts (workspace_id, run_id, position, label, variant_id, version,
    provider, model, messages, parameters, tools, response_format, response_schema, variables, code_version, earlier_commit, reuse,
    variable_types)
  select p_run.workspace_id, p_run.id, item.n - 1, p.label, v.variant_id, v.version,
    p.provider, p.model, p.messages, p.parameters, p.tools, p.response_format, p.response_schema, coalesce(p.variables, p_run.columns),
    p.code_version, p.earlier_commit, p.reuse, p.variable_types
  from jsonb_array_elements(p_prompts) with ordinality item(value, n),
    jsonb_populate_record(null::public.run_prompts, item.value) p,
    private.record_version(p_run.workspace_id, p.variant_id, jsonb_build_object(
      'provider', p.provider, 'model', p.model, 'messages', p.messages, 'parameters', p.parameters, 'tools', p.tools,
      'response_format', p.response_format, 'response_schema', p.response_schema) || private.with_types(p.variable_types)) v
  where item.n <= 32;

  insert into public.run_configs (workspace_id, run_id, prompt_id, position, label, provider, model, parameters, temperature, call_key)
  select p_run.workspace_id, p_run.id, p.id, item.n - 1, c.label, c.provider, c.model, c.parameters, c.temperature,
    private.call_key(p_run.workspace_id, c.provider,
      jsonb_build_array(c.model, c.parameters, p.messages, p.tools, p.response_format, p.response_schema)
        || coalesce(p.variable_types, '[]') || case c.provider when '_code' then jsonb_build_array(coalesce(p.code_version, p.id::text), p.variables) else '[]' end)
  from jsonb_array_elements(p_configs) with ordinality item(value, n)
  cross join jsonb_populate_record(null::public.run_configs, item.value) c
  join public.run_prompts p
    on p.workspace_id = p_run.workspace_id and p.run_id = p_run.id and p.position = (item.value ->> 'prompt')::integer;
  if not found then raise sqlstate 'PT400' using message = 'A run needs at least one prompt.'; end if;
end $$;

-- With p_copy, a new id, a run of a dataset stays hidden and empty until copy_run_rows has filled it.
create function public.create_run(p_run jsonb, p_copy uuid default null) returns uuid
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  dataset public.datasets;
  run public.runs;
  workspace uuid;
  in_steps constant boolean := p_copy is not null and not p_run ? 'table';
begin
  select workspace_id into workspace from public.tasks
  where id = (p_run ->> 'task_id')::uuid and workspace_id = any (array(select private.my_workspaces())) for key share;
  if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
  perform private.require_role(workspace, 'editor');
  if p_run ? 'table' then
    dataset.columns := array(select jsonb_array_elements_text(p_run #> '{table,columns}'));
    dataset.row_count := jsonb_array_length(p_run #> '{table,rows}');
    if not private.are_column_names(dataset.columns) then
      raise sqlstate 'PT400' using message = 'Each column needs a name of its own, of up to 200 characters.';
    end if;
  else
    select * into dataset from public.datasets where workspace_id = workspace and id = (p_run ->> 'dataset_id')::uuid for share;
    if not found then raise sqlstate 'PT404' using message = 'Dataset not found'; end if;
  end if;

  -- A client that gave an id may be trying again.
  delete from public.runs
  where is_search and id = (select run_id from public.run_copies where workspace_id = workspace and run_id = (p_run ->> 'id')::uuid);
  insert into public.runs (id, workspace_id, task_id, dataset_id, name, description, status, columns, row_count,
    repeats, max_cost, reuse, warnings, early_stop, baseline_position, margin, source, is_search, grid)
  select coalesce(given.id, gen_random_uuid()), workspace, given.task_id, dataset.id, given.name, given.description,
    case given.status when 'pending' then 'pending' else 'created' end, dataset.columns, dataset.row_count,
    given.repeats, given.max_cost, coalesce(given.reuse, false), coalesce(given.warnings, '{}'), coalesce(given.early_stop, false),
    given.baseline_position, given.margin, given.source, in_steps,
    jsonb_build_object('models', coalesce(p_run -> 'models', '[]'), 'temperatures', coalesce(p_run -> 'temperatures', '[]'))
  from jsonb_populate_record(null::public.runs, p_run) given
  returning * into run;
  perform private.add_run_configs(run, p_run -> 'prompts', p_run -> 'configs');
  perform private.set_run_evaluators(run, p_run -> 'evaluators');
  perform private.recount_run(run.id);

  if in_steps then
    perform private.begin_run_copy(p_copy, run, dataset);
    return run.id;
  end if;
  -- Early stopping needs the rows in a random order. The run's id is the seed.
  insert into public.run_rows (workspace_id, run_id, position, source_position, source_row_id, variable_values)
  select workspace, run.id, row_number() over (
    order by case when run.early_stop then md5(run.id || ' ' || position) end, position) - 1,
    case when run.early_stop then row_number() over (order by position) - 1 end, id, variable_values
  from (
    select id, position, variable_values from private.published_rows where dataset_id = dataset.id
    union all
    select null, n - 1, jsonb_object(dataset.columns, array(select jsonb_array_elements_text(cells)))
    from jsonb_array_elements(p_run #> '{table,rows}') with ordinality given(cells, n)) sample;
  if run.early_stop then perform private.begin_early_stopping(run); end if;
  return run.id;
end $$;
call private.allow_only('public.create_run', 'authenticated');
