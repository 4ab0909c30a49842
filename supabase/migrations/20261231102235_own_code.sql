-- Generated from supabase/schemas by `npm run db:migration`.

set check_function_bodies = off;

ALTER TABLE "public"."run_configs" DROP CONSTRAINT "run_configs_provider_check";

ALTER TABLE "public"."runs" DROP CONSTRAINT "runs_pause_code_check";

ALTER TABLE "public"."accounts" ADD COLUMN "owns_platform_key" boolean NOT NULL DEFAULT false;

ALTER TABLE "public"."results" ADD COLUMN "context" text;

ALTER TABLE "public"."run_prompts" ADD COLUMN "code_version" text;

ALTER TABLE "public"."run_prompts" ADD COLUMN "earlier_commit" text;

ALTER TABLE "public"."run_prompts" ADD COLUMN "reuse" boolean;

ALTER TABLE "public"."runs" ADD COLUMN "source" jsonb;

ALTER TABLE "public"."runs" ADD COLUMN "runner_until" timestamp with time zone;

ALTER TABLE "public"."scores" ADD COLUMN "skipped" boolean NOT NULL DEFAULT false;

CREATE OR REPLACE FUNCTION private.add_run_configs(p_run public.runs, p_prompts jsonb, p_configs jsonb)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  insert into public.run_prompts (workspace_id, run_id, position, label, variant_id, version,
    provider, model, messages, parameters, tools, response_format, response_schema, variables, code_version, earlier_commit, reuse)
  select p_run.workspace_id, p_run.id, item.n - 1, p.label, v.variant_id, v.version,
    p.provider, p.model, p.messages, p.parameters, p.tools, p.response_format, p.response_schema, coalesce(p.variables, p_run.columns),
    p.code_version, p.earlier_commit, p.reuse
  from jsonb_array_elements(p_prompts) with ordinality item(value, n),
    jsonb_populate_record(null::public.run_prompts, item.value) p,
    private.record_version(p_run.workspace_id, p.variant_id, jsonb_build_object(
      'provider', p.provider, 'model', p.model, 'messages', p.messages, 'parameters', p.parameters, 'tools', p.tools,
      'response_format', p.response_format, 'response_schema', p.response_schema)) v
  where item.n <= 32;

  insert into public.run_configs (workspace_id, run_id, prompt_id, position, label, provider, model, parameters, temperature, call_key)
  select p_run.workspace_id, p_run.id, p.id, item.n - 1, c.label, c.provider, c.model, c.parameters, c.temperature,
    private.call_key(p_run.workspace_id, c.provider,
      jsonb_build_array(c.model, c.parameters, p.messages, p.tools, p.response_format, p.response_schema)
        || case c.provider when '_code' then jsonb_build_array(coalesce(p.code_version, p.id::text), p.variables) else '[]' end)
  from jsonb_array_elements(p_configs) with ordinality item(value, n)
  cross join jsonb_populate_record(null::public.run_configs, item.value) c
  join public.run_prompts p
    on p.workspace_id = p_run.workspace_id and p.run_id = p_run.id and p.position = (item.value ->> 'prompt')::integer;
  if not found then raise sqlstate 'PT400' using message = 'A run needs at least one prompt.'; end if;
end $function$;

CREATE OR REPLACE FUNCTION private.advance_runs(p_platform jsonb)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  run public.runs;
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
    elsif run.queued_rows >= least(run.row_count, run.open_rows) and run.looked_rows is null then
      update public.runs set status = 'completed', finished_at = now(), summary = private.summarize_run(workspace_id, id)
      where id = run.id;
    end if;
  end loop;
  perform private.pause_run(l.run_id, 'no_connection', format('No enabled connection serves the provider "%s".', l.provider))
  from private.lanes(p_platform) l
  where l.concurrency is null and (l.provider <> '_code' or l.user_id is null) and exists (select 1 from public.jobs where run_id = l.run_id and provider = l.provider and not leased);
end $function$;

CREATE OR REPLACE FUNCTION private.best_config(p_run public.runs)
 RETURNS public.run_configs
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select c.* from public.run_configs c
  left join jsonb_to_recordset(p_run.summary -> 'configs') as s(id uuid, mean double precision, scored integer, errors integer, results integer) on s.id = c.id
  where c.workspace_id = p_run.workspace_id and c.run_id = p_run.id
  order by (select earlier_commit from public.run_prompts where id = c.prompt_id) is not null, c.dropped_at_row is not null,
    s.errors * 5 > s.results, s.mean desc nulls last, s.scored desc, c.position limit 1
$function$;

