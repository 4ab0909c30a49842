-- Generated from supabase/schemas by `npm run db:migration`.

set check_function_bodies = off;

DROP FUNCTION "private"."claim_jobs"(uuid, integer, timestamp with time zone, jsonb);

DROP FUNCTION "public"."worker_batch"(uuid, jsonb, jsonb, integer, integer, jsonb);

CREATE OR REPLACE FUNCTION private.claim_jobs(p_worker uuid, p_take integer, p_expires timestamp with time zone, p_platform jsonb, p_slow jsonb DEFAULT '[]'::jsonb)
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
      ceil(case when p_slow ? l.connection then 1.125 else 2 end * private.free_slots(p_worker, l.connection, l.concurrency))::integer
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
    -- Another may have been tested while this one searched.
    earlier_tests = case when p_test is null then earlier_tests else private.earlier_tests(workspace_id, task_id, test_keys) end,
    is_testing = is_testing or p_test is not null, reason = p_reason, attempts = 0, lease = null, leased_until = null
  where id = o.id;
end $function$;

CREATE OR REPLACE FUNCTION public.duplicate_dataset(p_dataset uuid)
 RETURNS uuid
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  original constant public.datasets := private.editable_dataset(p_dataset);
  copy_id uuid;
begin
  insert into public.datasets (workspace_id, name, description, columns)
  values (original.workspace_id, left(original.name, 293) || ' (copy)', original.description, original.columns)
  returning id into copy_id;
  insert into public.dataset_rows (workspace_id, dataset_id, variable_values, generated)
  select workspace_id, copy_id, variable_values, generated from public.dataset_rows
  where dataset_id = p_dataset order by position;
  return copy_id;
end $function$;

CREATE OR REPLACE FUNCTION public.publish_import(p_dataset uuid, p_import uuid, p_count integer, p_columns text[], p_replace boolean)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  dataset public.datasets := private.editable_dataset(p_dataset);
  names text[];
begin
  select * into dataset from public.datasets where id = p_dataset for no key update;
  if p_count is distinct from (select sum(row_count) from public.import_chunks
    where workspace_id = dataset.workspace_id and dataset_id = p_dataset and import_id = p_import)
  then
    raise sqlstate 'PT409' using message = 'Part of the import did not arrive, so nothing was added. Import the file again.';
  end if;

  if p_replace then
    delete from public.dataset_rows where dataset_id = p_dataset;
    dataset.row_count := 0;
  end if;
  perform private.check_room(dataset.row_count, p_count);
  names := case when dataset.row_count = 0 then p_columns
    else dataset.columns || array(select name from unnest(p_columns) name where name <> all (dataset.columns)) end;
  if cardinality(names) > 200 then
    raise sqlstate 'PT413' using message = 'This import would take the dataset over the limit of 200 columns.';
  end if;
  update public.datasets set columns = names where id = p_dataset;

  insert into public.dataset_rows (workspace_id, dataset_id, variable_values)
  select dataset.workspace_id, p_dataset, jsonb_array_elements(chunk.rows)
  from (select rows from public.import_chunks
    where workspace_id = dataset.workspace_id and dataset_id = p_dataset and import_id = p_import order by start) chunk;
  perform public.discard_import(p_dataset, p_import);
end $function$;

CREATE OR REPLACE FUNCTION public.worker_batch(p_worker uuid, p_outcomes jsonb, p_held jsonb, p_take integer, p_lease_seconds integer, p_platform jsonb, p_slow jsonb DEFAULT '[]'::jsonb)
 RETURNS jsonb
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET enable_seqscan TO 'off'
 SET enable_bitmapscan TO 'off'
 SET enable_hashjoin TO 'off'
 SET enable_mergejoin TO 'off'
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
declare
  expires timestamptz;
  claimed uuid[] := '{}';
begin
  perform private.lock_ledger();
  expires := clock_timestamp() + p_lease_seconds * interval '1 second';
  -- Runs before their jobs, the order in which deleting a run locks them.
  perform 1 from public.runs where status = 'in_progress' for no key update;
  perform 1 from public.runs where id = any (array(select distinct run_id from public.leases)) for no key update;

  perform private.hand_in(p_outcomes);
  perform private.renew_and_recover_leases(p_worker, array(select jsonb_array_elements_text(p_held)::uuid), expires);
  perform private.advance_runs(p_platform);
  if p_take > 0 then claimed := private.claim_jobs(p_worker, p_take, expires, p_platform, p_slow); end if;

  return private.describe_work(claimed) || jsonb_build_object(
    'slots', private.assign_slots(p_worker, expires, p_platform),
    'running_runs', (select coalesce(jsonb_agg(id), '[]') from public.runs where status = 'in_progress'),
    'looks', to_jsonb(array_remove(array(
      select private.next_look(r) from public.runs r where status = 'in_progress' and looked_rows is not null), null)),
    'leases', (select coalesce(jsonb_agg(id), '[]') from public.leases where worker_id = p_worker));
end $function$;

REVOKE ALL ON FUNCTION "public"."worker_batch"(uuid, jsonb, jsonb, integer, integer, jsonb, jsonb) FROM "anon";

REVOKE ALL ON FUNCTION "public"."worker_batch"(uuid, jsonb, jsonb, integer, integer, jsonb, jsonb) FROM "authenticated";

REVOKE ALL ON FUNCTION "private"."claim_jobs"(uuid, integer, timestamp with time zone, jsonb, jsonb) FROM PUBLIC;

REVOKE ALL ON FUNCTION "public"."worker_batch"(uuid, jsonb, jsonb, integer, integer, jsonb, jsonb) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."worker_batch"(uuid, jsonb, jsonb, integer, integer, jsonb, jsonb) TO "service_role";

reset check_function_bodies;
