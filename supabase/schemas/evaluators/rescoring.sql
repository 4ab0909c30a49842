-- Scoring a run's stored outputs again, and the way back to the earlier scores.

-- Scores the stored outputs with these evaluators, and generates nothing.
create function public.rescore_run(p_run uuid, p_evaluators jsonb, p_max_cost numeric default null) returns void
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  run constant public.runs := private.lock_my_run(p_run, '{completed}', 'scored again');
  known uuid[];
  active uuid[];
  settings jsonb;
  present jsonb;
begin
  select array_agg(id), array_agg(id) filter (where retired_at is null) into known, active
  from public.run_evaluators where workspace_id = run.workspace_id and run_id = run.id;
  if cardinality(known) >= 200 then
    raise sqlstate 'PT400' using message = 'This session has been scored by 200 evaluators, which is the limit. Start a new one.';
  end if;
  settings := private.evaluator_settings(run);
  -- Without its key, an outdated evaluator retires with its scores, and a new one scores beside it.
  update public.run_evaluators set call_key = id::text where id = any (known) and outdated;

  perform private.set_run_evaluators(run, p_evaluators);
  perform private.carry_over_kpis(run, array(
    select id from public.run_evaluators where workspace_id = run.workspace_id and run_id = run.id and id <> all (known)));
  present := private.evaluator_settings(run);

  -- Neither a re-score that changes nothing nor one that follows a failed one closes the way back.
  update public.runs set earlier_scoring = jsonb_build_object('evaluators', settings, 'errors', run.errors)
  where id = run.id and (earlier_scoring is null or present <> settings and run.errors <= (earlier_scoring ->> 'errors')::integer);

  -- An evaluator that is brought back tries again where it had failed.
  delete from public.scores s using public.run_evaluators e
  where e.workspace_id = run.workspace_id and e.run_id = run.id and e.retired_at is null and s.evaluator_id = e.id
    and s.error is not null and e.id <> all (active);
  delete from public.pair_verdicts where error is not null and evaluator_id = any (array(
    select evaluator_id from private.meetings(run.workspace_id, run.id) where evaluator_id <> all (active)));
  perform private.recompute_means(run);
  perform private.change_cap(run.id, p_max_cost);
  perform private.run_all_rows(run.id);
end $$;
call private.allow_only('public.rescore_run', 'authenticated');

-- The retired evaluators whose KPI none of the active ones carries on, leaving out those that are still to be placed.
create function private.unclaimed_evaluators(p_run public.runs, p_unplaced uuid[]) returns setof public.run_evaluators
language sql stable set search_path = '' as $$
  select * from public.run_evaluators
  where workspace_id = p_run.workspace_id and run_id = p_run.id and retired_at is not null and kpi not in (
    select kpi from public.run_evaluators
    where workspace_id = p_run.workspace_id and run_id = p_run.id and retired_at is null and id <> all (p_unplaced))
$$;

-- An added evaluator gives way to an earlier one, scores and all, when only the name differs, the key that pays, or the
-- parameters that we choose for judges; never to an outdated one. Any other takes over the grades of the KPI that it was edited from,
-- or else of its namesake, or else of the one that it replaces.
create function private.carry_over_kpis(p_run public.runs, p_added uuid[]) returns void
language plpgsql set search_path = '' as $$
declare
  unplaced uuid[] := p_added;
  added public.run_evaluators;
  renamed uuid;
begin
  for added in select * from public.run_evaluators where id = any (p_added) order by position loop
    select old.id into renamed from private.unclaimed_evaluators(p_run, unplaced) old
    where private.rubric_of(old) = private.rubric_of(added) and not old.outdated
    order by old.name = added.name desc, (old.source_id = added.source_id) is true desc, old.retired_at desc, old.position limit 1;
    continue when not found;
    delete from public.run_evaluators where id = added.id;
    update public.run_evaluators set retired_at = null, name = added.name, call_key = added.call_key, position = added.position,
      parameters = added.parameters, weight = added.weight, pass_threshold = added.pass_threshold,
      source_id = coalesce(added.source_id, source_id)
    where id = renamed;
  end loop;

  for added in select * from public.run_evaluators where id = any (p_added) order by position loop
    select old.id into added.replaces from private.unclaimed_evaluators(p_run, unplaced) old
    where old.outdated and private.rubric_of(old) = private.rubric_of(added)
    order by old.name = added.name desc, old.retired_at desc, old.position limit 1;
    update public.run_evaluators set replaces = added.replaces, kpi = coalesce((
      select old.kpi from private.unclaimed_evaluators(p_run, unplaced) old
      where old.source_id = added.source_id or old.name = added.name or old.id = added.replaces
      order by (old.source_id = added.source_id) is true desc, old.name = added.name desc, old.retired_at desc, old.position
      limit 1), id::text)
    where id = added.id;
    unplaced := array_remove(unplaced, added.id);
  end loop;