CREATE OR REPLACE FUNCTION private.blind_output(p_result uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select jsonb_build_object('id', o.id, 'output', o.output, 'context', o.context, 'messages', p.messages, 'values', r.variable_values)
  from public.results o
  join public.run_rows r on r.id = o.row_id
  join public.run_configs c on c.id = o.config_id
  join public.run_prompts p on p.id = c.prompt_id
  where o.id = p_result
$function$;

CREATE OR REPLACE FUNCTION private.claim_code_jobs(p_run public.runs, p_worker uuid, p_take integer, p_expires timestamp with time zone)
 RETURNS jsonb
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  max_batch_bytes constant integer := 4000000;
  claimed jsonb;
begin
  with chosen as materialized (
    select *, gen_random_uuid() as lease_id from (
      select *, sum(input_bound) over (order by row_position, id) - input_bound as bytes_before from (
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
end $function$;

CREATE OR REPLACE FUNCTION private.claim_jobs(p_worker uuid, p_take integer, p_expires timestamp with time zone, p_platform jsonb)
 RETURNS uuid[]
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  max_batch_bytes constant integer := 8000000;
  claimed uuid[];
begin
  with held as materialized (
    select worker_id, connection, payer, user_id, run_id, count(*) as calls, coalesce(sum(reserved), 0) as reserved
    from public.leases group by 1, 2, 3, 4, 5
  ), lanes as materialized (
    select l.*,
      2 * private.free_slots(p_worker, l.connection, l.concurrency)
        - (select coalesce(sum(calls), 0) from held h where h.connection = l.connection and h.worker_id = p_worker) as room,
      (select coalesce(sum(calls), 0) from held h where h.connection = l.connection and h.user_id = l.user_id) as user_calls,
      (select coalesce(sum(calls), 0) from held h where h.connection = l.connection and h.run_id = l.run_id) as run_calls,
      l.run_budget - (select coalesce(sum(reserved), 0) from held h where h.run_id = l.run_id) as run_left,
      private.account_budget(l.user_id)
        - (select coalesce(sum(reserved), 0) from held h where h.payer = 'platform' and h.user_id = l.user_id) as account_left
    from private.lanes(p_platform) l where l.concurrency is not null
  ), waiting as materialized (
    select l.*, j.id, j.model, j.result_id, j.input_bound, j.output_bound,
      l.run_calls + row_number() over (partition by l.run_id, l.provider order by j.row_position, j.id) as run_turn
    from lanes l, lateral (
      select * from public.jobs
      where run_id = l.run_id and provider = l.provider and not leased and available_at <= now()
      order by row_position, id limit greatest(0, least(l.room, p_take)) for update skip locked) j
  ), prices as materialized (
    select *, private.worst_case_price(provider, model, connection) as price
    from (select distinct provider, model, connection from waiting where payer <> 'nobody') used
  ), candidates as materialized (
    select w.*, case when w.payer = 'nobody' then 0 else private.call_cost((
      select price from prices p where (p.provider, p.model, p.connection) = (w.provider, w.model, w.connection)
    ), w.input_bound, 0, 0, w.output_bound) end as cost
    from waiting w
  ), within_run_cap as (
    select * from (
      select *, sum(cost) over (partition by run_id order by run_turn, id) as run_total from candidates) c
    where run_left is null or (cost is not null and run_total <= run_left)
  ), within_account_limit as (
    select *, user_calls + row_number() over (partition by connection, user_id order by run_turn, id) as user_turn
    from (
      select *, sum(cost) filter (where payer = 'platform') over (partition by user_id order by run_turn, id) as account_total
      from within_run_cap) c
    where payer <> 'platform' or (cost is not null and account_total <= account_left)
  ), chosen as (
    select * from (
      select *, row_number() over (partition by connection order by user_turn, id) as place,
        sum(cost) filter (where payer = 'platform') over (order by user_turn, id) as platform_total,
        sum(input_bound) over (order by user_turn, id) - input_bound as bytes_before
      from within_account_limit) c
    where place <= room and bytes_before < max_batch_bytes and (payer <> 'platform' or platform_total <= (
      select private.platform_budget() - coalesce(sum(reserved), 0) from held where payer = 'platform'))
    order by user_turn, id limit p_take
  ), marked as (
    update public.jobs j set leased = true, attempts = j.attempts + 1 from chosen where j.id = chosen.id
  ), leased as (
    insert into public.leases (worker_id, job_id, run_id, user_id, for_workspace, for_task,
      connection, payer, purpose, provider, model, reserved, expires_at)
    select p_worker, id, run_id, user_id, workspace_id, task_id, connection, payer,
      case when result_id is null then 'generate' else 'judge' end, provider, model, cost, p_expires
    from chosen returning id)
  select coalesce(array_agg(id), '{}') into claimed from leased;
  return claimed;
end $function$;

CREATE OR REPLACE FUNCTION private.close_jobs(p_handed private.handed_job[])
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  with closed as (
    delete from public.jobs j using unnest(p_handed) h
    where j.id = (h.job).id and h.kind in ('finished', 'failed')
    returning j.run_id, h.kind = 'failed' as failed, j.result_id is null as generation,
      j.result_id is null or j.provider not in ('_check', '_code') as is_call
  ), totals as (
    select run_id, count(*) filter (where is_call) as calls, count(*) filter (where failed) as failures,
      count(*) filter (where failed and generation) as unjudged
    from closed group by run_id)
  update public.runs r set
    errors = r.errors + t.failures,
    finished_calls = r.finished_calls + t.calls + t.unjudged * private.judge_count(r)
  from totals t where r.id = t.run_id;
end $function$;

CREATE OR REPLACE FUNCTION private.connection_for(p_user uuid, p_workspace uuid, p_provider text, OUT connection text, OUT payer text, OUT concurrency integer)
 RETURNS record
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  select c.id::text, case when c.user_id is null then 'workspace' else 'own' end, c.concurrency into connection, payer, concurrency
  from private.own_connection(p_user, p_workspace, p_provider) c where c.id is not null;
  if not found then
    connection := 'platform:' || p_provider;
    payer := case p_provider when 'sandbox' then 'simulated' when '_check' then 'nobody' when '_code' then 'nobody' else 'platform' end;
    if payer = 'platform' and exists (select from public.accounts where user_id = p_user and owns_platform_key) then payer := 'own'; end if;
    concurrency := case p_provider when '_check' then 256 end;
  end if;
end $function$;

CREATE OR REPLACE FUNCTION private.describe_contender(p_run public.runs)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select jsonb_build_object(
    'id', p_run.id, 'number', p_run.number, 'name', p_run.name, 'rows', p_run.row_count, 'early_stop', p_run.early_stop,
    'configs', jsonb_array_length(p_run.summary -> 'configs'),
    'best', p_run.summary -> 'configs' -> best.position, 'best_rows', coalesce(best.row_limit, p_run.row_count),
    'version', (select version from public.run_prompts where id = best.prompt_id),
    'prompt_key', md5((private.prompt_of(best) - '{provider,model,parameters}'::text[])::text
      || coalesce((select code_version from public.run_prompts where id = best.prompt_id), '')),
    'parameters_key', md5(best.parameters::text),
    'scoring_key', md5(private.scoring_of(p_run.id)::text),
    'outdated', exists (
      select from public.run_evaluators
      where workspace_id = p_run.workspace_id and run_id = p_run.id and retired_at is null and outdated))
  from private.best_config(p_run) best
$function$;

CREATE OR REPLACE FUNCTION private.describe_standing(p_run public.runs)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
declare
  previous constant public.runs := private.previous_run(p_run);
begin
  return jsonb_build_object(
    'run', private.describe_contender(p_run), 'created_at', p_run.created_at, 'simulated', p_run.simulated, 'source', p_run.source,
    'summary', public.run_summary(p_run.id),
    'deployed', (
      select jsonb_build_object('config_id', c.id, 'version', d.version)
      from public.tasks t join public.variant_versions d on d.id = t.deployed_version_id
      join public.run_configs c on c.workspace_id = p_run.workspace_id and c.run_id = p_run.id
      where t.id = p_run.task_id and private.prompt_of(c) = d.prompt order by c.position limit 1),
    'previous', case when previous.id is not null then private.describe_contender(previous) end,
    'sums', (
      select sums from public.run_comparisons
      where workspace_id = p_run.workspace_id and run_id = p_run.id and key = private.comparison_key(p_run, previous)));
end $function$;

CREATE OR REPLACE FUNCTION private.describe_work(p_leases uuid[])
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  return (
    with work as materialized (
      select l.id as lease_id, l.connection, l.payer, j.* from public.leases l join public.jobs j on j.id = l.job_id
      where l.id = any (p_leases))
    select jsonb_build_object(
      'jobs', (
        select coalesce(jsonb_agg(jsonb_build_object(
          'lease_id', w.lease_id, 'run_id', w.run_id, 'connection', w.connection, 'provider', w.provider, 'model', w.model,
          'config_id', w.config_id, 'evaluator_id', w.evaluator_id, 'attempt', w.attempts,
          'input_bound', w.input_bound, 'reask_problem', w.reask_problem,
          -- A row may leave out a column named like a path. That is an empty cell, not a path into another column.
          'values', (
            select coalesce(jsonb_object_agg(name, ''::text), '{}')
            from unnest((select columns from public.runs where id = w.run_id)) name where name ~ '[.[]'
          ) || (select variable_values from public.run_rows where id = w.row_id),
          'result', (select private.scored_result(o) from public.results o where o.id = w.result_id)
        ) order by w.row_position, w.id), '[]') from work w),
      'configs', (
        select coalesce(jsonb_object_agg(c.id, jsonb_build_object(
          'messages', p.messages, 'parameters', c.parameters, 'tools', p.tools,
          'response_format', p.response_format, 'response_schema', p.response_schema)), '{}')
        from public.run_configs c join public.run_prompts p on p.id = c.prompt_id
        where c.id = any (array(select distinct config_id from work))),
      'evaluators', (
        select coalesce(jsonb_object_agg(e.id, to_jsonb(e)), '{}') from public.run_evaluators e
        where e.id = any (array(select distinct evaluator_id from work))),
      'models', (
        select coalesce(jsonb_agg(entry), '[]')
        from (select distinct provider, model from work) w, private.catalogue_entry(w.provider, w.model) entry
        where entry is not null),
      'connections', (
        select coalesce(jsonb_agg(to_jsonb(c)), '[]') from public.provider_connections c
        where c.id = any (array(select distinct connection::uuid from work where connection not like 'platform:%')))));
end $function$;

CREATE OR REPLACE FUNCTION private.hand_in_code(p_worker uuid, p_outcomes jsonb, p_held uuid[])
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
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
end $function$;

CREATE OR REPLACE FUNCTION private.is_assertion(e public.run_evaluators)
 RETURNS boolean
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$
  select e.type = 'assertions' or e.options @> '{"assertion": true}'
$function$;

CREATE OR REPLACE FUNCTION private.judged_grades(p_judge public.run_evaluators)
 RETURNS TABLE(result_id uuid, graded_by uuid, user_passed boolean, judge_passed boolean, score double precision, reason text, graded_at timestamp with time zone)
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select g.result_id, g.graded_by, g.passed, s.score >= p_judge.pass_threshold, s.score, s.reason, g.created_at
  from public.grades g
  join public.scores s on s.workspace_id = g.workspace_id and s.result_id = g.result_id and s.evaluator_id = p_judge.id
  where g.run_id = p_judge.run_id and g.kpi = p_judge.kpi and s.score is not null and not s.skipped
$function$;

CREATE OR REPLACE FUNCTION private.move_rows(p_task public.tasks, p_to uuid)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_custom_plan'
AS $function$
declare
  origin constant uuid := p_task.workspace_id;
  data_ids constant uuid[] := array(select dataset_id from private.datasets_to_move(p_task));
  variant_ids constant uuid[] := array(select id from public.variants where workspace_id = origin and task_id = p_task.id);
  wizard_ids constant uuid[] := array(select id from public.wizards where workspace_id = origin and task_id = p_task.id);
  run_ids constant uuid[] := array(select id from public.runs where workspace_id = origin and task_id = p_task.id);
  config_ids constant uuid[] := array(select id from public.run_configs where workspace_id = origin and run_id = any (run_ids));
  evaluator_ids constant uuid[] := array(select id from public.run_evaluators where workspace_id = origin and run_id = any (run_ids));
begin
  with tasks as (update public.tasks set workspace_id = p_to where id = p_task.id),
  variants as (update public.variants set workspace_id = p_to where id = any (variant_ids) returning created_by, updated_by),
  versions as (
    update public.variant_versions set workspace_id = p_to where workspace_id = origin and variant_id = any (variant_ids)
    returning created_by),
  evaluators as (update public.evaluators set workspace_id = p_to where workspace_id = origin and task_id = p_task.id),
  datasets as (update public.datasets set workspace_id = p_to where id = any (data_ids)),
  dataset_rows as (update public.dataset_rows set workspace_id = p_to where dataset_id = any (data_ids)),
  chunks as (update public.import_chunks set workspace_id = p_to where workspace_id = origin and dataset_id = any (data_ids)),
  wizards as (update public.wizards set workspace_id = p_to where id = any (wizard_ids)),
  steps as (update public.wizard_steps set workspace_id = p_to where workspace_id = origin and wizard_id = any (wizard_ids)),
  runs as (update public.runs set workspace_id = p_to where id = any (run_ids) returning created_by, started_by),
  prompts as (update public.run_prompts set workspace_id = p_to where workspace_id = origin and run_id = any (run_ids)),
  configs as (update public.run_configs set workspace_id = p_to where id = any (config_ids)),
  run_evaluators as (update public.run_evaluators set workspace_id = p_to where id = any (evaluator_ids)),
  run_rows as (update public.run_rows set workspace_id = p_to where run_id = any (run_ids)),
  results as (update public.results set workspace_id = p_to where config_id = any (config_ids) returning commented_by),
  imported as (update public.imported_results set workspace_id = p_to where config_id = any (config_ids) returning commented_by),
  scores as (update public.scores set workspace_id = p_to where evaluator_id = any (evaluator_ids)),
  grades as (update public.grades set workspace_id = p_to where run_id = any (run_ids) returning graded_by),
  jobs as (update public.jobs set workspace_id = p_to where workspace_id = origin and run_id = any (run_ids)),
  improvements as (update public.improvements set workspace_id = p_to where workspace_id = origin and run_id = any (run_ids)),
  comparisons as (update public.run_comparisons set workspace_id = p_to where workspace_id = origin and run_id = any (run_ids)),
  shares as (update public.run_shares set workspace_id = p_to where workspace_id = origin and run_id = any (run_ids))
  insert into public.authors (workspace_id, user_id, email, name)
  select p_to, user_id, email, name from public.authors where workspace_id = origin and user_id in (
    select unnest(array[created_by, updated_by]) from variants union select unnest(array[created_by, started_by]) from runs
    union table versions union table results union table imported union table grades)
  on conflict do nothing;
end $function$;

CREATE OR REPLACE FUNCTION private.queue_generations(p_run public.runs, p_from integer, p_until integer)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  with cells as materialized (
    select r.id as row_id, r.position, c.id as config_id, c.position as config_position, n as repeat, c.provider, c.model,
      coalesce(p.reuse, p_run.reuse) as reuse,
      p.size_bytes + r.size_bytes + 200 as input_bound, (c.parameters ->> 'maxTokens')::integer as output_bound,
      -- The repeat is in the key, so that repeats stay distinct calls.
      md5(c.call_key || n || array(select r.variable_values ->> name from unnest(p.variables) name)::text
        || case when r.variable_values ?& p.variables then '' else r.variable_values::text end)::uuid as call_key
    from public.run_rows r
    join public.run_configs c on c.workspace_id = p_run.workspace_id and c.run_id = p_run.id
    join public.run_prompts p on p.id = c.prompt_id
    cross join generate_series(0, p_run.repeats - 1) n
    where r.workspace_id = p_run.workspace_id and r.run_id = p_run.id and r.position >= p_from and r.position < p_until
      and (c.row_limit is null or r.position < c.row_limit)
  ), lacking as materialized (
    select cell.*, case when cell.reuse then (
      select id from public.results
      where call_key = cell.call_key and output is not null and workspace_id = p_run.workspace_id and run_id <> p_run.id
        -- Older runs hold outputs that were broken off, or that have their thinking in them.
        and coalesce(stop_reason, '') !~ '^(content_filter|error)' and output !~ '^\s*<think>'
      order by created_at desc limit 1) end as earlier_id
    from cells cell
    where (
      select true from public.results
      where row_id = cell.row_id and workspace_id = p_run.workspace_id and config_id = cell.config_id and repeat = cell.repeat
      union all
      select true from public.jobs
      where run_id = p_run.id and workspace_id = p_run.workspace_id and row_position = cell.position
        and config_id = cell.config_id and repeat = cell.repeat
      limit 1) is null
  ), queued as (
    insert into public.jobs (workspace_id, run_id, row_id, row_position, config_id, repeat, provider, model,
      input_bound, output_bound, call_key)
    select p_run.workspace_id, p_run.id, row_id, position, config_id, repeat, provider, model, input_bound, output_bound, call_key
    from lacking where earlier_id is null order by position, repeat, config_position
  ), copied as (
    insert into public.results (workspace_id, run_id, row_id, config_id, repeat, output, thinking, context, stop_reason, sent,
      input_tokens, output_tokens, reasoning_tokens, latency_ms, simulated, call_key, reused, cost, original_cost)
    select p_run.workspace_id, p_run.id, l.row_id, l.config_id, l.repeat, e.output, e.thinking, e.context, e.stop_reason, e.sent,
      e.input_tokens, e.output_tokens, e.reasoning_tokens, e.latency_ms, e.simulated, e.call_key, true, 0,
      case when e.reused then e.original_cost else e.cost end
    from lacking l join public.results e on e.id = l.earlier_id
    returning 1)
  update public.runs set finished_calls = finished_calls + (select count(*) from copied)
  where id = p_run.id and exists (select from copied);
end $function$;

CREATE OR REPLACE FUNCTION private.queue_scoring(p_results uuid[])
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  rescored uuid[];
begin
  with wanted as materialized (
    select o.workspace_id, o.run_id, o.row_id, r.position, o.config_id, o.repeat, o.id as result_id, e.id as evaluator_id,
      private.scorer_of(e) as provider, coalesce(e.model, e.type) as model, run.reuse or p.reuse is true as reuse,
      -- The prompt's size includes its tools. A rubric with variables may hold the row a second time.
      p.size_bytes + r.size_bytes * case e.variables when '{}' then 1 else 2 end
        + octet_length(o.output) + coalesce(octet_length(o.context), 0) + octet_length(e.name || e.goal || e.instructions) + 3000 as input_bound,
      coalesce((e.parameters ->> 'maxTokens')::integer, 0) as output_bound,
      -- The output's key covers the tools. The two marks keep out stored scores of a judge that saw no tools, or saw thinking.
      case e.type when 'judge' then md5(e.call_key || o.call_key
        || (array[o.output, r.variable_values ->> e.expected_column]
          || array(select r.variable_values ->> name from unnest(e.variables) name))::text
        || case when r.variable_values ?& e.variables then '' else r.variable_values::text end
        || case when p.tools::text <> '[]' or p.messages @> '[{"role": "tool"}]' then 'with tools' else '' end
        || case when o.output ~ '^\s*<think>' then 'without thinking' else '' end || coalesce(md5(o.context), ''))::uuid end as call_key
    from public.results o
    join public.runs run on run.id = o.run_id
    join public.run_rows r on r.id = o.row_id
    join public.run_configs c on c.id = o.config_id
    join public.run_prompts p on p.id = c.prompt_id
    join public.run_evaluators e on e.workspace_id = o.workspace_id and e.run_id = o.run_id and e.retired_at is null
    where o.id = any (p_results) and o.output is not null
  ), lacking as materialized (
    select w.*, case when w.reuse then (
      select s from public.scores s
      where s.call_key = w.call_key and s.score is not null and not s.skipped and s.workspace_id = w.workspace_id and s.run_id <> w.run_id
      order by s.created_at desc limit 1) end as earlier
    from wanted w
    where (
      select true from public.scores
      where result_id = w.result_id and workspace_id = w.workspace_id and evaluator_id = w.evaluator_id
      union all
      select true from public.jobs
      where run_id = w.run_id and workspace_id = w.workspace_id and row_position = w.position
        and result_id = w.result_id and evaluator_id = w.evaluator_id
      limit 1) is null
  ), queued as (
    insert into public.jobs (workspace_id, run_id, row_id, row_position, config_id, repeat, result_id, evaluator_id,
      provider, model, input_bound, output_bound, call_key)
    select workspace_id, run_id, row_id, position, config_id, repeat, result_id, evaluator_id,
      provider, model, input_bound, output_bound, call_key
    from lacking where (earlier).score is null
  ), copied as (
    insert into public.scores (workspace_id, run_id, result_id, evaluator_id, score, reason, latency_ms, simulated, call_key, reused, cost)
    select workspace_id, run_id, result_id, evaluator_id,
      (earlier).score, (earlier).reason, (earlier).latency_ms, (earlier).simulated, call_key, true, 0
    from lacking where (earlier).score is not null
    returning run_id, result_id
  ), counted as (
    update public.runs r set finished_calls = r.finished_calls + t.calls
    from (select run_id, count(*) as calls from copied group by run_id) t where r.id = t.run_id)
  select array_agg(result_id) into rescored from copied;
  if rescored is not null then perform private.update_result_scores(rescored); end if;
end $function$;

CREATE OR REPLACE FUNCTION private.recount_run(p_run uuid)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  run public.runs;
  judges integer;
begin
  select * into run from public.runs where id = p_run;
  judges := private.judge_count(run);
  with configs as (
    select id, provider, row_limit from public.run_configs where workspace_id = run.workspace_id and run_id = run.id
  ), evaluators as (
    select id, type, private.scorer_of(e) as provider
    from public.run_evaluators e where workspace_id = run.workspace_id and run_id = run.id and retired_at is null
  ), used as (
    select array_agg(provider) as providers from (select provider from configs union select provider from evaluators) named
  ), outputs as (
    select count(*) as calls, count(error) as errors from public.results where config_id = any (array(select id from configs))
  ), verdicts as (
    select count(*) filter (where evaluator_id = any (array(select id from evaluators where type = 'judge'))) as calls,
      count(error) as errors
    from public.scores where evaluator_id = any (array(select id from evaluators)))
  update public.runs set
    total_calls = least(2e9, (select sum(coalesce(row_limit, run.row_count)) from configs) * repeats * (1 + judges)),
    finished_calls = outputs.calls + outputs.errors * judges + verdicts.calls,
    errors = outputs.errors + verdicts.errors,
    providers = used.providers, simulated = 'sandbox' = any (used.providers), summary = null
  from used, outputs, verdicts where id = p_run returning runs.* into run;

  if run.total_calls > 500000 then
    raise sqlstate 'PT400' using message = format(
      'This run needs %s model calls; the limit is 500,000.', to_char(run.total_calls, 'FM999,999,999,999'));
  end if;
end $function$;

CREATE OR REPLACE FUNCTION private.run_obstacle(p_run public.runs, OUT code text, OUT reason text)
 RETURNS record
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
declare
  next_call record;
begin
  for next_call in
    select j.provider, j.model, c.payer, private.worst_case_cost(j.provider, j.model, j.input_bound, j.output_bound, c.connection) as cost
    from unnest(p_run.providers) p(provider), private.connection_for(p_run.started_by, p_run.workspace_id, p.provider) c,
    lateral (
      select * from public.jobs
      where run_id = p_run.id and provider = p.provider and not leased and available_at <= now()
      order by row_position, id limit 1) j
  loop
    if next_call.provider = '_code' then
      continue when p_run.runner_until > now();
      code := 'no_runner';
      reason := format('This session runs your own code, which only the assay command can do. To go on, with the flags that it began with: assay eval %s --resume %s',
        coalesce(p_run.source ->> 'file', 'FILE'), p_run.id);
    elsif next_call.cost is null and p_run.max_cost is not null then
      code := 'unknown_price';
      reason := format('%s has no known price, so a cost cap cannot be kept.', next_call.model);
    elsif next_call.cost > p_run.max_cost - p_run.spent then
      code := 'run_cap';
      reason := format('The next call could pass this run''s cost cap of $%s.', trim_scale(p_run.max_cost));
    else
      select * into code, reason from private.payment_obstacle(p_run.started_by, next_call.payer, next_call.model, next_call.cost);
    end if;
    exit when code is not null;
  end loop;
end $function$;

CREATE OR REPLACE FUNCTION private.scored_result(o public.results)
 RETURNS jsonb
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$
  select jsonb_build_object('output', o.output, 'context', o.context, 'latency_ms', o.latency_ms, 'stop_reason', o.stop_reason,
    'cost', case when o.reused then o.original_cost else o.cost end)
$function$;

CREATE OR REPLACE FUNCTION private.scorer_of(e public.run_evaluators)
 RETURNS text
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$
  select coalesce(e.provider, case e.type when 'code' then '_code' else '_check' end)
$function$;

CREATE OR REPLACE FUNCTION private.scoring_key(p_workspace uuid, p_run uuid)
 RETURNS text
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select md5(coalesce(string_agg(concat_ws(' ', id, weight, threshold), ' ' order by id), '')) from (
    select weight, case when private.is_assertion(e) then pass_threshold end as threshold, case when replaces is null or exists (
      select result_id, score from public.scores where evaluator_id = e.replaces
      except
      select result_id, score from public.scores where evaluator_id = e.id) then id else replaces end as id
    from public.run_evaluators e where workspace_id = p_workspace and run_id = p_run and retired_at is null) scoring
$function$;

CREATE OR REPLACE FUNCTION private.scoring_of(p_run uuid)
 RETURNS text[]
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select array_agg(key order by key) from public.run_evaluators e,
    md5(jsonb_build_array(private.rubric_of(e), parameters, weight, case when private.is_assertion(e) then pass_threshold end)::text) key
  where run_id = p_run and retired_at is null
$function$;

CREATE OR REPLACE FUNCTION private.settle_leases(p_outcomes jsonb)
 RETURNS TABLE(job_id bigint, payer text, cost numeric, outcome jsonb)
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
#variable_conflict use_column
begin
  return query
  with ended as (
    delete from public.leases l
    using (select (value ->> 'lease_id')::uuid as lease_id, value as outcome from jsonb_array_elements(p_outcomes)) o
    where l.id = o.lease_id
    returning l.*, o.outcome, coalesce((o.outcome ->> 'lost')::boolean, false) as lost
  ), prices as materialized (
    select *, private.price_of(provider, model, taken_at, connection) as price
    from (select distinct provider, model, taken_at, connection from ended where payer <> 'nobody') used
  ), charges as materialized (
    select e.*, u.*, e.lost or u.input is not null as billed,
      case when e.lost then e.reserved when e.payer <> 'nobody' then greatest(
        private.call_cost((
          select price from prices p where (p.provider, p.model, p.taken_at, p.connection) = (e.provider, e.model, e.taken_at, e.connection)
        ), u.input, u.cached, u.cache_write, u.output),
        -- A router may have sent the call to a dearer host than the one whose price it lists.
        case when coalesce(u.invoiced, 0) > 0 and private.catalogue_entry(e.provider, e.model) is null
          then trim_scale(round(u.invoiced, 10)) end) end as cost
    from ended e, jsonb_to_record(coalesce(e.outcome -> 'usage', '{}'))
      as u(input integer, cached integer, cache_write integer, output integer, reasoning integer, estimated boolean,
        invoiced numeric)
  ), recorded as (
    insert into public.usage_records (user_id, run_id, payer, purpose, provider, model,
      input_tokens, cached_tokens, cache_write_tokens, output_tokens, reasoning_tokens, cost, estimated)
    select user_id, run_id, payer, purpose, provider, model,
      input, cached, cache_write, output, reasoning, cost, lost or estimated
    from charges where billed and payer <> 'nobody' and user_id is not null
  ), accounts_charged as (
    insert into public.account_spend as total (user_id, month, cost)
    select user_id, private.month_of(now()), sum(cost) from charges
    where payer = 'platform' and cost > 0 and user_id is not null group by user_id
    on conflict (user_id, month) do update set cost = total.cost + excluded.cost
  ), platform_charged as (
    insert into public.platform_spend as total (month, cost)
    select private.month_of(now()), sum(cost) from charges where payer = 'platform' and cost > 0 having count(*) > 0
    on conflict (month) do update set cost = total.cost + excluded.cost
  ), workspaces_charged as (
    insert into public.workspace_spend as total (workspace_id, month, spent_by, task_id, task_name, payer, calls, unpriced_calls, cost)
    select for_workspace, private.month_of(now()), user_id, for_task,
      (select name from public.tasks where id = for_task and workspace_id = for_workspace), payer,
      count(*), count(*) - count(cost), coalesce(sum(cost), 0)
    from charges where billed and payer not in ('nobody', 'simulated')
    group by for_workspace, user_id, for_task, payer having exists (select from public.workspaces where id = for_workspace)
    on conflict (workspace_id, month, spent_by, task_id, payer) do update set
      task_name = coalesce(excluded.task_name, total.task_name), calls = total.calls + excluded.calls,
      unpriced_calls = total.unpriced_calls + excluded.unpriced_calls, cost = total.cost + excluded.cost
  ), runs_charged as (
    update public.runs r set spent = r.spent + total.cost
    from (select run_id, sum(cost) as cost from charges where cost > 0 group by run_id) total where r.id = total.run_id
  )
  select job_id, payer, cost, outcome from charges;
end $function$;

CREATE OR REPLACE FUNCTION private.store_results(p_handed private.handed_job[])
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  stored uuid[];
begin
  with inserted as (
    insert into public.results (workspace_id, run_id, row_id, config_id, repeat, output, error, stop_reason, sent,
      input_tokens, output_tokens, reasoning_tokens, cost, latency_ms, simulated, call_key, thinking, context)
    select (h.job).workspace_id, (h.job).run_id, (h.job).row_id, (h.job).config_id, (h.job).repeat,
      h.outcome ->> 'output', h.outcome ->> 'error', h.outcome ->> 'stop_reason', h.outcome -> 'sent',
      (h.outcome #>> '{usage,input}')::integer, (h.outcome #>> '{usage,output}')::integer,
      (h.outcome #>> '{usage,reasoning}')::integer, coalesce(h.cost, (h.outcome ->> 'reported_cost')::numeric),
      (h.outcome ->> 'latency_ms')::integer, h.simulated, (h.job).call_key, h.outcome ->> 'thinking', h.outcome ->> 'context'
    from unnest(p_handed) h where h.kind in ('finished', 'failed') and (h.job).result_id is null
    returning id)
  select array_agg(id) into stored from inserted;
  if stored is not null then perform private.queue_scoring(stored); end if;
end $function$;

CREATE OR REPLACE FUNCTION private.store_scores(p_handed private.handed_job[])
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  scored uuid[];
begin
  with inserted as (
    insert into public.scores (workspace_id, run_id, result_id, evaluator_id, score, reason, error, cost, latency_ms, simulated,
      expected_label, given_label, call_key, skipped)
    select (h.job).workspace_id, (h.job).run_id, (h.job).result_id, (h.job).evaluator_id,
      -- Rounded, because the square of a score like 1e-200 would underflow and fail every user's batch.
      round((h.outcome ->> 'score')::numeric, 20)::double precision, h.outcome ->> 'reason', h.outcome ->> 'error',
      coalesce(h.cost + (h.job).reask_cost, h.cost, (h.job).reask_cost), (h.outcome ->> 'latency_ms')::integer, h.simulated,
      h.outcome #>> '{labels,expected}', h.outcome #>> '{labels,given}', (h.job).call_key, h.outcome ? 'skipped'
    from unnest(p_handed) h where h.kind in ('finished', 'failed') and (h.job).result_id is not null
    returning result_id)
  select array_agg(result_id) into scored from inserted;
  if scored is not null then perform private.update_result_scores(scored); end if;
end $function$;

CREATE OR REPLACE FUNCTION private.summarize_run(p_workspace uuid, p_run uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
 SET enable_hashjoin TO 'on'
 SET enable_nestloop TO 'off'
 SET jit TO 'off'
AS $function$
  with configs as (
    select * from public.run_configs where workspace_id = p_workspace and run_id = p_run
  ), evaluators as (
    select * from public.run_evaluators where workspace_id = p_workspace and run_id = p_run and retired_at is null
  ), outputs as materialized (
    select id, config_id, row_id, score, cost, original_cost, reused, latency_ms, input_tokens, output_tokens, stop_reason,
      error is not null as failed
    from public.results where workspace_id = p_workspace and config_id = any (array(select id from configs))
  ), verdicts as materialized (
    select o.config_id, o.row_id, s.result_id, s.evaluator_id, s.score, s.cost, s.skipped
    from public.scores s join outputs o on o.id = s.result_id
    where s.workspace_id = p_workspace and s.evaluator_id = any (array(select id from evaluators))
  ), quality as (
    select config_id, avg(score) as mean, count(score) as scored, sum(score * score) as squares
    from (select config_id, avg(score) as score from outputs group by config_id, row_id) by_row group by config_id
  ), calls as (
    select config_id, count(*) as results, count(*) filter (where failed) as errors,
      count(*) filter (where stop_reason = 'length') as cut_off,
      count(*) filter (where reused) as reused,
      -- What a call of this configuration costs, whether or not this run paid for it.
      avg(case when reused then original_cost else cost end) as avg_cost, sum(cost) as total_cost,
      avg(latency_ms) as avg_latency, percentile_cont('{0.5,0.95}'::float8[]) within group (order by latency_ms) as latencies,
      avg(input_tokens) as avg_input_tokens, avg(output_tokens) as avg_output_tokens
    from outputs group by config_id
  ), judging as (
    select config_id, count(distinct result_id) filter (where score is null) as errors, sum(cost) as cost
    from verdicts group by config_id
  ), by_evaluator as (
    select config_id, evaluator_id, avg(score) as mean, count(score) as scored, sum(score * score) as squares
    from (select config_id, evaluator_id, avg(score) as score from verdicts where not skipped group by config_id, evaluator_id, row_id) by_row
    group by config_id, evaluator_id
  )
  select jsonb_build_object('pairs', private.pair_sums(p_workspace, p_run), 'configs', coalesce(jsonb_agg(jsonb_build_object(
    'id', c.id, 'label', c.label, 'provider', c.provider, 'model', c.model,
    'prompt_id', c.prompt_id, 'temperature', c.temperature,
    'mean', quality.mean, 'scored', coalesce(quality.scored, 0), 'squares', coalesce(quality.squares, 0),
    'results', coalesce(calls.results, 0),
    'errors', coalesce(calls.errors, 0) + coalesce(judging.errors, 0),
    'cut_off', coalesce(calls.cut_off, 0), 'reused', coalesce(calls.reused, 0),
    'avg_cost', calls.avg_cost, 'total_cost', coalesce(c.generation_spent, calls.total_cost), 'avg_latency', calls.avg_latency,
    'p50_latency', calls.latencies[1], 'p95_latency', calls.latencies[2],
    'avg_input_tokens', calls.avg_input_tokens, 'avg_output_tokens', calls.avg_output_tokens,
    'judge_cost', coalesce(c.judging_spent, judging.cost), 'current_judge_cost', judging.cost,
    'evaluators', (
      select coalesce(jsonb_agg(jsonb_build_object(
        'id', e.id, 'name', e.name, 'type', e.type,
        'mean', b.mean, 'scored', coalesce(b.scored, 0), 'squares', coalesce(b.squares, 0)) order by e.position), '[]')
      from evaluators e left join by_evaluator b on b.evaluator_id = e.id and b.config_id = c.id)
  ) order by c.position), '[]'))
  from configs c
  left join quality on quality.config_id = c.id
  left join calls on calls.config_id = c.id
  left join judging on judging.config_id = c.id
$function$;

CREATE OR REPLACE FUNCTION private.update_result_scores(p_results uuid[])
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  update public.results o set score = (
    select case when count(s.score) < count(*) then null when bool_or(private.is_assertion(e) and s.score < e.pass_threshold) then 0
      else sum(case when private.is_assertion(e) then 1 else s.score end * e.weight) / sum(e.weight) end
    from public.run_evaluators e
    left join public.scores s on s.workspace_id = o.workspace_id and s.result_id = o.id and s.evaluator_id = e.id
    where e.workspace_id = o.workspace_id and e.run_id = o.run_id and e.retired_at is null)
  where o.id = any (p_results);
end $function$;

CREATE OR REPLACE FUNCTION private.worst_case_cost(p_provider text, p_model text, input_bound bigint, output_bound bigint, p_connection text DEFAULT NULL::text)
 RETURNS numeric
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  if p_provider in ('_check', '_code') then return 0; end if;
  return private.call_cost(private.worst_case_price(p_provider, p_model, p_connection), input_bound, 0, 0, output_bound);
end $function$;

CREATE OR REPLACE FUNCTION private.worst_case_price(p_provider text, p_model text, p_connection text)
 RETURNS public.model_prices
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
declare
  price public.model_prices;
begin
  price := private.price_of(p_provider, p_model, now(), p_connection);
  price.input := greatest(price.input, price.cached_input, price.cache_write);
  return price;
end $function$;

CREATE OR REPLACE FUNCTION public.code_batch(p_run uuid, p_runner uuid, p_outcomes jsonb, p_held uuid[], p_take integer, p_lease_seconds integer)
 RETURNS jsonb
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET enable_seqscan TO 'off'
 SET enable_bitmapscan TO 'off'
 SET enable_mergejoin TO 'off'
 SET jit TO 'off'
AS $function$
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
end $function$;

REVOKE ALL ON FUNCTION "public"."code_batch"(uuid, uuid, jsonb, uuid[], integer, integer) FROM "anon";

REVOKE ALL ON FUNCTION "public"."code_batch"(uuid, uuid, jsonb, uuid[], integer, integer) FROM "service_role";

CREATE OR REPLACE FUNCTION public.create_run(p_run jsonb)
 RETURNS uuid
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  dataset public.datasets;
  run public.runs;
  workspace uuid;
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

  insert into public.runs (id, workspace_id, task_id, dataset_id, name, description, status, columns, row_count,
    repeats, max_cost, reuse, warnings, early_stop, baseline_position, margin, source, grid)
  select coalesce(given.id, gen_random_uuid()), workspace, given.task_id, dataset.id, given.name, given.description,
    case given.status when 'pending' then 'pending' else 'created' end, dataset.columns, dataset.row_count,
    given.repeats, given.max_cost, coalesce(given.reuse, false), coalesce(given.warnings, '{}'), coalesce(given.early_stop, false),
    given.baseline_position, given.margin, given.source,
    jsonb_build_object('models', coalesce(p_run -> 'models', '[]'), 'temperatures', coalesce(p_run -> 'temperatures', '[]'))
  from jsonb_populate_record(null::public.runs, p_run) given
  returning * into run;
  perform private.add_run_configs(run, p_run -> 'prompts', p_run -> 'configs');
  perform private.set_run_evaluators(run, p_run -> 'evaluators');
  perform private.recount_run(run.id);

  -- Early stopping needs the rows in a random order. The run's id is the seed.
  insert into public.run_rows (workspace_id, run_id, position, source_position, source_row_id, variable_values)
  select workspace, run.id, row_number() over (
    order by case when run.early_stop then md5(run.id || ' ' || position) end, position) - 1,
    case when run.early_stop then row_number() over (order by position) - 1 end, id, variable_values
  from (
    select id, position, variable_values from public.dataset_rows where dataset_id = dataset.id
    union all
    select null, n - 1, jsonb_object(dataset.columns, array(select jsonb_array_elements_text(cells)))
    from jsonb_array_elements(p_run #> '{table,rows}') with ordinality given(cells, n)) sample;
  if run.early_stop then perform private.begin_early_stopping(run); end if;
  return run.id;
end $function$;

CREATE OR REPLACE FUNCTION public.outputs_to_grade(p_run_evaluator uuid, p_except uuid[])
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
 SET enable_nestloop TO 'off'
 SET jit TO 'off'
AS $function$
  with judge as (
    select * from public.run_evaluators where id = p_run_evaluator
  ), shuffled as (
    select id, md5(id::text) as lot, row_number() over (partition by row_id order by md5(id::text || row_id)) as turn
    from public.results where config_id = any (array(select id from public.run_configs where run_id = (select run_id from judge)))
  ), chosen as (
    select * from shuffled
    where id in (select result_id from public.scores where evaluator_id = p_run_evaluator and score is not null and not skipped)
      and id not in (
        select result_id from public.grades where (run_id, kpi) = (select run_id, kpi from judge) and graded_by = (select auth.uid()))
      and id <> all (p_except)
    order by turn, lot limit 10)
  select coalesce(jsonb_agg(private.blind_output(id) order by turn, lot), '[]') from chosen
$function$;

CREATE OR REPLACE FUNCTION public.preview_move(p_task uuid, p_workspace uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  task constant public.tasks := private.task_to_move(p_task, p_workspace);
  origin constant uuid := task.workspace_id;
begin
  if origin = p_workspace then raise sqlstate 'PT409' using message = 'The task is in this workspace already.'; end if;
  return (
    with used as (
      select d.name, cardinality(u.others) > 0 as copied, jsonb_build_object('id', d.id, 'name', d.name, 'rows', d.row_count,
        'used_by', array(select name from public.tasks where id = any (u.others) order by name)) as dataset
      from private.datasets_to_move(task) u join public.datasets d on d.id = u.dataset_id)
    select jsonb_build_object(
      'variants', (select count(*) from public.variants where workspace_id = origin and task_id = task.id),
      'evaluators', (select count(*) from public.evaluators where workspace_id = origin and task_id = task.id),
      'sessions', count(r.id), 'share_links', count(s.token),
      'moved_datasets', array(select dataset from used where not copied order by name),
      'copied_datasets', array(select dataset from used where copied order by name),
      'saved_prompts', array(
        select jsonb_build_object('id', id, 'title', title) from public.saved_prompts
        where id in (select saved_prompt_id from public.saved_prompt_versions where workspace_id = origin and task_id = task.id)
        order by title),
      -- A token that only runs saved prompts never reached the task.
      'tokens', array(
        select jsonb_build_object('name', name, 'user_id', user_id, 'last_used_at', last_used_at) from public.api_tokens
        where workspace_id = origin and scope = 'full' order by created_at),
      'obstacle', private.move_obstacle(task))
    from public.runs r left join public.run_shares s on s.workspace_id = origin and s.run_id = r.id
    where r.workspace_id = origin and r.task_id = task.id);
end $function$;

CREATE OR REPLACE FUNCTION public.reserve_call(p_user uuid, p_workspace uuid, p_purpose text, p_provider text, p_model text, p_input_bound bigint, p_output_bound integer, p_seconds integer, p_task uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  cost numeric;
  route record;
  lease uuid;
begin
  perform private.require_role(p_workspace, 'editor', p_user);
  select * into route from private.connection_for(p_user, p_workspace, p_provider);
  cost := private.worst_case_cost(p_provider, p_model, p_input_bound, p_output_bound, route.connection);
  if route.payer = 'platform' then
    perform private.lock_ledger();
    perform private.refuse_for(code, reason) from private.payment_obstacle(p_user, route.payer, p_model, cost);
    if (
      select cost > private.account_budget(p_user) - coalesce(sum(reserved) filter (where user_id = p_user), 0)
        or cost > private.platform_budget() - coalesce(sum(reserved), 0)
      from public.leases where payer = 'platform'
    ) then
      return null;
    end if;
  end if;

  insert into public.leases (user_id, for_workspace, for_task, connection, payer, purpose, provider, model, reserved, expires_at)
  values (p_user, p_workspace, p_task, route.connection, route.payer, p_purpose, p_provider, p_model, cost,
    clock_timestamp() + p_seconds * interval '1 second')
  returning id into lease;
  return jsonb_build_object(
    'lease_id', lease, 'provider', p_provider, 'model', p_model,
    'rules', private.catalogue_entry(p_provider, p_model),
    'own', (select to_jsonb(c) from public.provider_connections c
      where c.id = case when route.connection not like 'platform:%' then route.connection::uuid end));
end $function$;

ALTER TABLE "public"."run_configs" ADD CONSTRAINT "run_configs_provider_check" CHECK (((provider ~ '^[a-z][a-z0-9-]{0,39}$'::text) OR (provider = '_code'::text)));

ALTER TABLE "public"."run_prompts" ADD CONSTRAINT "run_prompts_code_version_check" CHECK ((char_length(code_version) <= 100));

ALTER TABLE "public"."run_prompts" ADD CONSTRAINT "run_prompts_earlier_commit_check" CHECK ((char_length(earlier_commit) <= 100));

ALTER TABLE "public"."runs" ADD CONSTRAINT "runs_pause_code_check" CHECK ((pause_code = ANY (ARRAY['account_limit'::text, 'platform_cap'::text, 'run_cap'::text, 'unknown_price'::text, 'no_connection'::text, 'provider_quota'::text, 'provider_key'::text, 'no_runner'::text])));

ALTER TABLE "public"."runs" ADD CONSTRAINT "runs_source_check" CHECK (((jsonb_typeof(source) = 'object'::text) AND (octet_length((source)::text) <= 5000)));

REVOKE ALL ON FUNCTION "private"."claim_code_jobs"(public.runs, uuid, integer, timestamp with time zone) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."hand_in_code"(uuid, jsonb, uuid[]) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."is_assertion"(public.run_evaluators) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."is_assertion"(public.run_evaluators) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."scored_result"(public.results) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."scorer_of"(public.run_evaluators) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."worst_case_price"(text, text, text) FROM PUBLIC;

REVOKE ALL ON FUNCTION "public"."code_batch"(uuid, uuid, jsonb, uuid[], integer, integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."code_batch"(uuid, uuid, jsonb, uuid[], integer, integer) TO "authenticated";

reset check_function_bodies;
