-- Generated from supabase/schemas by `npm run db:migration`.

set check_function_bodies = off;

DROP TRIGGER "number" ON "public"."runs";

DROP FUNCTION "private"."lanes"(jsonb);

CREATE TABLE "public"."optimizations" ("id" uuid NOT NULL DEFAULT gen_random_uuid(), "workspace_id" uuid NOT NULL, "task_id" uuid NOT NULL, "run_id" uuid NOT NULL, "test_run_id" uuid, "started_by" uuid, "status" text NOT NULL DEFAULT 'in_progress'::text, "reason" text, "max_cost" numeric, "max_calls" integer, "plan" jsonb NOT NULL, "split" jsonb NOT NULL, "test_keys" text[] NOT NULL, "earlier_tests" integer NOT NULL, "search" jsonb, "is_testing" boolean NOT NULL DEFAULT false, "outcome" jsonb, "attempts" integer NOT NULL DEFAULT 0, "lease" uuid, "leased_until" timestamp with time zone, "created_at" timestamp with time zone NOT NULL DEFAULT now(), CONSTRAINT "an_optimization_needs_a_budget" CHECK ((num_nonnulls(max_cost, max_calls) > 0)), CONSTRAINT "optimizations_lease_key" UNIQUE (lease), CONSTRAINT "optimizations_max_calls_check" CHECK (((max_calls >= 1) AND (max_calls <= 500000))), CONSTRAINT "optimizations_max_cost_check" CHECK (((max_cost > (0)::numeric) AND (max_cost <= (1000000)::numeric))), CONSTRAINT "optimizations_pkey" PRIMARY KEY (id), CONSTRAINT "optimizations_plan_check" CHECK ((octet_length((plan)::text) <= 6000000)), CONSTRAINT "optimizations_status_check" CHECK ((status = ANY (ARRAY['in_progress'::text, 'paused'::text, 'cancelled'::text, 'completed'::text]))));

ALTER TABLE "public"."optimizations" ENABLE ROW LEVEL SECURITY;

REVOKE ALL ON TABLE "public"."optimizations" FROM "anon";

REVOKE ALL ON TABLE "public"."optimizations" FROM "service_role";

ALTER TABLE "public"."runs" ADD COLUMN "is_search" boolean NOT NULL DEFAULT false;

ALTER TABLE "public"."runs" ADD COLUMN "max_calls" integer;

ALTER TABLE "public"."runs" ADD COLUMN "made_calls" integer NOT NULL DEFAULT 0;

CREATE OR REPLACE FUNCTION private.admit_optimization()
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  if (select count(*) from public.optimizations where started_by = auth.uid() and status = 'in_progress') >= 5 then
    raise sqlstate 'PT429' using message = 'You have 5 optimisations running, which is the limit. Wait for one, or cancel it.';
  end if;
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
    select l.*, j.id, j.model, j.result_id, j.input_bound, j.output_bound, j.file_load,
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
      select *, sum(cost) over (partition by run_id order by run_turn, id) as run_total,
        count(*) filter (where payer <> 'nobody') over (partition by run_id order by run_turn, id) as run_count from candidates) c
    where (run_left is null or (cost is not null and run_total <= run_left)) and (calls_left is null or payer = 'nobody' or run_count <= calls_left)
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
        sum(input_bound + file_load) over (order by user_turn, id) - input_bound - file_load as bytes_before
      from within_account_limit) c
    where place <= room and bytes_before < max_batch_bytes and (payer <> 'platform' or platform_total <= (
      select private.platform_budget() - coalesce(sum(reserved), 0) from held where payer = 'platform'))
    order by user_turn, id limit p_take
  ), marked as (
    update public.jobs j set leased = true, attempts = j.attempts + 1 from chosen where j.id = chosen.id
  ), counted as (
    update public.runs r set made_calls = r.made_calls + t.calls
    from (select run_id, count(*) as calls from chosen where calls_left is not null and payer <> 'nobody' group by run_id) t where r.id = t.run_id
  ), leased as (
    insert into public.leases (worker_id, job_id, run_id, user_id, for_workspace, for_task,
      connection, payer, purpose, provider, model, reserved, expires_at)
    select p_worker, id, run_id, user_id, workspace_id, task_id, connection, payer,
      case when result_id is null then 'generate' else 'judge' end, provider, model, cost, p_expires
    from chosen returning id)
  select coalesce(array_agg(id), '{}') into claimed from leased;
  return claimed;
