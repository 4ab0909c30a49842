-- Generated from supabase/schemas by `npm run db:migration`.

set check_function_bodies = off;

DROP FUNCTION "private"."claim_jobs"(uuid, integer, timestamp with time zone, jsonb, jsonb);

DROP FUNCTION "private"."describe_work"(uuid[]);

DROP FUNCTION "private"."pair_sums"(uuid, uuid);

DROP FUNCTION "public"."complete_run"(uuid);

DROP FUNCTION "public"."create_run"(jsonb);

DROP FUNCTION "public"."worker_batch"(uuid, jsonb, jsonb, integer, integer, jsonb, jsonb);

CREATE TABLE "public"."run_copies" ("id" uuid NOT NULL, "workspace_id" uuid NOT NULL, "run_id" uuid NOT NULL, "dataset_version" timestamp with time zone NOT NULL, "positions" bigint[] NOT NULL, "source_positions" integer[], "created_at" timestamp with time zone NOT NULL DEFAULT now(), CONSTRAINT "run_copies_pkey" PRIMARY KEY (workspace_id, id), CONSTRAINT "run_copies_workspace_id_run_id_key" UNIQUE (workspace_id, run_id));

ALTER TABLE "public"."run_copies" ENABLE ROW LEVEL SECURITY;

REVOKE ALL ON TABLE "public"."run_copies" FROM "anon";

REVOKE ALL ON TABLE "public"."run_copies" FROM "authenticated";

REVOKE ALL ON TABLE "public"."run_copies" FROM "service_role";

CREATE OR REPLACE FUNCTION private.advance_runs(p_platform jsonb)
 RETURNS uuid[]
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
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
end $function$;

CREATE OR REPLACE FUNCTION private.begin_run_copy(p_copy uuid, p_run public.runs, p_dataset public.datasets)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  insert into public.run_copies (id, workspace_id, run_id, dataset_version, positions, source_positions)
  select p_copy, p_run.workspace_id, p_run.id, p_dataset.updated_at, coalesce(array_agg(position), '{}'),
    array_agg(place) filter (where p_run.early_stop)
  from (
    select position, row_number() over (order by position) - 1 as place from private.published_rows where dataset_id = p_dataset.id
    order by case when p_run.early_stop then md5(p_run.id || ' ' || position) end, position) ordered;
end $function$;

CREATE OR REPLACE FUNCTION private.claim_jobs(p_worker uuid, p_take integer, p_expires timestamp with time zone, p_platform jsonb, p_slow jsonb, p_fast jsonb)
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
      ceil(case when p_slow ? l.connection then 1.125 when p_fast ? l.connection then 6 else 2 end
        * private.free_slots(p_worker, l.connection, l.concurrency))::integer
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

CREATE OR REPLACE FUNCTION private.claim_summaries(p_worker uuid, p_runs uuid[], p_expires timestamp with time zone)
 RETURNS uuid[]
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  free constant uuid[] := array(
    select run from unnest(p_runs) run where not exists (select from public.connection_slots where connection = 'summary:' || run));
begin
  insert into public.connection_slots (worker_id, connection, slots, expires_at)
  select p_worker, 'summary:' || run, 1, p_expires from unnest(free) run;
  return free;
end $function$;

CREATE OR REPLACE FUNCTION private.config_sums(p_workspace uuid, p_run uuid, p_position integer)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
 SET enable_hashjoin TO 'on'
 SET enable_nestloop TO 'off'
 SET jit TO 'off'
 SET work_mem TO '32MB'
