-- The user's own code runs on their machine, so `assay eval` is the worker for a run's jobs under the provider '_code'.
-- It holds them under leases as the worker does. Nothing is charged, whatever cost the code reports.

-- Unlike the worker's, these outcomes come from a user. Only what own code can give is passed on.
create function private.hand_in_code(p_worker uuid, p_outcomes jsonb, p_held uuid[]) returns void
language plpgsql set search_path = '' as $$
declare
  outcomes jsonb;
begin
  if exists (
    select from jsonb_to_recordset(p_outcomes) o(output text, context text, cost numeric, latency_ms integer)
    where octet_length(output) > 1048576 or octet_length(context) > 1048576 or cost not between 0 and 1000000 or latency_ms < 0
  ) then
    raise sqlstate 'PT400' using message = 'An output and its context take up to 1 MB each, and a cost is from 0 to 1,000,000.';
  end if;
  select coalesce(jsonb_agg(jsonb_build_object('lease_id', l.id) || case
    when o.id is null then jsonb_build_object('kind', 'returned')
    when o.error is not null then jsonb_build_object('kind', 'failed', 'error', left(o.error, 2000))
    when l.purpose = 'generate' then jsonb_build_object('kind', 'finished',
      'output', o.output, 'context', o.context, 'reported_cost', trim_scale(round(o.cost, 10)), 'latency_ms', o.latency_ms)
    else jsonb_build_object('kind', 'finished', 'score', o.score, 'reason', left(o.reason, 2000)) end), '[]')
  into outcomes
  from public.leases l left join jsonb_to_recordset(p_outcomes)
    o(id uuid, output text, context text, cost numeric, latency_ms integer, score numeric, reason text, error text) on o.id = l.id
  where l.worker_id = p_worker and (o.id is not null or l.id <> all (p_held));
  perform private.hand_in(outcomes);
end $$;

create function private.claim_code_jobs(p_run public.runs, p_worker uuid, p_take integer, p_expires timestamptz) returns jsonb
language plpgsql set search_path = '' as $$
declare
  max_batch_bytes constant integer := 4000000;
  claimed jsonb;
begin
  with chosen as materialized (
    select *, gen_random_uuid() as lease_id from (
      select *, sum(input_bound + file_load) over (order by row_position, id) - input_bound - file_load as bytes_before from (
        select * from public.jobs where run_id = p_run.id and provider = '_code' and not leased
        order by row_position, id limit least(p_take, 512) for update skip locked) waiting) sized
    where bytes_before < max_batch_bytes
  ), marked as (
    update public.jobs j set leased = true, attempts = j.attempts + 1 from chosen where j.id = chosen.id
  ), leased as (
    insert into public.leases (id, worker_id, job_id, run_id, user_id, for_workspace, for_task,
      connection, payer, purpose, provider, model, reserved, expires_at)
    select lease_id, p_worker, id, run_id, p_run.started_by, workspace_id, p_run.task_id, 'platform:_code', 'nobody',
      case when result_id is null then 'generate' else 'judge' end, provider, model, 0, p_expires
    from chosen)
  select coalesce(jsonb_agg(jsonb_build_object(
    'id', j.lease_id, 'prompt_id', (select prompt_id from public.run_configs where id = j.config_id), 'kpi_id', j.evaluator_id,
    'variable_values', (select variable_values from public.run_rows where id = j.row_id),
    'result', (select private.scored_result(o) from public.results o where o.id = j.result_id)) order by j.row_position, j.id), '[]')
  into claimed from chosen j;
  return claimed;
end $$;

-- Hands in, renews and claims, as worker_batch does. Calling it also says that a runner is attached, so the run may start.
create function public.code_batch(
  p_run uuid, p_runner uuid, p_outcomes jsonb, p_held uuid[], p_take integer, p_lease_seconds integer
) returns jsonb
language plpgsql security definer set search_path = ''
set enable_seqscan = off set enable_bitmapscan = off set enable_mergejoin = off set jit = off as $$
declare
  run public.runs := private.lock_my_run(p_run, '{pending,created,not_started,in_progress,paused,cancelled,completed}', 'run');
  worker constant uuid := md5(concat_ws(' ', run.id, auth.uid(), p_runner));
  expires constant timestamptz := clock_timestamp() + least(p_lease_seconds, 30) * interval '1 second';
begin
  if run.status = 'in_progress' and run.started_by is distinct from auth.uid() then
    raise sqlstate 'PT409' using message = 'A colleague is running this session. Wait for it, or cancel it and resume it yourself.';
  end if;
  perform private.hand_in_code(worker, p_outcomes, p_held);
  update public.leases set expires_at = expires where worker_id = worker;
  update public.runs set runner_until = expires where id = run.id returning * into run;
  if run.status <> 'in_progress' then return jsonb_build_object('running', false, 'jobs', '[]'::jsonb); end if;
  return jsonb_build_object('running', true, 'jobs', private.claim_code_jobs(run, worker, greatest(p_take, 0), expires));
end $$;
call private.allow_only('public.code_batch', 'authenticated');