end $function$;

CREATE OR REPLACE FUNCTION private.configs_of(p_prompts jsonb)
 RETURNS jsonb
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$
  select jsonb_agg(value || jsonb_build_object('prompt', n - 1)) from jsonb_array_elements(p_prompts) with ordinality item(value, n)
$function$;

CREATE OR REPLACE FUNCTION private.describe_optimization(o public.optimizations)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select to_jsonb(o) - 'lease' - 'test_keys' || jsonb_build_object(
    'cost', r.spent + coalesce((o.outcome ->> 'cost')::numeric, t.spent, 0),
    'calls', r.made_calls + coalesce((o.outcome ->> 'calls')::integer, t.made_calls, 0))
  from public.runs r left join public.runs t on t.id = o.test_run_id where r.id = o.run_id
$function$;

CREATE OR REPLACE FUNCTION private.earlier_tests(p_workspace uuid, p_task uuid, p_keys text[])
 RETURNS integer
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select count(*) from public.optimizations where workspace_id = p_workspace and task_id = p_task and is_testing and test_keys && p_keys
$function$;

CREATE OR REPLACE FUNCTION private.input_key(p_values jsonb, p_columns text[])
 RETURNS text
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$
  select md5(array(select lower(btrim(regexp_replace(coalesce(p_values ->> name, ''), '\s+', ' ', 'g'))) from unnest(p_columns) name order by name)::text)
$function$;

CREATE OR REPLACE FUNCTION private.lanes(p_platform jsonb)
 RETURNS TABLE(run_id uuid, user_id uuid, workspace_id uuid, task_id uuid, run_budget numeric, calls_left integer, provider text, connection text, payer text, concurrency integer)
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  return query
  select r.id, r.started_by, r.workspace_id, r.task_id, r.max_cost - r.spent, r.max_calls - r.made_calls, p.provider, c.connection, c.payer,
    case when r.started_by is not null then coalesce(c.concurrency, (p_platform ->> p.provider)::integer) end
  from public.runs r, unnest(r.providers) p(provider), private.connection_for(r.started_by, r.workspace_id, p.provider) c
  where r.status = 'in_progress';
end $function$;

CREATE OR REPLACE FUNCTION private.lock_my_optimization(p_optimization uuid)
 RETURNS public.optimizations
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  perform private.require_role((private.my_optimization(p_optimization)).workspace_id, 'editor');
  perform private.lock_ledger();
  return (select o from public.optimizations o where id = p_optimization for no key update);
end $function$;

CREATE OR REPLACE FUNCTION private.lock_my_run(p_run uuid, p_statuses text[], p_action text)
 RETURNS public.runs
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  run public.runs;
begin
  perform private.lock_ledger();
  select * into run from public.runs
  where id = p_run and workspace_id = any (array(select private.my_workspaces())) and not is_search for no key update;
  if not found then raise sqlstate 'PT404' using message = 'Session not found'; end if;
  perform private.require_role(run.workspace_id, 'editor');
  if run.status <> all (p_statuses) then
    raise sqlstate 'PT409' using message = format('A session that is %s cannot be %s.', replace(run.status, '_', ' '), p_action);
  end if;
  return run;
end $function$;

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
  pair_verdicts as (update public.pair_verdicts set workspace_id = p_to where evaluator_id = any (evaluator_ids)),
  pair_grades as (update public.pair_grades set workspace_id = p_to where run_id = any (run_ids) returning graded_by),
  optimizations as (update public.optimizations set workspace_id = p_to where workspace_id = origin and task_id = p_task.id),
  jobs as (update public.jobs set workspace_id = p_to where workspace_id = origin and run_id = any (run_ids)),
  improvements as (update public.improvements set workspace_id = p_to where workspace_id = origin and run_id = any (run_ids)),
  comparisons as (update public.run_comparisons set workspace_id = p_to where workspace_id = origin and run_id = any (run_ids)),
  shares as (update public.run_shares set workspace_id = p_to where workspace_id = origin and run_id = any (run_ids))
  insert into public.authors (workspace_id, user_id, email, name)
  select p_to, user_id, email, name from public.authors where workspace_id = origin and user_id in (
    select unnest(array[created_by, updated_by]) from variants union select unnest(array[created_by, started_by]) from runs
    union table versions union table results union table imported union table grades union table pair_grades)
  on conflict do nothing;