AS $function$
  with configs as (
    select * from public.run_configs where workspace_id = p_workspace and run_id = p_run and position = coalesce(p_position, position)
  ), evaluators as (
    select * from public.run_evaluators where workspace_id = p_workspace and run_id = p_run and retired_at is null and type <> 'pairwise'
  ), outputs as materialized (
    select id, config_id, row_id, score, cost, original_cost, reused, latency_ms, input_tokens, output_tokens, stop_reason,
      error is not null as failed
    from public.results where workspace_id = p_workspace and config_id = any (array(select id from configs))
  ), verdicts as materialized (
    -- Scores have no index by configuration, so one configuration's are looked up by result.
    select o.config_id, o.row_id, s.result_id, s.evaluator_id, s.score, s.cost, s.skipped
    from public.scores s join outputs o on o.id = s.result_id
    where p_position is null and s.workspace_id = p_workspace and s.evaluator_id = any (array(select id from evaluators))
    union all
    select o.config_id, o.row_id, s.result_id, s.evaluator_id, s.score, s.cost, s.skipped
    from outputs o, lateral (
      select result_id, evaluator_id, score, cost, skipped from public.scores where workspace_id = p_workspace and result_id = o.id offset 0) s
    where p_position is not null and s.evaluator_id = any (array(select id from evaluators))
  ), shape as (
    -- Grouping by row is a third of the work.
    select not exists (select from public.runs where id = p_run and repeats = 1) as has_repeats
  ), quality as (
    select config_id, avg(score) as mean, count(score) as scored, sum(score * score) as squares
    from (
      select config_id, avg(score) as score from outputs where (select has_repeats from shape) group by config_id, row_id
      union all
      select config_id, score from outputs where not (select has_repeats from shape)) by_row
    group by config_id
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
    select config_id, sum(cost) as cost from verdicts group by config_id
  ), unscored as (
    select config_id, count(distinct result_id) as errors from verdicts where score is null group by config_id
  ), compared as (
    select o.config_id, sum(v.cost) as cost from public.pair_verdicts v join outputs o on o.id = v.first_id
    where v.evaluator_id = any (array(select evaluator_id from private.meetings(p_workspace, p_run))) group by o.config_id
  ), by_evaluator as materialized (
    select config_id, evaluator_id, avg(score) as mean, count(score) as scored, sum(score * score) as squares
    from (
      select config_id, evaluator_id, avg(score) as score from verdicts where not skipped and (select has_repeats from shape)
      group by config_id, evaluator_id, row_id
      union all
      select config_id, evaluator_id, score from verdicts where not skipped and not (select has_repeats from shape)) by_row
    group by config_id, evaluator_id
  )
  select coalesce(jsonb_agg(jsonb_build_object(
    'id', c.id, 'label', c.label, 'provider', c.provider, 'model', c.model,
    'prompt_id', c.prompt_id, 'temperature', c.temperature,
    'mean', quality.mean, 'scored', coalesce(quality.scored, 0), 'squares', coalesce(quality.squares, 0),
    'results', coalesce(calls.results, 0),
    'errors', coalesce(calls.errors, 0) + coalesce(unscored.errors, 0),
    'cut_off', coalesce(calls.cut_off, 0), 'reused', coalesce(calls.reused, 0),
    'avg_cost', calls.avg_cost, 'total_cost', coalesce(c.generation_spent, calls.total_cost), 'avg_latency', calls.avg_latency,
    'p50_latency', calls.latencies[1], 'p95_latency', calls.latencies[2],
    'avg_input_tokens', calls.avg_input_tokens, 'avg_output_tokens', calls.avg_output_tokens,
    'judge_cost', coalesce(c.judging_spent, judging.cost), 'current_judge_cost', coalesce(judging.cost + compared.cost, judging.cost, compared.cost),
    'evaluators', (
      select coalesce(jsonb_agg(jsonb_build_object(
        'id', e.id, 'name', e.name, 'type', e.type,
        'mean', b.mean, 'scored', coalesce(b.scored, 0), 'squares', coalesce(b.squares, 0)) order by e.position), '[]')
      from evaluators e left join by_evaluator b on b.evaluator_id = e.id and b.config_id = c.id)
  ) order by c.position), '[]')
  from configs c
  left join quality on quality.config_id = c.id
  left join calls on calls.config_id = c.id
  left join judging on judging.config_id = c.id
  left join unscored on unscored.config_id = c.id
  left join compared on compared.config_id = c.id
$function$;

CREATE OR REPLACE FUNCTION private.describe_work(p_leases uuid[], OUT jobs json, OUT configs jsonb, OUT evaluators jsonb, OUT models jsonb, OUT connections jsonb)
 RETURNS record
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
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
end $function$;

CREATE OR REPLACE FUNCTION private.expire_run_copies()
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  delete from public.runs where is_search and id = any (array(
    select run_id from public.run_copies where created_at < now() - interval '1 hour' limit 1));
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
  copies as (update public.run_copies set workspace_id = p_to where workspace_id = origin and run_id = any (run_ids)),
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

CREATE OR REPLACE FUNCTION private.pair_sums(p_workspace uuid, p_run uuid, p_from integer, p_until integer)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
 SET enable_hashjoin TO 'on'
 SET enable_nestloop TO 'off'
 SET jit TO 'off'
 SET work_mem TO '32MB'