end $$;

create function private.recompute_means(p_run public.runs) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.update_result_scores(array(select id from public.results where config_id = any (array(
    select id from public.run_configs where workspace_id = p_run.workspace_id and run_id = p_run.id))));
  perform private.recount_run(p_run.id);
end $$;

create function private.evaluator_settings(p_run public.runs) returns jsonb
language sql stable set search_path = '' as $$
  select coalesce(jsonb_agg(to_jsonb(e) order by position), '[]') from (
    select id, position, name, call_key, parameters, weight, pass_threshold from public.run_evaluators
    where workspace_id = p_run.workspace_id and run_id = p_run.id and retired_at is null) e
$$;

-- Brings back the earlier evaluators and their scores, and never calls a model: if outputs have come since that they
-- have not judged, the run waits to be started. With nothing to undo it changes nothing, so it can be repeated.
create function public.undo_rescore(p_run uuid) returns void
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  run constant public.runs := private.lock_my_run(
    p_run, '{pending,created,not_started,in_progress,paused,cancelled,completed}', 'given its earlier scores');
  earlier constant jsonb := run.earlier_scoring -> 'evaluators';
begin
  if earlier is null then return; end if;
  if run.status = 'in_progress' then
    raise sqlstate 'PT409' using message = 'This session is running. Cancel it first.';
  end if;
  if exists (select 1 from public.leases where run_id = run.id) then
    raise sqlstate 'PT409' using message = 'Calls of this session are still in flight. Try again when they have ended.';
  end if;

  -- After a rename, another evaluator may hold a key that is about to go back to its owner.
  update public.run_evaluators set retired_at = coalesce(retired_at, now()),
    call_key = case when call_key in (select value ->> 'call_key' from jsonb_array_elements(earlier)) then id::text else call_key end
  where workspace_id = run.workspace_id and run_id = run.id;
  update public.run_evaluators e set retired_at = null, position = was.position, name = was.name, call_key = was.call_key,
    parameters = was.parameters, weight = was.weight, pass_threshold = was.pass_threshold
  from jsonb_populate_recordset(null::public.run_evaluators, earlier) was where e.id = was.id;
  delete from public.jobs j using public.run_evaluators e
  where j.workspace_id = run.workspace_id and j.run_id = run.id and e.id = j.evaluator_id and e.retired_at is not null;
  perform private.recompute_means(run);

  update public.runs set earlier_scoring = null, status = 'pending', pause_code = null, pause_reason = null where id = run.id;
  -- Only checks can be left to do.
  perform private.run_all_rows(id) from public.runs where id = run.id and finished_calls >= total_calls;
end $$;
call private.allow_only('public.undo_rescore', 'authenticated');

-- For each of these evaluators, how many calls a re-score would give it. One that the run has, or has had, keeps its scores.
create function public.outputs_to_rescore(p_run uuid, p_evaluators jsonb) returns jsonb
language sql stable security definer set search_path = '' as $$
  with run as materialized (
    select r.id, r.workspace_id, r.row_count * r.repeats as cells,
      (select count(*) from public.run_configs where workspace_id = r.workspace_id and run_id = r.id) as configs, (
      select count(output) from public.results where config_id = any (array(
        select id from public.run_configs where workspace_id = r.workspace_id and run_id = r.id))) as outputs
    from private.my_run(p_run) r)
  select coalesce(jsonb_agg(case when item.value ->> 'type' <> 'pairwise' then run.outputs
    else run.cells * (run.configs - 1) * case item.value #>> '{options,pairs}' when 'all' then run.configs else 2 end end - coalesce((
    select max((select count(*) from public.scores where evaluator_id = old.id and (error is null or old.retired_at is null))
      + (select count(*) from public.pair_verdicts where evaluator_id = old.id and (error is null or old.retired_at is null)))
    from public.run_evaluators old
    where old.workspace_id = run.workspace_id and old.run_id = run.id and not old.outdated and private.rubric_of(old) = private.rubric_of(
      jsonb_populate_record(null::public.run_evaluators, '{"options": {}, "variables": []}'::jsonb || item.value))
  ), 0) order by item.n), '[]')
  from run, jsonb_array_elements(p_evaluators) with ordinality item(value, n) where item.n <= 20
$$;
call private.allow_only('public.outputs_to_rescore', 'authenticated');