end $function$;

CREATE OR REPLACE FUNCTION private.my_optimization(p_optimization uuid)
 RETURNS public.optimizations
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
declare
  wanted public.optimizations;
begin
  select * into wanted from public.optimizations where id = p_optimization and workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Optimisation not found'; end if;
  return wanted;
end $function$;

CREATE OR REPLACE FUNCTION private.my_run(p_run uuid)
 RETURNS public.runs
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
declare
  run public.runs;
begin
  select * into run from public.runs where id = p_run and workspace_id = any (array(select private.my_workspaces())) and not is_search;
  if not found then raise sqlstate 'PT404' using message = 'Session not found'; end if;
  return run;
end $function$;

CREATE OR REPLACE FUNCTION private.queue_trial(o public.optimizations, p_trial jsonb)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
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
end $function$;

CREATE OR REPLACE FUNCTION private.requeue_jobs(p_handed private.handed_job[])
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  update public.jobs j set
    leased = false,
    attempts = case h.kind when 'step' then 0 else j.attempts - (h.kind <> 'retry')::integer end,
    progress = case h.kind when 'step' then jsonb_build_object('total_cost', h.cost) || h.outcome - 'sent' else j.progress end,
    available_at = now() + coalesce((h.outcome ->> 'delay_ms')::integer, 0) * interval '1 millisecond',
    input_bound = greatest(j.input_bound, (h.outcome ->> 'input_bound')::integer),
    reask_problem = case h.kind when 'reask' then h.outcome ->> 'error' else j.reask_problem end,
    reask_cost = case h.kind when 'reask' then h.cost else j.reask_cost end
  from unnest(p_handed) h
  where j.id = (h.job).id and h.kind not in ('finished', 'failed');
  update public.runs r set made_calls = r.made_calls - t.calls
  from (select (h.job).run_id, count(*) as calls from unnest(p_handed) h where h.kind = 'returned' and (h.job).provider <> '_check' group by 1) t
  where r.id = t.run_id and r.max_calls is not null;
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
    elsif next_call.payer <> 'nobody' and p_run.made_calls >= p_run.max_calls then
      -- A call that is only held ready may still be given back.
      continue when exists (select from public.leases where run_id = p_run.id);
      code := 'run_cap';
      reason := 'The next call would pass the limit on calls.';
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

CREATE OR REPLACE FUNCTION private.split_rows(p_dataset uuid, p_columns text[], p_seed integer)
 RETURNS TABLE(key text, row_ids uuid[], side text, turn bigint)
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select key, row_ids, (array['test', 'validation', 'train'])[place % 3 + 1], place / 3 from (
    select *, row_number() over (order by md5(p_seed || key)) - 1 as place from (
      select private.input_key(variable_values, p_columns) as key, array_agg(id order by position) as row_ids
      from public.dataset_rows where dataset_id = p_dataset group by 1) inputs) shuffled
$function$;

CREATE OR REPLACE FUNCTION private.start_test(o public.optimizations, p_prompts jsonb)
 RETURNS uuid
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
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
end $function$;

CREATE OR REPLACE FUNCTION private.trial_results(o public.optimizations)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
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
$function$;

CREATE OR REPLACE FUNCTION public.advance_optimization(p_lease uuid, p_search jsonb, p_trial jsonb DEFAULT NULL::jsonb, p_test jsonb DEFAULT NULL::jsonb, p_reason text DEFAULT NULL::text)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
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
    is_testing = is_testing or p_test is not null, reason = p_reason, attempts = 0, lease = null, leased_until = null
  where id = o.id;
