-- The worker's one database call: hand in what has finished, renew the rest, and take new work.

-- An expired lease's call may have been billed. A lease that its own worker does not list never reached it.
create function private.renew_and_recover_leases(p_worker uuid, p_held uuid[], p_expires timestamptz) returns void
language plpgsql set search_path = '' as $$
begin
  -- One that was taken or renewed a moment ago is left, so the worker counts on only nine tenths of a lease.
  update public.leases set expires_at = p_expires
  where worker_id = p_worker and expires_at < p_expires - (p_expires - clock_timestamp()) / 10 and (id in (select unnest(p_held))) is true;
  delete from public.connection_slots where expires_at < now();
  perform private.hand_in(coalesce(jsonb_agg(case
    when worker_id = p_worker then jsonb_build_object('lease_id', id, 'kind', 'returned')
    else jsonb_build_object('lease_id', id, 'kind', 'retry', 'lost', true, 'error', 'The worker stopped before the call ended.')
  end), '[]'))
  from public.leases where expires_at < now() or (worker_id = p_worker and id not in (select unnest(p_held)));
end $$;

-- Gives the runs that have nothing left, but are too large to be completed here.
create function private.advance_runs(p_platform jsonb) returns uuid[]
language plpgsql set search_path = '' as $$
declare
  quickly_summed_calls constant integer := 2500;
  run public.runs;
  to_complete uuid[] := '{}';
begin
  for run in select * from public.runs where status = 'in_progress' loop
    -- The counters leave checks out, so every row is gone through once before the run may complete.
    if run.by_row and run.finished_calls >= run.total_calls then
      update public.runs set by_row = false where id = run.id returning * into run;
    end if;
    run := private.top_up_queue(run, 5);
    if exists (select 1 from public.jobs where run_id = run.id and workspace_id = run.workspace_id) then
      perform private.pause_run(run.id, code, reason) from private.run_obstacle(run) where code is not null;
    elsif run.by_row then
      update public.runs set status = 'pending' where id = run.id;
    elsif run.total_calls <= quickly_summed_calls then
      perform public.complete_run(run.id);
    elsif private.has_nothing_left(run) then
      to_complete := to_complete || run.id;
    end if;
  end loop;
  perform private.pause_run(l.run_id, 'no_connection', format('No enabled connection serves the provider "%s".', l.provider))
  from private.lanes(p_platform) l
  where l.concurrency is null and (l.provider <> '_code' or l.user_id is null) and exists (select 1 from public.jobs where run_id = l.run_id and provider = l.provider and not leased);
  return to_complete;
end $$;

-- What an evaluator may go by. A reused output counts with the cost of its original call.
create function private.scored_result(o public.results) returns jsonb
language sql immutable set search_path = '' as $$
  select jsonb_build_object('output', o.output, 'context', o.context, 'latency_ms', o.latency_ms, 'stop_reason', o.stop_reason,
    'steps', o.steps, 'cost', case when o.reused then o.original_cost else o.cost end)
$$;

-- Everything that the worker needs to make these calls; what jobs share is sent once.
create function private.describe_work(
  p_leases uuid[], out jobs json, out configs jsonb, out evaluators jsonb, out models jsonb, out connections jsonb)
