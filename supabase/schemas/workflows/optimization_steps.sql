-- What the worker does for an optimisation, each time that its trial has ended.

-- Of a validation row it gives the score alone, so that nothing else can reach the proposer. Test rows are never run here.
create function private.trial_results(o public.optimizations) returns jsonb
language sql stable set search_path = '' as $$
  select coalesce(jsonb_agg(jsonb_build_object('row', r.position, 'score', t.score, 'error', coalesce(t.error, (
      select min(error) from public.scores where workspace_id = t.workspace_id and result_id = t.id)))
    || case when r.added then jsonb_build_object('reply', t.output)
      when r.position < (o.plan #>> '{rows,train}')::integer then jsonb_build_object('case', jsonb_build_object(
        'values', (select coalesce(jsonb_object_agg(key, left(value, 4000)), '{}') from jsonb_each_text(r.variable_values)),
        'output', left(coalesce(t.output, ''), 3000),
        'scores', (
          select coalesce(jsonb_agg(jsonb_build_object('name', e.name, 'score', s.score, 'reason', left(coalesce(s.reason, ''), 600)) order by e.position), '[]')
          from public.scores s join public.run_evaluators e on e.id = s.evaluator_id
          where s.workspace_id = t.workspace_id and s.result_id = t.id and s.score is not null)))
      else '{}' end order by r.position), '[]')
  from public.run_configs c join public.results t on t.config_id = c.id join public.run_rows r on r.id = t.row_id
  where c.workspace_id = o.workspace_id and c.run_id = o.run_id
$$;

create function public.claim_optimizations(p_lease_seconds integer) returns jsonb
language sql security definer set search_path = '' as $$
  update public.optimizations set status = 'paused', reason = 'The account that started it is gone.' where status = 'in_progress' and started_by is null;
  with due as (
    select id from public.optimizations o
    where status = 'in_progress' and (leased_until > clock_timestamp()) is not true
      and not exists (select from public.runs where id in (o.run_id, o.test_run_id) and status = 'in_progress')
      and not exists (select from public.leases where run_id in (o.run_id, o.test_run_id))
    limit 8 for update skip locked
  ), claimed as (
    update public.optimizations o set attempts = attempts + 1, lease = gen_random_uuid(),
      leased_until = clock_timestamp() + p_lease_seconds * interval '1 second'
    from due where o.id = due.id returning o as whole)
  select coalesce(jsonb_agg(private.describe_optimization(whole) - 'split' || jsonb_build_object(
    'step', case when (whole).is_testing then 'conclude' else 'search' end, 'lease', (whole).lease, 'user_id', (whole).started_by, 'answer', null,
    'results', private.trial_results(whole),
    'run', (
      select jsonb_build_object('status', status, 'finished', finished, 'pause_code', pause_code, 'pause_reason', pause_reason) from public.runs
      where id = case when (whole).is_testing then (whole).test_run_id else (whole).run_id end))), '[]')
  from claimed
$$;
call private.allow_only('public.claim_optimizations', 'service_role');

create function public.hold_optimization(p_lease uuid, p_lease_seconds integer) returns boolean
language sql security definer set search_path = '' as $$
  with held as (
    update public.optimizations set leased_until = clock_timestamp() + p_lease_seconds * interval '1 second' where lease = p_lease returning 1)
  select exists (select from held)
$$;
call private.allow_only('public.hold_optimization', 'service_role');

-- An error pauses it, with its best so far.
create function public.release_optimization(p_lease uuid, p_error text default null) returns void
language sql security definer set search_path = '' as $$
  update public.optimizations set lease = null, leased_until = null, attempts = 0,
    status = case when p_error is null then status else 'paused' end, reason = coalesce(p_error, reason)
  where lease = p_lease
$$;
call private.allow_only('public.release_optimization', 'service_role');

create function private.configs_of(p_prompts jsonb) returns jsonb
language sql immutable set search_path = '' as $$
  select jsonb_agg(value || jsonb_build_object('prompt', n - 1)) from jsonb_array_elements(p_prompts) with ordinality item(value, n)
$$;