end $function$;

REVOKE ALL ON FUNCTION "public"."advance_optimization"(uuid, jsonb, jsonb, jsonb, text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."advance_optimization"(uuid, jsonb, jsonb, jsonb, text) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.cancel_optimization(p_optimization uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  o constant public.optimizations := private.lock_my_optimization(p_optimization);
begin
  if o.status = 'completed' then raise sqlstate 'PT409' using message = 'An optimisation that is completed cannot be cancelled.'; end if;
  update public.optimizations set status = 'cancelled', reason = null, lease = null, leased_until = null where id = o.id;
  update public.runs set status = 'cancelled' where id in (o.run_id, o.test_run_id) and status = 'in_progress';
end $function$;

REVOKE ALL ON FUNCTION "public"."cancel_optimization"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."cancel_optimization"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.claim_optimizations(p_lease_seconds integer)
 RETURNS jsonb
 LANGUAGE sql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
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
$function$;

REVOKE ALL ON FUNCTION "public"."claim_optimizations"(integer) FROM "anon";

REVOKE ALL ON FUNCTION "public"."claim_optimizations"(integer) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.create_optimization(p_task uuid, p_dataset uuid, p_plan jsonb, p_evaluators jsonb, p_max_cost numeric DEFAULT NULL::numeric, p_max_calls integer DEFAULT NULL::integer)
 RETURNS uuid
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  dataset constant public.datasets := private.my_dataset(p_dataset);
  run public.runs;
  created uuid;
begin
  perform private.require_role(dataset.workspace_id, 'editor');
  perform 1 from public.tasks where id = p_task and workspace_id = dataset.workspace_id for key share;
  if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
  perform private.lock_ledger();
  perform private.admit_optimization();
  insert into public.runs (workspace_id, task_id, name, status, columns, is_search, by_row, total_calls, max_calls)
  values (dataset.workspace_id, p_task, 'Optimisation', 'pending', dataset.columns, true, true, 2e9, 0) returning * into run;
  perform private.set_run_evaluators(run, p_evaluators);

  with chosen as materialized (
    select *, row_number() over (order by array_position('{train,validation,test}', side), turn) - 1 as position
    from private.split_rows(dataset.id, array(select jsonb_array_elements_text(p_plan #> '{prompt,variables}')), (p_plan ->> 'seed')::integer)
    where turn < least(300, (p_plan -> 'rows' ->> side)::integer)
  ), copied as (
    insert into public.run_rows (workspace_id, run_id, position, source_row_id, variable_values)
    select run.workspace_id, run.id, c.position, r.id, r.variable_values from chosen c join public.dataset_rows r on r.id = c.row_ids[1]
  ), sides as (
    select side, count(distinct key) as inputs, jsonb_agg(id order by position) as ids from chosen, unnest(row_ids) id group by side
  ), tested as (select array(select key from chosen where side = 'test') as keys)
  insert into public.optimizations (workspace_id, task_id, run_id, started_by, max_cost, max_calls, plan, split, test_keys, earlier_tests)
  select run.workspace_id, p_task, run.id, auth.uid(), p_max_cost, p_max_calls,
    p_plan || jsonb_build_object('dataset_id', dataset.id, 'rows', (select jsonb_object_agg(side, inputs) from sides)),
    coalesce((select jsonb_object_agg(side, ids) from sides), '{}'), keys, private.earlier_tests(run.workspace_id, p_task, keys)
  from tested returning id into created;
  return created;
end $function$;

REVOKE ALL ON FUNCTION "public"."create_optimization"(uuid, uuid, jsonb, jsonb, numeric, integer) FROM "anon";

REVOKE ALL ON FUNCTION "public"."create_optimization"(uuid, uuid, jsonb, jsonb, numeric, integer) FROM "service_role";

CREATE OR REPLACE FUNCTION public.delete_optimization(p_optimization uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  o constant public.optimizations := private.lock_my_optimization(p_optimization);
begin
  update public.runs set status = 'cancelled' where id = o.test_run_id and status = 'in_progress';
  delete from public.runs where id = o.run_id;
end $function$;

REVOKE ALL ON FUNCTION "public"."delete_optimization"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."delete_optimization"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.hold_optimization(p_lease uuid, p_lease_seconds integer)
 RETURNS boolean
 LANGUAGE sql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
  with held as (
    update public.optimizations set leased_until = clock_timestamp() + p_lease_seconds * interval '1 second' where lease = p_lease returning 1)
  select exists (select from held)
$function$;

REVOKE ALL ON FUNCTION "public"."hold_optimization"(uuid, integer) FROM "anon";

REVOKE ALL ON FUNCTION "public"."hold_optimization"(uuid, integer) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.list_results(p_limit integer, p_offset integer, p_run uuid DEFAULT NULL::uuid, p_row uuid DEFAULT NULL::uuid, p_result uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_custom_plan'
AS $function$
declare
  mine constant uuid[] := private.listed_workspaces(num_nonnulls(p_run, p_row, p_result) > 0);
  configs uuid[];
begin
  if p_run is not null then
    configs := array(select c.id from private.my_run(p_run) run join public.run_configs c
      on c.workspace_id = run.workspace_id and c.run_id = run.id);
  end if;
  if p_row is not null then perform private.my_run_row(p_row); end if;
  return (
    with listed as materialized (
      select * from (
        select id, workspace_id, run_id, row_id, config_id, repeat from public.results
        union all
        select id, workspace_id, run_id, row_id, config_id, null from public.imported_results) o
      where workspace_id = any (mine) and run_id <> all (array(select id from public.runs where workspace_id = any (mine) and is_search))
        and (p_run is null or config_id = any (configs))
        and (p_row is null or row_id = p_row) and (p_result is null or id = p_result)
    ), page as materialized (
      select l.*, c.prompt_id, row_number() over (order by run.created_at desc, run.id, r.position, c.position, l.repeat, l.id) as n
      from listed l
      join public.runs run on run.id = l.run_id
      join public.run_rows r on r.id = l.row_id
      join public.run_configs c on c.id = l.config_id
      order by n limit least(p_limit, 1000) offset p_offset)
    select jsonb_build_object('total', (select count(*) from listed), 'items', (
      select coalesce(jsonb_agg((
        select private.describe_results(r, null, page.id) -> 0 || jsonb_build_object(
          'prompt_id', page.prompt_id, 'variable_values', r.variable_values) || (
          select jsonb_build_object('messages', messages, 'variable_types', variable_types) from public.run_prompts where id = page.prompt_id)
        from public.run_rows r where r.id = page.row_id) order by n), '[]') from page)));
end $function$;

CREATE OR REPLACE FUNCTION public.list_run_rows(p_limit integer, p_offset integer, p_task uuid DEFAULT NULL::uuid, p_run uuid DEFAULT NULL::uuid, p_row uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_custom_plan'
AS $function$
declare
  mine constant uuid[] := private.listed_workspaces(num_nonnulls(p_task, p_run, p_row) > 0);
begin
  if p_run is not null then perform private.my_run(p_run); end if;
  if p_task is not null and not exists (select 1 from public.tasks where id = p_task and workspace_id = any (mine)) then
    raise sqlstate 'PT404' using message = 'Task not found';
  end if;
  return (
    with listed as materialized (
      select r.id, r.position, run.id as run_id, run.task_id, run.created_at
      from public.runs run join public.run_rows r on r.run_id = run.id and r.workspace_id = run.workspace_id
      where run.workspace_id = any (mine) and not run.is_search and (p_task is null or run.task_id = p_task)
        and (p_run is null or run.id = p_run) and (p_row is null or r.id = p_row)
    ), page as materialized (
      select * from listed order by created_at desc, run_id, position limit least(p_limit, 1000) offset p_offset)
    select jsonb_build_object('total', (select count(*) from listed), 'items', (
      select coalesce(jsonb_agg((
        select jsonb_build_object('id', r.id, 'task_id', page.task_id, 'session_id', r.run_id, 'position', r.position,
          'number', coalesce(r.source_position, r.position) + 1, 'variable_values', r.variable_values, 'created_at', r.created_at, 'updated_at', r.updated_at)
        from public.run_rows r where r.id = page.id) order by created_at desc, run_id, position), '[]') from page)));
end $function$;

CREATE OR REPLACE FUNCTION public.locate(p_id uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  wanted constant uuid := coalesce(p_id, private.current_workspace());
begin
  return (
    select jsonb_build_object('workspace_id', w.id, 'task_id', o.task_id, 'role', held, 'personal', w.personal_of is not null)
    from (
      select id as workspace_id, null::uuid as task_id from public.workspaces where id = wanted
      union all select workspace_id, id from public.tasks where id = wanted
      union all select workspace_id, task_id from public.variants where id = wanted
      union all select workspace_id, task_id from public.datasets where id = wanted
      union all select workspace_id, task_id from public.runs where id = wanted
      union all select r.workspace_id, r.task_id from public.run_configs c join public.runs r on r.id = c.run_id where c.id = wanted
      union all select workspace_id, task_id from public.optimizations where id = wanted
      union all select workspace_id, null from public.saved_prompts where id = wanted
      union all select workspace_id, task_id from public.wizards where id = wanted) o
    join public.workspaces w on w.id = o.workspace_id, private.role_in(w.id) held
    where held is not null limit 1);
end $function$;

CREATE OR REPLACE FUNCTION public.preview_split(p_task uuid, p_dataset uuid, p_columns text[], p_seed integer)
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
  select jsonb_build_object('inputs', count(s.key), 'earlier_tests',
    private.earlier_tests(d.workspace_id, p_task, array_agg(s.key) filter (where s.side = 'test' and s.turn < 300)))
  from private.my_dataset(p_dataset) d left join private.split_rows(d.id, p_columns, p_seed) s on true group by d.workspace_id
$function$;

REVOKE ALL ON FUNCTION "public"."preview_split"(uuid, uuid, text[], integer) FROM "anon";

REVOKE ALL ON FUNCTION "public"."preview_split"(uuid, uuid, text[], integer) FROM "service_role";

CREATE OR REPLACE FUNCTION public.read_optimization(p_optimization uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select private.describe_optimization(private.my_optimization(p_optimization))
$function$;

REVOKE ALL ON FUNCTION "public"."read_optimization"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."read_optimization"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.release_optimization(p_lease uuid, p_error text DEFAULT NULL::text)
 RETURNS void
 LANGUAGE sql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
  update public.optimizations set lease = null, leased_until = null, attempts = 0,
    status = case when p_error is null then status else 'paused' end, reason = coalesce(p_error, reason)
  where lease = p_lease
$function$;

REVOKE ALL ON FUNCTION "public"."release_optimization"(uuid, text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."release_optimization"(uuid, text) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.resume_optimization(p_optimization uuid, p_max_cost numeric DEFAULT NULL::numeric, p_max_calls integer DEFAULT NULL::integer)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  o public.optimizations := private.lock_my_optimization(p_optimization);
begin
  if o.status = 'completed' then raise sqlstate 'PT409' using message = 'An optimisation that is completed cannot be resumed.'; end if;
  if o.status = 'in_progress' then return; end if;
  perform private.admit_optimization();
  perform private.require_same_servers(r) from public.runs r where id = o.run_id;
  update public.optimizations set status = 'in_progress', reason = null, attempts = 0, started_by = auth.uid(),
    max_cost = case when max_cost is not null then greatest(max_cost, p_max_cost) end,
    max_calls = case when max_calls is not null then greatest(max_calls, p_max_calls) end
  where id = o.id returning * into o;
  update public.runs t set max_cost = o.max_cost - r.spent, max_calls = coalesce(o.max_calls, 2e9) - r.made_calls
  from public.runs r where r.id = o.run_id and t.id = o.test_run_id and (o.max_cost > r.spent) is not false;
  update public.runs set status = 'in_progress', started_by = auth.uid(), pause_code = null, pause_reason = null
  where id = case when o.is_testing then o.test_run_id else o.run_id end and status in ('paused', 'cancelled');
end $function$;

REVOKE ALL ON FUNCTION "public"."resume_optimization"(uuid, numeric, integer) FROM "anon";

REVOKE ALL ON FUNCTION "public"."resume_optimization"(uuid, numeric, integer) FROM "service_role";

ALTER TABLE "public"."optimizations" ADD CONSTRAINT "optimizations_started_by_fkey" FOREIGN KEY (started_by) REFERENCES auth.users(id) ON DELETE SET NULL;

ALTER TABLE "public"."optimizations" ADD CONSTRAINT "optimizations_workspace_id_run_id_fkey" FOREIGN KEY (workspace_id, run_id) REFERENCES public.runs(workspace_id, id) ON DELETE CASCADE;

ALTER TABLE "public"."optimizations" ADD CONSTRAINT "optimizations_workspace_id_task_id_fkey" FOREIGN KEY (workspace_id, task_id) REFERENCES public.tasks(workspace_id, id) ON DELETE CASCADE;

ALTER TABLE "public"."optimizations" ADD CONSTRAINT "optimizations_workspace_id_test_run_id_fkey" FOREIGN KEY (workspace_id, test_run_id) REFERENCES public.runs(workspace_id, id) ON DELETE SET NULL (test_run_id);

CREATE INDEX optimizations_in_progress ON public.optimizations USING btree (id) WHERE (status = 'in_progress'::text);

CREATE INDEX optimizations_started_by_idx ON public.optimizations USING btree (started_by);

CREATE INDEX optimizations_workspace_id_run_id_idx ON public.optimizations USING btree (workspace_id, run_id);

CREATE INDEX optimizations_workspace_id_task_id_created_at_idx ON public.optimizations USING btree (workspace_id, task_id, created_at DESC);

CREATE INDEX optimizations_workspace_id_test_run_id_idx ON public.optimizations USING btree (workspace_id, test_run_id);

CREATE TRIGGER number BEFORE INSERT ON public.runs FOR EACH ROW WHEN ((NOT new.is_search)) EXECUTE FUNCTION private.number_run();

CREATE POLICY "members select" ON "public"."optimizations" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "sessions only" ON "public"."runs" AS RESTRICTIVE FOR ALL TO "authenticated" USING ((NOT is_search));

REVOKE ALL ON FUNCTION "private"."admit_optimization"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."configs_of"(jsonb) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."describe_optimization"(public.optimizations) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."earlier_tests"(uuid, uuid, text[]) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."input_key"(jsonb, text[]) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."lanes"(jsonb) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."lock_my_optimization"(uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."my_optimization"(uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."queue_trial"(public.optimizations, jsonb) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."split_rows"(uuid, text[], integer) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."start_test"(public.optimizations, jsonb) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."trial_results"(public.optimizations) FROM PUBLIC;

REVOKE ALL ON FUNCTION "public"."advance_optimization"(uuid, jsonb, jsonb, jsonb, text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."advance_optimization"(uuid, jsonb, jsonb, jsonb, text) TO "service_role";

REVOKE ALL ON FUNCTION "public"."cancel_optimization"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."cancel_optimization"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."claim_optimizations"(integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."claim_optimizations"(integer) TO "service_role";

REVOKE ALL ON FUNCTION "public"."create_optimization"(uuid, uuid, jsonb, jsonb, numeric, integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."create_optimization"(uuid, uuid, jsonb, jsonb, numeric, integer) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."delete_optimization"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."delete_optimization"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."hold_optimization"(uuid, integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."hold_optimization"(uuid, integer) TO "service_role";

REVOKE ALL ON FUNCTION "public"."preview_split"(uuid, uuid, text[], integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."preview_split"(uuid, uuid, text[], integer) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."read_optimization"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."read_optimization"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."release_optimization"(uuid, text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."release_optimization"(uuid, text) TO "service_role";

REVOKE ALL ON FUNCTION "public"."resume_optimization"(uuid, numeric, integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."resume_optimization"(uuid, numeric, integer) TO "authenticated";

REVOKE ALL ON TABLE "public"."optimizations" FROM "authenticated";

GRANT SELECT ON TABLE "public"."optimizations" TO "authenticated";

reset check_function_bodies;