AS $function$
  with configs as (
    select id, position from public.run_configs where workspace_id = p_workspace and run_id = p_run
  ), cells as (
    select c.position as config, r.position + 1 as place, s.score
    from private.row_scores(p_workspace, array(select id from configs)) s
    join configs c on c.id = s.config_id
    join public.run_rows r on r.run_id = p_run and r.workspace_id = p_workspace and r.id = s.row_id
    where p_from is null
    union all
    -- As row_scores, but by the rows' index.
    select c.position, r.position - p_from + 1, s.score
    from public.run_rows r cross join lateral (
      select config_id, round(avg(score) * 1e12) / 1e12 as score from public.results where row_id = r.id and score is not null group by config_id) s
    join configs c on c.id = s.config_id
    where p_from is not null and r.run_id = p_run and r.workspace_id = p_workspace and r.position >= p_from and r.position < p_until
  ), given as materialized (
    select config, array_agg(place) as places, array_agg(score) as scores, max(place) as last from cells group by config
  ), shape as (
    select max(last) as places, avg((select count(*) from (select distinct unnest(scores)) levels)) ^ 2 * 4 <= max(last) as coarse from given
  ), masks as materialized (
    select config, mask.* from given, lateral (
      select score, rpad(string_agg(lpad('1', gap, '0'), '' order by place), (select places from shape), '0')::varbit as places
      from (
        select *, place - lag(place, 1, 0) over (partition by score order by place) as gap from unnest(places, scores) cell(place, score)) gaps
      group by score) mask
    where (select coarse from shape)
  ), lists as materialized (
    select config, array(
      select score from generate_series(1, (select places from shape)) place left join unnest(places, scores) cell(place, score) using (place)
      order by place) as scores
    from given where not (select coarse from shape)
  ), sums as materialized (
    select a, b, sum(times) as n, sum(difference * times) as sum, sum(difference * difference * times) as squares,
      sum(times) filter (where difference > 0) as wins, sum(times) filter (where difference < 0) as losses
    from (
      select a.config as a, b.config as b, b.score - a.score as difference, bit_count(a.places & b.places)::integer as times
      from masks a join masks b on a.config < b.config offset 0) shared
    group by a, b
    union all
    select a.config, b.config, pair.* from lists a join lists b on a.config < b.config, lateral (
      select count(difference), sum(difference), sum(difference * difference),
        count(*) filter (where difference > 0), count(*) filter (where difference < 0)
      from (select unnest(b.scores) - unnest(a.scores) as difference) each_row) pair
  )
  select coalesce(jsonb_agg(jsonb_build_object(
    'a', a.id, 'b', b.id, 'n', coalesce(s.n, 0), 'sum', coalesce(s.sum, 0), 'squares', coalesce(s.squares, 0),
    'wins', coalesce(s.wins, 0), 'losses', coalesce(s.losses, 0)) order by a.position, b.position), '[]')
  from configs a join configs b on a.position < b.position
  left join sums s on s.a = a.position and s.b = b.position
$function$;

CREATE OR REPLACE FUNCTION private.renew_and_recover_leases(p_worker uuid, p_held uuid[], p_expires timestamp with time zone)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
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
end $function$;

CREATE OR REPLACE FUNCTION private.replan_as_results_grow()
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  bytes constant bigint := pg_relation_size('public.results');
  planned_for constant bigint := coalesce(nullif(current_setting('assay.planned_for', true), '')::bigint, 20000);
begin
  if planned_for < 2000000 and bytes > 2 * planned_for then
    discard plans;
    perform set_config('assay.planned_for', bytes::text, false);
  end if;
end $function$;

CREATE OR REPLACE FUNCTION private.run_version(p_run public.runs)
 RETURNS text
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select md5((to_jsonb(p_run) - '{runner_until,updated_at}'::text[])::text)
$function$;