-- A trial is one prompt on some rows. The proposer's is its briefing on a row of material, which nothing scores.
create function private.queue_trial(o public.optimizations, p_trial jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  run public.runs;
  material_row constant integer := 1000;
  prompts constant jsonb := jsonb_build_array(p_trial -> 'prompt');
begin
  select * into run from public.runs where id = o.run_id for no key update;
  delete from public.jobs where workspace_id = run.workspace_id and run_id = run.id;
  delete from public.run_prompts where workspace_id = run.workspace_id and run_id = run.id;
  delete from public.run_rows where run_id = run.id and workspace_id = run.workspace_id and position = material_row;
  update public.run_evaluators set retired_at = case when p_trial ? 'material' then now() end where workspace_id = run.workspace_id and run_id = run.id;
  perform private.add_run_configs(run, prompts, private.configs_of(prompts));
  if p_trial ? 'material' then
    insert into public.run_rows (workspace_id, run_id, position, variable_values, added)
    values (run.workspace_id, run.id, material_row, jsonb_build_object('material', p_trial ->> 'material'), true);
  end if;
  update public.runs set status = 'in_progress', started_by = o.started_by, pause_code = null, pause_reason = null, errors = 0,
    max_cost = (p_trial ->> 'max_cost')::numeric, max_calls = coalesce((p_trial ->> 'max_calls')::integer, 2e9),
    providers = array(
      select p_trial #>> '{prompt,provider}' union
      select private.scorer_of(e) from public.run_evaluators e where workspace_id = run.workspace_id and run_id = run.id)
  where id = run.id returning * into run;
  perform private.queue_rows(run, at::integer, at::integer + 1) from jsonb_array_elements_text(coalesce(p_trial -> 'rows', jsonb_build_array(material_row))) at;
end $$;

-- It gets what the search has left of the budget.
create function private.start_test(o public.optimizations, p_prompts jsonb) returns uuid
language plpgsql set search_path = '' as $$
declare
  search public.runs;
  test public.runs;
  first_row constant integer := (o.plan #>> '{rows,train}')::integer + (o.plan #>> '{rows,validation}')::integer;
begin
  select * into search from public.runs where id = o.run_id;
  insert into public.runs (workspace_id, task_id, dataset_id, name, status, started_by, created_by, columns, row_count,
    max_cost, max_calls, baseline_position, margin)
  values (o.workspace_id, o.task_id, (select id from public.datasets where workspace_id = o.workspace_id and id = (o.plan ->> 'dataset_id')::uuid),
    'Test of an optimised prompt', 'in_progress', o.started_by, o.started_by, search.columns, (o.plan #>> '{rows,test}')::integer,
    o.max_cost - search.spent, coalesce(o.max_calls, 2e9) - search.made_calls,
    case when o.plan #>> '{cheaper,margin}' is not null then 0 end, (o.plan #>> '{cheaper,margin}')::double precision)
  returning * into test;
  perform private.add_run_configs(test, p_prompts, private.configs_of(p_prompts));
  perform private.set_run_evaluators(test, (
    select jsonb_agg(to_jsonb(e) order by position) from public.run_evaluators e where workspace_id = o.workspace_id and run_id = o.run_id));
  perform private.recount_run(test.id);
  insert into public.run_rows (workspace_id, run_id, position, source_row_id, variable_values)
  select workspace_id, test.id, position - first_row, source_row_id, variable_values
  from public.run_rows where run_id = o.run_id and workspace_id = o.workspace_id and position >= first_row and not added;
  return test.id;
end $$;

-- Stores the search and begins what follows in one transaction, so that a crash repeats no trial.
-- With neither a trial nor prompts to test, the optimisation is complete.
create function public.advance_optimization(
  p_lease uuid, p_search jsonb, p_trial jsonb default null, p_test jsonb default null, p_reason text default null
) returns void
language plpgsql security definer set search_path = '' as $$
declare
  o public.optimizations;
begin
  perform private.lock_ledger();
  select * into o from public.optimizations where lease = p_lease for no key update;
  if not found then return; end if;
  if p_trial is null and p_test is null then
    o.status := 'completed';
    select jsonb_build_object('summary', summary || jsonb_build_object('rows', row_count), 'cost', spent, 'calls', made_calls) into o.outcome
    from public.runs where id = o.test_run_id;
    -- From here on it is the user's own session, which they may retry or re-score.
    update public.runs set max_calls = null where id = o.test_run_id;
  else
    perform private.require_role(o.workspace_id, 'editor', o.started_by);
    if p_trial is not null then perform private.queue_trial(o, p_trial); else o.test_run_id := private.start_test(o, p_test); end if;
  end if;
  update public.optimizations set search = p_search, status = o.status, outcome = o.outcome, test_run_id = o.test_run_id,
    -- Another may have been tested while this one searched.
    earlier_tests = case when p_test is null then earlier_tests else private.earlier_tests(workspace_id, task_id, test_keys) end,
    is_testing = is_testing or p_test is not null, reason = p_reason, attempts = 0, lease = null, leased_until = null
  where id = o.id;
end $$;
call private.allow_only('public.advance_optimization', 'service_role');
