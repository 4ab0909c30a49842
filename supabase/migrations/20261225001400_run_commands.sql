-- What a member can do with a run. Each command checks membership itself, since it runs as the owner.

-- Takes the snapshot. The api function checks the prompts first; the worker copes with a caller who went around it.
create function public.create_run(p_run jsonb) returns uuid
language plpgsql security definer set search_path = '' as $$
declare
  dataset public.datasets;
  run public.runs;
  workspace uuid;
  calls bigint;
begin
  select workspace_id into workspace from public.tasks
  where id = (p_run ->> 'task_id')::uuid and workspace_id = any (array(select private.my_workspaces())) for key share;
  if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
  select * into dataset from public.datasets where workspace_id = workspace and id = (p_run ->> 'dataset_id')::uuid for share;
  if not found then raise sqlstate 'PT404' using message = 'Dataset not found'; end if;
  if not exists (
    select 1 from public.dataset_rows r, jsonb_each_text(r.variable_values) cell where r.dataset_id = dataset.id and cell.value <> ''
  ) then
    raise sqlstate 'PT400' using message = 'No samples with variable values found in dataset. Please add samples first.';
  end if;

  calls := dataset.row_count::bigint * (p_run ->> 'repeats')::integer
    * jsonb_array_length(p_run -> 'configs') * (1 + jsonb_array_length(p_run -> 'evaluators'));
  if calls > 500000 then
    raise sqlstate 'PT400' using message = format('This run needs %s model calls; the limit is 500,000.', to_char(calls, 'FM999,999,999,999'));
  elsif coalesce(calls, 0) <= 0 then
    raise sqlstate 'PT400' using message = 'A run needs at least one prompt.';
  end if;

  insert into public.runs (id, workspace_id, task_id, dataset_id, name, description, status, columns, repeats, max_cost,
    row_count, total_calls, providers, simulated)
  select coalesce((p_run ->> 'id')::uuid, gen_random_uuid()), workspace, (p_run ->> 'task_id')::uuid, dataset.id,
    p_run ->> 'name', p_run ->> 'description', case p_run ->> 'status' when 'pending' then 'pending' else 'created' end,
    dataset.columns, (p_run ->> 'repeats')::integer, (p_run ->> 'max_cost')::numeric, dataset.row_count, calls,
    array_agg(distinct provider), bool_or(provider = 'sandbox')
  from jsonb_to_recordset((p_run -> 'configs') || (p_run -> 'evaluators')) as used(provider text)
  returning * into run;

  insert into public.run_prompts (workspace_id, run_id, position, label, variant_id, version,
    provider, model, messages, parameters, tools, response_format, response_schema)
  select workspace, run.id, item.n - 1, p.label, v.variant_id, v.version,
    p.provider, p.model, p.messages, p.parameters, p.tools, p.response_format, p.response_schema
  from jsonb_array_elements(p_run -> 'prompts') with ordinality item(value, n),
    jsonb_populate_record(null::public.run_prompts, item.value) p,
    private.record_version(workspace, p.variant_id, jsonb_build_object(
      'provider', p.provider, 'model', p.model, 'messages', p.messages, 'parameters', p.parameters, 'tools', p.tools,
      'response_format', p.response_format, 'response_schema', p.response_schema)) v
  where item.n <= 32;

  insert into public.run_configs (workspace_id, run_id, prompt_id, position, label, provider, model, parameters)
  select workspace, run.id,
    (select id from public.run_prompts where workspace_id = workspace and run_id = run.id and position = (item.value ->> 'prompt')::integer),
    item.n - 1, c.label, c.provider, c.model, c.parameters
  from jsonb_array_elements(p_run -> 'configs') with ordinality item(value, n),
    jsonb_populate_record(null::public.run_configs, item.value) c;

  insert into public.run_evaluators (workspace_id, run_id, position, name, goal, instructions, type, expected_column,
    provider, model, parameters, weight, pass_threshold)
  select workspace, run.id, item.n - 1, e.name, e.goal, e.instructions, e.type, e.expected_column,
    e.provider, e.model, e.parameters, e.weight, e.pass_threshold
  from jsonb_array_elements(p_run -> 'evaluators') with ordinality item(value, n),
    jsonb_populate_record(null::public.run_evaluators, item.value) e;

  insert into public.run_rows (workspace_id, run_id, position, source_row_id, variable_values)
  select workspace, run.id, row_number() over (order by position) - 1, id, variable_values
  from public.dataset_rows where dataset_id = dataset.id;
  return run.id;