CREATE OR REPLACE FUNCTION private.summarize_run(p_workspace uuid, p_run uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select jsonb_build_object('pairs', private.pair_sums(p_workspace, p_run, null, null), 'meetings', private.meeting_counts(p_workspace, p_run),
    'configs', private.config_sums(p_workspace, p_run, null))
$function$;

CREATE OR REPLACE FUNCTION public.complete_run(p_run uuid, p_sums jsonb DEFAULT NULL::jsonb, p_version text DEFAULT NULL::text)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  run public.runs;
  sums jsonb;
begin
  if not pg_try_advisory_xact_lock(hashtext('assay.completion'), hashtext(p_run::text)) then return; end if;
  select * into run from public.runs r where id = p_run and private.has_nothing_left(r);
  if not found then return; end if;
  sums := case when p_sums is null then private.summarize_run(run.workspace_id, run.id)
    else p_sums || jsonb_build_object('meetings', private.meeting_counts(run.workspace_id, run.id)) end;
  perform private.lock_ledger();
  update public.runs r set status = 'completed', finished_at = clock_timestamp(), summary = sums
  where id = p_run and private.run_version(r) = coalesce(p_version, private.run_version(run)) and private.has_nothing_left(r);
end $function$;

REVOKE ALL ON FUNCTION "public"."complete_run"(uuid, jsonb, text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."complete_run"(uuid, jsonb, text) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.copy_run_rows(p_copy uuid)
 RETURNS text
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET enable_seqscan TO 'off'
 SET jit TO 'off'
AS $function$
declare
  step_rows constant integer := 400;
  step_bytes constant integer := 1000000;
  copy public.run_copies;
  run public.runs;
  first integer;
  copied integer;
begin
  -- The task, the dataset and the run: the order in which moving or deleting them locks them.
  perform from public.tasks where id = (
    select r.task_id from public.run_copies c join public.runs r on r.id = c.run_id
    where c.workspace_id = any (array(select private.my_workspaces())) and c.id = p_copy limit 1) for key share;
  select * into copy from public.run_copies where workspace_id = any (array(select private.my_workspaces())) and id = p_copy;
  if not found then return 'gone'; end if;
  perform private.require_role(copy.workspace_id, 'editor');
  perform from public.datasets
  where id = (select dataset_id from public.runs where id = copy.run_id) and updated_at = copy.dataset_version for share;
  if not found then delete from public.runs where id = copy.run_id and is_search; end if;
  select * into run from public.runs where id = copy.run_id and is_search for no key update;
  if not found then return 'gone'; end if;

  select coalesce(max(position) + 1, 0) into first from public.run_rows where run_id = run.id and workspace_id = run.workspace_id;
  insert into public.run_rows (workspace_id, run_id, position, source_position, source_row_id, variable_values)
  select run.workspace_id, run.id, first + n - 1, source_position, id, variable_values from (
    select wanted.*, r.*, sum(bytes) over (order by n) - bytes as bytes_before
    from unnest(copy.positions[first + 1 : first + step_rows], copy.source_positions[first + 1 : first + step_rows])
      with ordinality wanted(place, source_position, n),
      lateral (
        select id, variable_values, pg_column_size(variable_values) as bytes
        from private.published_rows where dataset_id = run.dataset_id and position = place offset 0) r) sized
  where bytes_before < step_bytes;
  get diagnostics copied = row_count;
  if first + copied < run.row_count then
    if copied = 0 then raise sqlstate 'PT409' using message = 'The dataset changed while the session was created. Try again.'; end if;
    return 'more';
  end if;

  delete from public.run_copies where workspace_id = run.workspace_id and run_id = run.id;
  update public.runs set is_search = false where id = run.id returning * into run;
  if run.early_stop then perform private.begin_early_stopping(run); end if;
  return 'done';
end $function$;

REVOKE ALL ON FUNCTION "public"."copy_run_rows"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."copy_run_rows"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.create_run(p_run jsonb, p_copy uuid DEFAULT NULL::uuid)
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
end $function$;

REVOKE ALL ON FUNCTION "public"."create_run"(jsonb, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."create_run"(jsonb, uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.expire_old_records()
 RETURNS void
 LANGUAGE sql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
  delete from public.prompt_calls where id = any (array(
    select old.id from public.saved_prompts s, lateral (
      select id from public.prompt_calls
      where workspace_id = s.workspace_id and saved_prompt_id = s.id and created_at < now() - s.retention_days * interval '1 day' offset 0) old
    limit 20000));
  delete from public.activity where id = any (array(
    select id from public.activity where created_at < now() - interval '90 days' limit 20000));
  select private.expire_chunks();
  select private.expire_run_copies();
  select private.sweep_files();
$function$;

CREATE OR REPLACE FUNCTION public.list_tasks(p_limit integer, p_offset integer, p_task uuid DEFAULT NULL::uuid)
 RETURNS json
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
 SET enable_seqscan TO 'off'
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
declare
  workspaces constant uuid[] := private.listed_workspaces(p_task is not null);
  workspace uuid := workspaces[1];
  total integer;
  page uuid[];
begin
  if p_task is null then
    total := (select count(*) from public.tasks where workspace_id = workspace);
    page := array(
      select id from public.tasks where workspace_id = workspace order by updated_at desc, id limit least(p_limit, 1000) offset p_offset);
  else
    select workspace_id into workspace from public.tasks where id = p_task and workspace_id = any (workspaces);
    page := case when found then array[p_task] else '{}' end;
    total := cardinality(page);
  end if;
  return json_build_object('total', total,
    'items', (
      select coalesce(json_agg(item), '[]') from (
        select t.*, o.metrics, o.deployment
        from private.task_overviews(page) o, lateral (select * from public.tasks where id = o.task offset 0) t
        order by t.updated_at desc, t.id) item),
    'variants', (
      select coalesce(json_agg(v), '[]') from unnest(page) task, lateral (
        select id, task_id, position, name, description, notes, status, provider, model, messages, parameters, tools,
          response_format, response_schema, revision, created_by, updated_by, created_at, updated_at,
          case when exists (select from public.variant_versions where workspace_id = v.workspace_id and variant_id = v.id)
            then private.version_of(v) else 1 end as version
        from public.variants v where workspace_id = workspace and task_id = task order by position, created_at) v),
    'evaluators', (
      select coalesce(json_agg(e), '[]') from unnest(page) task, lateral (
        select id, task_id, name, goal, instructions, type, options, expected_column, provider, model, weight, pass_threshold
        from public.evaluators where workspace_id = workspace and task_id = task order by position, created_at) e));
end $function$;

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
    where r.workspace_id = origin and r.task_id = task.id and not r.is_search);
end $function$;

CREATE OR REPLACE FUNCTION public.summary_part(p_run uuid, p_part integer)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  part_rows constant integer := 1500;
  run public.runs;
  configs integer[];
  first integer;
begin
  select * into run from public.runs r where id = p_run and private.has_nothing_left(r);
  if not found then return null; end if;
  configs := array(select position from public.run_configs where workspace_id = run.workspace_id and run_id = run.id order by position);
  first := (p_part - cardinality(configs)) * part_rows;
  return jsonb_build_object('version', private.run_version(run), 'is_last', first >= 0 and first + part_rows >= run.row_count) || case
    when first < 0 then jsonb_build_object('configs', private.config_sums(run.workspace_id, run.id, configs[p_part + 1]))
    else jsonb_build_object('pairs', private.pair_sums(run.workspace_id, run.id, first, first + part_rows)) end;
end $function$;

REVOKE ALL ON FUNCTION "public"."summary_part"(uuid, integer) FROM "anon";

REVOKE ALL ON FUNCTION "public"."summary_part"(uuid, integer) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.worker_batch(p_worker uuid, p_outcomes jsonb, p_held jsonb, p_take integer, p_lease_seconds integer, p_platform jsonb, p_slow jsonb DEFAULT '[]'::jsonb, p_fast jsonb DEFAULT '[]'::jsonb)
 RETURNS json
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET enable_seqscan TO 'off'
 SET enable_bitmapscan TO 'off'
 SET enable_hashjoin TO 'off'
 SET enable_mergejoin TO 'off'
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_generic_plan'
 SET statement_timeout TO '60s'
AS $function$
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
end $function$;

REVOKE ALL ON FUNCTION "public"."worker_batch"(uuid, jsonb, jsonb, integer, integer, jsonb, jsonb, jsonb) FROM "anon";

REVOKE ALL ON FUNCTION "public"."worker_batch"(uuid, jsonb, jsonb, integer, integer, jsonb, jsonb, jsonb) FROM "authenticated";

ALTER TABLE "public"."run_copies" ADD CONSTRAINT "run_copies_workspace_id_run_id_fkey" FOREIGN KEY (workspace_id, run_id) REFERENCES public.runs(workspace_id, id) ON DELETE CASCADE;

CREATE TRIGGER number_when_shown BEFORE UPDATE OF is_search ON public.runs FOR EACH ROW WHEN ((old.is_search AND (NOT new.is_search))) EXECUTE FUNCTION private.number_run();

REVOKE ALL ON FUNCTION "private"."begin_run_copy"(uuid, public.runs, public.datasets) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."claim_jobs"(uuid, integer, timestamp with time zone, jsonb, jsonb, jsonb) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."claim_summaries"(uuid, uuid[], timestamp with time zone) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."config_sums"(uuid, uuid, integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."config_sums"(uuid, uuid, integer) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."describe_work"(uuid[]) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."expire_run_copies"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."pair_sums"(uuid, uuid, integer, integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."pair_sums"(uuid, uuid, integer, integer) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."run_version"(public.runs) FROM PUBLIC;

REVOKE ALL ON FUNCTION "public"."complete_run"(uuid, jsonb, text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."complete_run"(uuid, jsonb, text) TO "service_role";

REVOKE ALL ON FUNCTION "public"."copy_run_rows"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."copy_run_rows"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."create_run"(jsonb, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."create_run"(jsonb, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."summary_part"(uuid, integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."summary_part"(uuid, integer) TO "service_role";

REVOKE ALL ON FUNCTION "public"."worker_batch"(uuid, jsonb, jsonb, integer, integer, jsonb, jsonb, jsonb) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."worker_batch"(uuid, jsonb, jsonb, integer, integer, jsonb, jsonb, jsonb) TO "service_role";

reset check_function_bodies;