language plpgsql stable set search_path = '' as $$
#variable_conflict use_column
begin
  with work as materialized (
    select l.id as lease_id, l.connection, l.payer, j.* from public.leases l join public.jobs j on j.id = l.job_id
    where l.id = any (p_leases) order by j.row_position, j.id
  ), checks as materialized (
    select e.run_id, e.id from (select distinct workspace_id, run_id from work where result_id is null) run
    join public.run_evaluators e on e.workspace_id = run.workspace_id and e.run_id = run.run_id
    where e.retired_at is null and private.scorer_of(e) = '_check'
  ), runs as materialized (
    -- A row may leave out a column named like a path. That is an empty cell, not a path into another column.
    select id, to_json(array(select id from checks where run_id = r.id)) as checks,
      (select coalesce(jsonb_object_agg(name, ''::text), '{}') from unnest(columns) name where name ~ '[.[]') as empty_cells
    from public.runs r where id = any (array(select distinct run_id from work)))
  select
    (select coalesce(json_agg(job), '[]') from (
      select w.lease_id, w.run_id, w.connection, w.provider, w.model, w.config_id, w.evaluator_id, w.attempts as attempt,
        w.input_bound, w.reask_problem, w.workspace_id, w.file_load, w.progress -> 'steps' as steps,
        (select empty_cells from runs where id = w.run_id) || (select variable_values from public.run_rows where id = w.row_id) as values,
        case when w.result_id is null then (select checks from runs where id = w.run_id) else '[]' end as checks,
        case when w.result_id is not null then (select private.scored_result(o) from public.results o where o.id = w.result_id) end as result,
        case when w.rival_id is not null then (
          select private.scored_result(o) || jsonb_build_object('config_id', o.config_id) from public.results o where o.id = w.rival_id) end as rival
      from work w) job),
    (select coalesce(jsonb_object_agg(c.id, jsonb_build_object(
        'messages', p.messages, 'parameters', c.parameters, 'tools', p.tools, 'variable_types', p.variable_types,
        'response_format', p.response_format, 'response_schema', p.response_schema)), '{}')
      from public.run_configs c join public.run_prompts p on p.id = c.prompt_id
      where c.id = any (array(select config_id from work union select o.config_id from work w join public.results o on o.id = w.rival_id))),
    (select coalesce(jsonb_object_agg(e.id, to_jsonb(e)), '{}') from public.run_evaluators e
      where e.id = any (array(select evaluator_id from work union select id from checks))),
    (select coalesce(jsonb_agg(entry), '[]')
      from (select distinct provider, model from work) w, private.catalogue_entry(w.provider, w.model) entry
      where entry is not null),
    (select coalesce(jsonb_agg(to_jsonb(c)), '[]') from public.provider_connections c
      where c.id = any (array(select distinct connection::uuid from work where connection not like 'platform:%')))
  into jobs, configs, evaluators, models, connections;
end $$;

-- To a plan that was made for an empty table, any index looks as good as the right one. Only ANALYZE would replace it.
create function private.replan_as_results_grow() returns void
language plpgsql set search_path = '' as $$
declare
  bytes constant bigint := pg_relation_size('public.results');
  planned_for constant bigint := coalesce(nullif(current_setting('assay.planned_for', true), '')::bigint, 20000);
begin
  if planned_for < 2000000 and bytes > 2 * planned_for then
    discard plans;
    perform set_config('assay.planned_for', bytes::text, false);
  end if;
end $$;

-- Every step touches a few rows by key. The planner settings keep it so: a plan cached while the tables were
-- nearly empty would otherwise scan them whole for the rest of the session.
create function public.worker_batch(
  p_worker uuid, p_outcomes jsonb, p_held jsonb, p_take integer, p_lease_seconds integer, p_platform jsonb,
  p_slow jsonb default '[]', p_fast jsonb default '[]'
) returns json
language plpgsql security definer set search_path = ''
set enable_seqscan = off set enable_bitmapscan = off set enable_hashjoin = off set enable_mergejoin = off
set jit = off set plan_cache_mode = force_generic_plan set statement_timeout = '60s' as $$
declare
  expires timestamptz;
  to_complete uuid[];
  claimed uuid[] := '{}';
  work record;
  slots jsonb;
begin
  perform private.replan_as_results_grow();
  perform private.lock_ledger();
  expires := clock_timestamp() + p_lease_seconds * interval '1 second';
  -- Runs before their jobs, the order in which deleting a run locks them.
  perform 1 from public.runs where status = 'in_progress' for no key update;
  perform 1 from public.runs where id = any (array(select distinct run_id from public.leases)) for no key update;

  perform private.hand_in(p_outcomes);
  perform private.renew_and_recover_leases(p_worker, array(select jsonb_array_elements_text(p_held)::uuid), expires);
  to_complete := private.advance_runs(p_platform);
  if p_take > 0 then claimed := private.claim_jobs(p_worker, p_take, expires, p_platform, p_slow, p_fast); end if;

  work := private.describe_work(claimed);
  slots := private.assign_slots(p_worker, expires, p_platform);
  if to_complete <> '{}' then to_complete := private.claim_summaries(p_worker, to_complete, expires); end if;
  return json_build_object(
    'jobs', work.jobs, 'configs', work.configs, 'evaluators', work.evaluators, 'models', work.models, 'connections', work.connections,
    -- Only the local stack sets this. Its users and its worker share a few cores.
    'is_crowded', current_setting('assay.crowded', true) = 'true' is true,
    'slots', slots,
    'to_complete', to_complete,
    'running_runs', (select coalesce(jsonb_agg(id), '[]') from public.runs where status = 'in_progress'),
    'looks', to_jsonb(array_remove(array(
      select private.next_look(r) from public.runs r where status = 'in_progress' and looked_rows is not null), null)),
    'leases', (select coalesce(json_agg(id), '[]') from public.leases where worker_id = p_worker));
end $$;
call private.allow_only('public.worker_batch', 'service_role');