end $$;

create function private.lock_my_run(p_run uuid, p_statuses text[], p_action text) returns public.runs
language plpgsql set search_path = '' as $$
declare
  run public.runs;
begin
  perform private.lock_ledger();
  select * into run from public.runs
  where id = p_run and workspace_id = any (array(select private.my_workspaces())) for no key update;
  if not found then raise sqlstate 'PT404' using message = 'Session not found'; end if;
  if run.status <> all (p_statuses) then
    raise sqlstate 'PT409' using message = format('A session that is %s cannot be %s.', replace(run.status, '_', ' '), p_action);
  end if;
  return run;
end $$;

-- The caller becomes the payer. A run whose first call could not be paid for is refused, and stays as it was.
create function private.set_running(p_run uuid) returns void
language plpgsql set search_path = '' as $$
declare
  run public.runs;
begin
  -- Every batch visits every running run.
  if (select count(*) from public.runs where started_by = auth.uid() and status = 'in_progress') >= 20 then
    raise sqlstate 'PT429' using message = 'You have 20 sessions running, which is the limit. Wait for one, or cancel it.';
  end if;
  update public.runs set status = 'in_progress', started_by = auth.uid(), started_at = coalesce(started_at, now()),
    pause_code = null, pause_reason = null, finished_at = null, summary = null
  where id = p_run returning * into run;
  perform private.top_up_queue(run);
  perform private.refuse_for(code, reason) from private.run_obstacle(run);
end $$;

-- Starting or resuming a running run changes nothing, so a client can repeat a request that got no answer.
create function public.start_run(p_run uuid) returns void
language sql security definer set search_path = '' as $$
  select private.set_running(id) from private.lock_my_run(p_run, '{pending,created,not_started,in_progress}', 'started')
  where status <> 'in_progress'
$$;

create function public.resume_run(p_run uuid) returns void
language sql security definer set search_path = '' as $$
  select private.set_running(id) from private.lock_my_run(p_run, '{paused,cancelled,in_progress}', 'resumed')
  where status <> 'in_progress'
$$;

-- Calls in flight are still stored and charged, and the jobs stay, so the run can be resumed.
create function public.cancel_run(p_run uuid) returns void
language plpgsql security definer set search_path = '' as $$
begin
  perform private.lock_my_run(p_run, '{pending,created,not_started,in_progress,paused,cancelled}', 'cancelled');
  update public.runs set status = 'cancelled', pause_code = null, pause_reason = null where id = p_run;
end $$;

-- Generates only the outputs that failed, and judges only the scores that failed.
create function public.retry_failed(p_run uuid) returns void
language plpgsql security definer set search_path = '' as $$
declare
  run constant public.runs := private.lock_my_run(p_run, '{completed}', 'retried');
  evaluators constant uuid[] := array(select id from public.run_evaluators where workspace_id = run.workspace_id and run_id = run.id);
  unscored uuid[];
  generations integer;
begin
  if run.failed_calls = 0 then return; end if;
  with removed as (
    delete from public.scores where workspace_id = run.workspace_id and evaluator_id = any (evaluators) and error is not null
    returning result_id)
  select coalesce(array_agg(result_id), '{}') into unscored from removed;
  delete from public.results
  where workspace_id = run.workspace_id and error is not null
    and config_id = any (array(select id from public.run_configs where workspace_id = run.workspace_id and run_id = run.id));
  get diagnostics generations = row_count;

  perform private.queue_judging(unscored);
  perform private.queue_generations(run, 0, run.row_count);
  update public.runs set failed_calls = 0,
    finished_calls = finished_calls - cardinality(unscored) - generations * (1 + cardinality(evaluators))
  where id = run.id;
  perform private.set_running(run.id);
end $$;

call private.allow_only('public.create_run', 'authenticated');
call private.allow_only('public.start_run', 'authenticated');
call private.allow_only('public.resume_run', 'authenticated');
call private.allow_only('public.cancel_run', 'authenticated');
call private.allow_only('public.retry_failed', 'authenticated');

revoke all on all routines in schema private from public;
