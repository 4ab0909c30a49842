-- Generated from supabase/schemas by `npm run db:migration`.

set check_function_bodies = off;

DROP TRIGGER "protect_row_count" ON "public"."datasets";

DROP FUNCTION "private"."advance_runs"(jsonb);

DROP FUNCTION "private"."describe_variant"(public.variants);

DROP FUNCTION "private"."log_action"(uuid, text);

DROP FUNCTION "private"."month_of"(timestamp with time zone);

DROP FUNCTION "private"."task_metrics"(public.tasks);

DROP FUNCTION "public"."discard_import"(uuid, uuid);

DROP FUNCTION "public"."list_tasks"(integer, integer, uuid);

DROP FUNCTION "public"."task_overview"(uuid);

ALTER TABLE "public"."import_chunks" ADD COLUMN "positions" int8multirange;

ALTER TABLE "public"."import_chunks" ADD COLUMN "keys" text[];

ALTER TABLE "public"."import_chunks" ADD COLUMN "of_copy" boolean NOT NULL DEFAULT false;

ALTER TABLE "public"."import_chunks" ALTER COLUMN "rows" DROP NOT NULL;

CREATE TYPE "private"."score_part" AS ("score" double precision, "weight" double precision, "pass_threshold" double precision, "is_assertion" boolean);

CREATE OR REPLACE FUNCTION private.advance_runs(p_platform jsonb)
 RETURNS uuid[]
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  quickly_summed_calls constant integer := 4000;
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

CREATE OR REPLACE FUNCTION private.chunks_of(p_dataset public.datasets, p_import uuid)
 RETURNS SETOF public.import_chunks
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select * from public.import_chunks
  where workspace_id = p_dataset.workspace_id and dataset_id = p_dataset.id and import_id = p_import order by start
$function$;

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
      where l.id = any (p_leases)
    ), checks as materialized (
      select e.run_id, e.id from (select distinct workspace_id, run_id from work where result_id is null) run
      join public.run_evaluators e on e.workspace_id = run.workspace_id and e.run_id = run.run_id
      where e.retired_at is null and private.scorer_of(e) = '_check'
    ), runs as materialized (
      -- A row may leave out a column named like a path. That is an empty cell, not a path into another column.
      select id, to_jsonb(array(select id from checks where run_id = r.id)) as checks,
        (select coalesce(jsonb_object_agg(name, ''::text), '{}') from unnest(columns) name where name ~ '[.[]') as empty_cells
      from public.runs r where id = any (array(select distinct run_id from work)))
    select jsonb_build_object(
      'jobs', (
        select coalesce(jsonb_agg(jsonb_build_object(
          'lease_id', w.lease_id, 'run_id', w.run_id, 'connection', w.connection, 'provider', w.provider, 'model', w.model,
          'config_id', w.config_id, 'evaluator_id', w.evaluator_id, 'attempt', w.attempts,
          'input_bound', w.input_bound, 'reask_problem', w.reask_problem,
          'workspace_id', w.workspace_id, 'file_load', w.file_load, 'steps', w.progress -> 'steps',
          'values', r.empty_cells || (select variable_values from public.run_rows where id = w.row_id),
          'checks', case when w.result_id is null then r.checks else '[]' end,
          'result', case when w.result_id is not null then (select private.scored_result(o) from public.results o where o.id = w.result_id) end,
          'rival', case when w.rival_id is not null then (
            select private.scored_result(o) || jsonb_build_object('config_id', o.config_id) from public.results o where o.id = w.rival_id) end
        ) order by w.row_position, w.id), '[]') from work w join runs r on r.id = w.run_id),
      'configs', (
        select coalesce(jsonb_object_agg(c.id, jsonb_build_object(
          'messages', p.messages, 'parameters', c.parameters, 'tools', p.tools, 'variable_types', p.variable_types,
          'response_format', p.response_format, 'response_schema', p.response_schema)), '{}')
        from public.run_configs c join public.run_prompts p on p.id = c.prompt_id
        where c.id = any (array(select config_id from work union select o.config_id from work w join public.results o on o.id = w.rival_id))),
      'evaluators', (
        select coalesce(jsonb_object_agg(e.id, to_jsonb(e)), '{}') from public.run_evaluators e
        where e.id = any (array(select evaluator_id from work union select id from checks))),
      'models', (
        select coalesce(jsonb_agg(entry), '[]')
        from (select distinct provider, model from work) w, private.catalogue_entry(w.provider, w.model) entry
        where entry is not null),
      'connections', (
        select coalesce(jsonb_agg(to_jsonb(c)), '[]') from public.provider_connections c
        where c.id = any (array(select distinct connection::uuid from work where connection not like 'platform:%')))));
end $function$;

CREATE OR REPLACE FUNCTION private.drop_chunk(p_chunk public.import_chunks)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
 SET enable_seqscan TO 'off'
 SET jit TO 'off'
AS $function$
begin
  delete from public.dataset_rows
  where dataset_id = p_chunk.dataset_id and position >= lower(p_chunk.positions) and position < upper(p_chunk.positions)
    and position <@ p_chunk.positions;
  delete from public.import_chunks
  where (workspace_id, dataset_id, import_id, start) = (p_chunk.workspace_id, p_chunk.dataset_id, p_chunk.import_id, p_chunk.start);
  delete from public.datasets d where p_chunk.of_copy and id = p_chunk.dataset_id
    and not exists (select from public.import_chunks where workspace_id = d.workspace_id and dataset_id = d.id and of_copy);
end $function$;

CREATE OR REPLACE FUNCTION private.empty_copy(p_original public.datasets)
 RETURNS uuid
 LANGUAGE sql
 SET search_path TO ''
AS $function$
  insert into public.datasets (workspace_id, name, description, columns)
  values (p_original.workspace_id, left(p_original.name, 293) || ' (copy)', p_original.description, p_original.columns)
  returning id
$function$;

CREATE OR REPLACE FUNCTION private.expire_chunks()
 RETURNS void
 LANGUAGE sql
 SET search_path TO ''
AS $function$
  select private.drop_chunk(old) from unnest(array(
    select c from public.datasets d join public.import_chunks c on c.dataset_id = d.id
    where c.rows is null and c.created_at < now() - interval '1 hour' limit 100 for key share of d skip locked for update of c skip locked)) old
$function$;

CREATE OR REPLACE FUNCTION private.has_nothing_left(p_run public.runs)
 RETURNS boolean
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  return p_run.status = 'in_progress' and not p_run.by_row and p_run.looked_rows is null
    and p_run.queued_rows >= least(p_run.row_count, p_run.open_rows)
    and not exists (select from public.jobs where run_id = p_run.id and workspace_id = p_run.workspace_id);
end $function$;

CREATE OR REPLACE FUNCTION private.hidden_positions()
 RETURNS int8multirange
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  return (select coalesce(range_agg(positions), '{}') from public.import_chunks);
end $function$;

CREATE OR REPLACE FUNCTION private.lock_import(p_dataset uuid, p_import uuid)
 RETURNS public.datasets
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  dataset constant public.datasets := private.editable_dataset(p_dataset);
begin
  perform pg_advisory_xact_lock(hashtext('assay.imports'), hashtext(p_import::text));
  return dataset;
end $function$;

CREATE OR REPLACE FUNCTION private.log_action(p_user uuid, p_path text, p_times integer DEFAULT 1)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  insert into public.activity (user_id, path)
  select user_id, left(p_path, 300) from public.accounts, generate_series(1, p_times) where user_id = p_user;
end $function$;

CREATE OR REPLACE FUNCTION private.month_of(p_at timestamp with time zone)
 RETURNS date
 LANGUAGE plpgsql
 IMMUTABLE
 SET search_path TO ''
AS $function$
begin
  return date_trunc('month', p_at at time zone 'utc');
end $function$;

CREATE OR REPLACE FUNCTION private.my_hidden_positions()
 RETURNS int8multirange
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  return (select coalesce(range_agg(positions), '{}') from public.import_chunks where workspace_id = any (array(select private.my_workspaces())));
end $function$;

CREATE OR REPLACE FUNCTION private.my_unfinished_copies()
 RETURNS uuid[]
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  return array(select distinct dataset_id from public.import_chunks where of_copy and workspace_id = any (array(select private.my_workspaces())));
end $function$;

CREATE OR REPLACE FUNCTION private.output_score(p_parts private.score_part[])
 RETURNS double precision
 LANGUAGE plpgsql
 IMMUTABLE STRICT
 SET search_path TO ''
AS $function$
declare
  part private.score_part;
  points double precision := 0;
  weights double precision := 0;
  has_failed boolean := false;
begin
  foreach part in array p_parts loop
    if part.score is null then return null; end if;
    has_failed := has_failed or part.is_assertion and part.score < part.pass_threshold;
    points := points + case when part.is_assertion then 1 else part.score end * part.weight;
    weights := weights + part.weight;
  end loop;
  return case when has_failed then 0 else points / weights end;
end $function$;

CREATE OR REPLACE FUNCTION private.pair_sums(p_workspace uuid, p_run uuid)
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

CREATE OR REPLACE FUNCTION private.protect_row_count()
 RETURNS trigger
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  new.row_count := case when tg_op = 'INSERT' then 0 else old.row_count end;
  return new;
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
      p.size_bytes + case when p.takes_files then (private.row_load(p, r)).row_bytes else r.size_bytes end + 200 as input_bound,
      case when p.takes_files then (private.row_load(p, r)).file_load else 0 end as file_load,
      (c.parameters ->> 'maxTokens')::integer as output_bound,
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
      where row_id = cell.row_id and (config_id = cell.config_id) is true and repeat = cell.repeat
      union all
      select true from public.jobs
      where run_id = p_run.id and workspace_id = p_run.workspace_id and row_position = cell.position
        and config_id = cell.config_id and repeat = cell.repeat
      limit 1) is null
  ), queued as (
    insert into public.jobs (workspace_id, run_id, row_id, row_position, config_id, repeat, provider, model,
      input_bound, output_bound, call_key, file_load)
    select p_run.workspace_id, p_run.id, row_id, position, config_id, repeat, provider, model, input_bound, output_bound, call_key, file_load
    from lacking where earlier_id is null order by position, repeat, config_position
  ), copied as (
    insert into public.results (workspace_id, run_id, row_id, config_id, repeat, output, thinking, context, steps, stop_reason, sent,
      input_tokens, output_tokens, reasoning_tokens, latency_ms, simulated, call_key, reused, cost, original_cost)
    select p_run.workspace_id, p_run.id, l.row_id, l.config_id, l.repeat, e.output, e.thinking, e.context, e.steps, e.stop_reason, e.sent,
      e.input_tokens, e.output_tokens, e.reasoning_tokens, e.latency_ms, e.simulated, e.call_key, true, 0,
      case when e.reused then e.original_cost else e.cost end
    from lacking l join public.results e on e.id = l.earlier_id
    returning 1)
  update public.runs set finished_calls = finished_calls + (select count(*) from copied)
  where id = p_run.id and exists (select from copied);
end $function$;

CREATE OR REPLACE FUNCTION private.queue_rows(p_run public.runs, p_from integer, p_until integer)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
 SET enable_seqscan TO 'off'
 SET enable_bitmapscan TO 'off'
 SET enable_hashjoin TO 'off'
 SET enable_mergejoin TO 'off'
 SET jit TO 'off'
AS $function$
declare
  outputs uuid[];
begin
  perform private.queue_generations(p_run, p_from, p_until);
  select array_agg(o.id) into outputs
  from public.run_rows r,
    lateral (select id from public.results where row_id = r.id offset 0) o
  where r.workspace_id = p_run.workspace_id and r.run_id = p_run.id and r.position >= p_from and r.position < p_until;
  if outputs is not null then perform private.queue_scoring(outputs); end if;
end $function$;

CREATE OR REPLACE FUNCTION private.replan_as_results_grow()
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  bytes constant bigint := pg_relation_size('public.results');
begin
  if bytes > 2 * coalesce(nullif(current_setting('assay.planned_for', true), '')::bigint, 20000) then
    discard plans;
    perform set_config('assay.planned_for', bytes::text, false);
  end if;
end $function$;

CREATE OR REPLACE FUNCTION private.score_in(p_outcome jsonb)
 RETURNS double precision
 LANGUAGE plpgsql
 IMMUTABLE STRICT
 SET search_path TO ''
AS $function$
begin
  return round((p_outcome ->> 'score')::numeric, 20);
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
      from private.published_rows where dataset_id = p_dataset group by 1) inputs) shuffled
$function$;

CREATE OR REPLACE FUNCTION private.store_results(p_handed private.handed_job[])
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  unfinished uuid[];
begin
  with given as materialized (
    select gen_random_uuid() as id, (h.job).workspace_id, (h.job).run_id, (h.job).row_id, (h.job).config_id, (h.job).repeat, (h.job).call_key,
      h.outcome, h.cost, h.simulated
    from unnest(p_handed) h where h.kind in ('finished', 'failed') and (h.job).result_id is null
  ), evaluators as materialized (
    select e.run_id, e.id, e.id::text as key, e.type, e.weight, e.pass_threshold, private.is_assertion(e) as is_assertion
    from (select distinct workspace_id, run_id from given) run
    join public.run_evaluators e on e.workspace_id = run.workspace_id and e.run_id = run.run_id and e.retired_at is null
  ), inserted as (
    insert into public.results (id, workspace_id, run_id, row_id, config_id, repeat, output, error, stop_reason, sent,
      input_tokens, output_tokens, reasoning_tokens, cost, latency_ms, simulated, call_key, thinking, context, steps, score)
    select h.id, h.workspace_id, h.run_id, h.row_id, h.config_id, h.repeat,
      h.outcome ->> 'output', h.outcome ->> 'error', h.outcome ->> 'stop_reason', h.outcome -> 'sent',
      (h.outcome #>> '{usage,input}')::integer, (h.outcome #>> '{usage,output}')::integer,
      (h.outcome #>> '{usage,reasoning}')::integer,
      coalesce((h.outcome ->> 'total_cost')::numeric, h.cost, (h.outcome ->> 'reported_cost')::numeric),
      (h.outcome ->> 'latency_ms')::integer, h.simulated, h.call_key, h.outcome ->> 'thinking', h.outcome ->> 'context',
      h.outcome -> 'steps', (
        select private.output_score(array_agg(
          (private.score_in(h.outcome -> 'checks' -> e.key), e.weight, e.pass_threshold, e.is_assertion)::private.score_part))
        from evaluators e where e.run_id = h.run_id and e.type <> 'pairwise')
    from given h
  ), wanted as materialized (
    select h.workspace_id, h.run_id, h.id, e.id as evaluator_id, h.outcome -> 'checks' -> e.key as verdict
    from given h join evaluators e using (run_id)
  ), checked as (
    insert into public.scores (workspace_id, run_id, result_id, evaluator_id, score, reason, expected_label, given_label, fields)
    select workspace_id, run_id, id, evaluator_id, private.score_in(verdict), verdict ->> 'reason',
      verdict #>> '{labels,expected}', verdict #>> '{labels,given}', verdict -> 'fields'
    from wanted where verdict is not null)
  select array_agg(distinct id) into unfinished from wanted where verdict is null;
  if unfinished is not null then perform private.queue_scoring(unfinished); end if;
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
      expected_label, given_label, call_key, skipped, fields)
    select (h.job).workspace_id, (h.job).run_id, (h.job).result_id, (h.job).evaluator_id,
      private.score_in(h.outcome), h.outcome ->> 'reason', h.outcome ->> 'error',
      coalesce(h.cost + (h.job).reask_cost, h.cost, (h.job).reask_cost), (h.outcome ->> 'latency_ms')::integer, h.simulated,
      h.outcome #>> '{labels,expected}', h.outcome #>> '{labels,given}', (h.job).call_key, h.outcome ? 'skipped',
      h.outcome -> 'fields'
    from unnest(p_handed) h where h.kind in ('finished', 'failed') and (h.job).result_id is not null and (h.job).rival_id is null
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
 SET work_mem TO '32MB'
AS $function$
  with configs as (
    select * from public.run_configs where workspace_id = p_workspace and run_id = p_run
  ), evaluators as (
    select * from public.run_evaluators where workspace_id = p_workspace and run_id = p_run and retired_at is null and type <> 'pairwise'
  ), outputs as materialized (
    select id, config_id, row_id, score, cost, original_cost, reused, latency_ms, input_tokens, output_tokens, stop_reason,
      error is not null as failed
    from public.results where workspace_id = p_workspace and config_id = any (array(select id from configs))
  ), verdicts as materialized (
    select o.config_id, o.row_id, s.result_id, s.evaluator_id, s.score, s.cost, s.skipped
    from public.scores s join outputs o on o.id = s.result_id
    where s.workspace_id = p_workspace and s.evaluator_id = any (array(select id from evaluators))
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
  select jsonb_build_object('pairs', private.pair_sums(p_workspace, p_run), 'meetings', private.meeting_counts(p_workspace, p_run),
    'configs', coalesce(jsonb_agg(jsonb_build_object(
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
  ) order by c.position), '[]'))
  from configs c
  left join quality on quality.config_id = c.id
  left join calls on calls.config_id = c.id
  left join judging on judging.config_id = c.id
  left join unscored on unscored.config_id = c.id
  left join compared on compared.config_id = c.id
$function$;

CREATE OR REPLACE FUNCTION private.task_overviews(p_tasks uuid[])
 RETURNS TABLE(task uuid, metrics json, deployment json)
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
 SET enable_seqscan TO 'off'
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
begin
  return query
  select t.id,
    json_build_object(
      'totalVariants', variants.total, 'activeVariants', variants.active,
      'totalUsage', coalesce(runs.outputs, 0), 'averageSuccessRate', runs.mean, 'totalCost', coalesce(runs.spent, 0),
      'lastActivity', greatest(t.updated_at, runs.updated_at),
      'performanceTrend', case when change > 0.05 then 'improving' when change < -0.05 then 'declining' else 'stable' end),
    case when d.id is not null then (
      select json_build_object('variantId', v.id, 'version', d.version, 'changed', d.prompt <> private.current_prompt(v))
      from public.variants v where v.id = d.variant_id) end
  from public.tasks t left join public.variant_versions d on d.id = t.deployed_version_id,
    lateral (
      select count(*) as total, count(*) filter (where status = 'active' or id = d.variant_id) as active
      from public.variants where workspace_id = t.workspace_id and task_id = t.id) variants,
    lateral (
      select sum(c.outputs) as outputs, sum(c.points) / nullif(sum(c.scored), 0) as mean, sum(r.spent) filter (where not r.simulated) as spent,
        max(r.updated_at) as updated_at, array_agg(c.best order by r.created_at desc) filter (where c.best is not null) as latest
      from public.runs r, lateral (
        select sum(results) as outputs, sum(scored) filter (where not r.simulated) as scored,
          sum(mean * scored) filter (where not r.simulated) as points, max(mean) filter (where not r.simulated) as best
        from jsonb_to_recordset(r.summary -> 'configs') as config(results integer, scored integer, mean double precision)) c
      where r.workspace_id = t.workspace_id and r.task_id = t.id and not r.is_search) runs,
    lateral (select runs.latest[1] - runs.latest[2] as change) trend
  where t.id = any (p_tasks);
end $function$;

CREATE OR REPLACE FUNCTION private.top_up_queue(p_run public.runs, p_steps integer)
 RETURNS public.runs
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  next_row integer;
begin
  for step in 1..p_steps loop
    exit when p_run.by_row or p_run.queued_rows >= least(p_run.row_count, p_run.open_rows) or exists (
      select 1 from public.jobs where run_id = p_run.id and workspace_id = p_run.workspace_id offset 700);
    select least(p_run.row_count, p_run.open_rows, p_run.queued_rows + 1 + 200 / (count(*) * p_run.repeats)) into next_row
    from public.run_configs where workspace_id = p_run.workspace_id and run_id = p_run.id;
    perform private.queue_rows(p_run, p_run.queued_rows, next_row);
    update public.runs set queued_rows = next_row where id = p_run.id returning * into p_run;
    exit when exists (select from public.jobs where run_id = p_run.id and not leased offset 199);
  end loop;
  return p_run;
end $function$;

CREATE OR REPLACE FUNCTION private.track_deleted_rows()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  hidden constant int8multirange := private.hidden_positions();
begin
  update public.datasets d set row_count = d.row_count - change.row_count
  from (select dataset_id, count(*) as row_count from deleted where not position <@ hidden group by dataset_id) change
  where d.id = change.dataset_id;
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.track_written_rows()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  hidden constant int8multirange := private.hidden_positions();
begin
  update public.datasets d set
    row_count = d.row_count + case when tg_op = 'INSERT' then change.row_count else 0 end,
    columns = d.columns || array(
      select distinct key from written, jsonb_object_keys(written.variable_values) key
      where written.dataset_id = d.id and not position <@ hidden and key <> all (d.columns) order by key)
  from (select dataset_id, count(*) as row_count from written where not position <@ hidden group by dataset_id) change
  where d.id = change.dataset_id;
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.update_result_scores(p_results uuid[])
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  update public.results o set score = (
    select private.output_score(array_agg((s.score, e.weight, e.pass_threshold, private.is_assertion(e))::private.score_part))
    from public.run_evaluators e
    left join public.scores s on s.workspace_id = o.workspace_id and s.result_id = o.id and (s.evaluator_id = e.id) is true
    where e.workspace_id = o.workspace_id and e.run_id = o.run_id and e.retired_at is null and e.type <> 'pairwise')
  where o.id = any (p_results);
end $function$;

CREATE OR REPLACE FUNCTION private.use_token(p_hash text, p_rate integer, p_scope text, p_path text, p_count integer DEFAULT 1)
 RETURNS public.api_tokens
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  token public.api_tokens;
begin
  update public.api_tokens set
    last_used_at = now(),
    window_requests = case when window_ends_at > now() then window_requests + p_count else p_count end,
    window_ends_at = case when window_ends_at > now() then window_ends_at else now() + interval '1 minute' end
  where token_hash = p_hash returning * into token;
  if not found then
    raise sqlstate 'PT401' using message = 'The token is not valid.';
  elsif token.scope not in ('full', p_scope) then
    raise sqlstate 'PT403' using message = 'This token can only run saved prompts.';
  elsif token.window_requests > p_rate then
    raise sqlstate 'PT429' using message = format('This token is over its limit of %s requests a minute.', p_rate),
      detail = least(60, ceil(extract(epoch from token.window_ends_at - now())))::integer;
  end if;
  perform private.log_action(token.user_id, p_path, p_count);
  return token;
end $function$;

CREATE OR REPLACE FUNCTION private.version_of(variant public.variants)
 RETURNS integer
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  return (
    select coalesce(max(version) filter (where prompt = (select private.current_prompt(variant))), max(version) + 1, 1)
    from public.variant_versions where workspace_id = variant.workspace_id and variant_id = variant.id);
end $function$;

CREATE OR REPLACE FUNCTION private.write_chunk(p_chunk public.import_chunks, p_generated boolean[] DEFAULT '{}'::boolean[])
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  counter constant regclass := pg_get_serial_sequence('public.dataset_rows', 'position');
  places constant bigint[] := array(select nextval(counter) from generate_series(1, p_chunk.row_count));
begin
  insert into public.import_chunks (workspace_id, dataset_id, import_id, start, row_count, of_copy, positions, keys)
  values (p_chunk.workspace_id, p_chunk.dataset_id, p_chunk.import_id, p_chunk.start, p_chunk.row_count, p_chunk.of_copy,
    (select range_agg(int8range(place, place + 1)) from unnest(places) place),
    array(select distinct jsonb_object_keys(value) from jsonb_array_elements(p_chunk.rows) where jsonb_typeof(value) = 'object'))
  on conflict (workspace_id, dataset_id, import_id, start) do update set rows = null, positions = excluded.positions, keys = excluded.keys;
  insert into public.dataset_rows (workspace_id, dataset_id, position, variable_values, generated) overriding system value
  select p_chunk.workspace_id, p_chunk.dataset_id, place, variable_values, coalesce(generated, false)
  from rows from (unnest(places), jsonb_array_elements(p_chunk.rows), unnest(p_generated)) given(place, variable_values, generated);
end $function$;

CREATE OR REPLACE FUNCTION private.written_rows(p_dataset public.datasets, p_import uuid)
 RETURNS integer
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  return coalesce((
    select start + row_count from public.import_chunks
    where workspace_id = p_dataset.workspace_id and dataset_id = p_dataset.id and import_id = p_import and rows is null
    order by start desc limit 1), 0);
end $function$;

CREATE OR REPLACE FUNCTION public.complete_run(p_run uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  -- A command that runs the user's own code changes these as it waits.
  heartbeat constant text[] := '{runner_until,updated_at}';
  run public.runs;
  sums jsonb;
begin
  if not pg_try_advisory_xact_lock(hashtext('assay.completion'), hashtext(p_run::text)) then return; end if;
  select * into run from public.runs r where id = p_run and private.has_nothing_left(r);
  if not found then return; end if;
  sums := private.summarize_run(run.workspace_id, run.id);
  perform private.lock_ledger();
  update public.runs r set status = 'completed', finished_at = clock_timestamp(), summary = sums
  where id = p_run and to_jsonb(r) - heartbeat = to_jsonb(run) - heartbeat and private.has_nothing_left(r);
end $function$;

REVOKE ALL ON FUNCTION "public"."complete_run"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."complete_run"(uuid) FROM "authenticated";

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
    select id, position, variable_values from private.published_rows where dataset_id = dataset.id
    union all
    select null, n - 1, jsonb_object(dataset.columns, array(select jsonb_array_elements_text(cells)))
    from jsonb_array_elements(p_run #> '{table,rows}') with ordinality given(cells, n)) sample;
  if run.early_stop then perform private.begin_early_stopping(run); end if;
  return run.id;
end $function$;

CREATE OR REPLACE FUNCTION public.dataset_page(p_dataset uuid, p_limit integer, p_offset integer, p_search text DEFAULT ''::text)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
 SET enable_sort TO 'off'
 SET jit TO 'off'
AS $function$
declare
  total integer := (private.my_dataset(p_dataset)).row_count;
  page_size constant integer := least(p_limit, 1000);
  needle constant text := lower(p_search);
  positions bigint[];
  numbers bigint[];
begin
  if needle <> '' then
    select count(*), array_agg(position), array_agg(number) into total, positions, numbers
    from (select position, variable_values, row_number() over (order by position) as number
      from private.published_rows where dataset_id = p_dataset) numbered
    where exists (select from jsonb_each_text(variable_values) cell where strpos(lower(cell.value), needle) > 0);
    positions := positions[p_offset + 1:p_offset + page_size];
    numbers := numbers[p_offset + 1:p_offset + page_size];
  elsif p_offset <= total / 2 then
    positions := array(select position from private.published_rows where dataset_id = p_dataset
      order by position offset p_offset limit page_size);
  else
    -- From the end, so that the last page, where new samples are, costs as little as the first.
    positions := array(select position from (
      select position from private.published_rows where dataset_id = p_dataset order by position desc
      offset greatest(total - p_offset - page_size, 0) limit greatest(least(page_size, total - p_offset), 0)) page
      order by position);
  end if;

  return jsonb_build_object('total', total, 'items', to_jsonb(array(
    select (select to_jsonb(r) - '{workspace_id,position}'::text[] from public.dataset_rows r
        where r.dataset_id = p_dataset and r.position = page.position order by r.position limit 1)
      || jsonb_build_object('number', coalesce(numbers[page.place], p_offset + page.place))
    from unnest(positions) with ordinality page (position, place))));
end $function$;

CREATE OR REPLACE FUNCTION public.dataset_rows_after(p_dataset uuid, p_after bigint)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
 SET enable_sort TO 'off'
 SET jit TO 'off'
AS $function$
declare
  sample record;
  page jsonb[] := '{}';
  bytes bigint := 0;
  last_position bigint := p_after;
begin
  perform private.my_dataset(p_dataset);
  for sample in select position, variable_values from private.published_rows
    where dataset_id = p_dataset and position > p_after order by position limit 5000
  loop
    page := page || sample.variable_values;
    last_position := sample.position;
    bytes := bytes + octet_length(sample.variable_values::text);
    exit when bytes > 4194304;
  end loop;
  return jsonb_build_object('rows', to_jsonb(page), 'last', last_position);
end $function$;

CREATE OR REPLACE FUNCTION public.discard_import(p_dataset uuid, p_import uuid, p_most integer DEFAULT NULL::integer)
 RETURNS boolean
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  dataset constant public.datasets := private.lock_import(p_dataset, p_import);
begin
  perform from public.datasets where id = p_dataset for key share;
  perform private.drop_chunk(chunk) from unnest(array(
    select c from public.import_chunks c
    where workspace_id = dataset.workspace_id and dataset_id = p_dataset and import_id = p_import limit p_most for update)) chunk;
  return exists (select from private.chunks_of(dataset, p_import));
end $function$;

REVOKE ALL ON FUNCTION "public"."discard_import"(uuid, uuid, integer) FROM "anon";

REVOKE ALL ON FUNCTION "public"."discard_import"(uuid, uuid, integer) FROM "service_role";

CREATE OR REPLACE FUNCTION public.duplicate_dataset(p_dataset uuid)
 RETURNS uuid
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  copy_id constant uuid := private.empty_copy(private.editable_dataset(p_dataset));
begin
  insert into public.dataset_rows (workspace_id, dataset_id, variable_values, generated)
  select workspace_id, copy_id, variable_values, generated from private.published_rows
  where dataset_id = p_dataset order by position;
  return copy_id;
end $function$;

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
  select private.sweep_files();
$function$;

CREATE OR REPLACE FUNCTION public.first_cells(p_columns text[], p_limit integer, p_dataset uuid DEFAULT NULL::uuid, p_run uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
 SET enable_sort TO 'off'
 SET jit TO 'off'
AS $function$
declare
  workspace constant uuid := case when p_run is null then (private.my_dataset(p_dataset)).workspace_id else (private.my_run(p_run)).workspace_id end;
  whole jsonb;
  cells jsonb;
  page jsonb[] := '{}';
  bytes bigint := 0;
begin
  for whole in
    (select variable_values from public.run_rows where run_id = p_run and workspace_id = workspace order by position limit least(p_limit, 2000))
    union all
    (select variable_values from private.published_rows where dataset_id = p_dataset and p_run is null order by position limit least(p_limit, 2000))
  loop
    select coalesce(jsonb_object_agg(key, value), '{}') into cells from jsonb_each(whole) where normalize(key) = any (p_columns);
    page := page || cells;
    bytes := bytes + octet_length(cells::text);
    exit when bytes > 4194304;
  end loop;
  return to_jsonb(page);
end $function$;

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
  total integer;
  page uuid[];
begin
  if p_task is null then
    total := (select count(*) from public.tasks where workspace_id = workspaces[1]);
    page := array(
      select id from public.tasks where workspace_id = workspaces[1] order by updated_at desc, id limit least(p_limit, 1000) offset p_offset);
  else
    page := array(select id from public.tasks where id = p_task and workspace_id = any (workspaces));
    total := cardinality(page);
  end if;
  return json_build_object('total', total, 'items', to_json(array(
    select to_json(item) from (
      select t.*, o.metrics, o.deployment,
        array(
          select to_json(described) from (
            select v.*, case when exists (select from public.variant_versions where workspace_id = v.workspace_id and variant_id = v.id)
              then private.version_of(v) else 1 end as version
            from public.variants v where v.workspace_id = t.workspace_id and v.task_id = t.id) described
          order by described.position, described.created_at) as variants,
        array(
          select to_json(e) from public.evaluators e where e.workspace_id = t.workspace_id and e.task_id = t.id
          order by e.position, e.created_at) as evaluators
      from private.task_overviews(page) o, lateral (select * from public.tasks where id = o.task offset 0) t) item
    order by item.updated_at desc, item.id)));
end $function$;

REVOKE ALL ON FUNCTION "public"."list_tasks"(integer, integer, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."list_tasks"(integer, integer, uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.publish_import(p_dataset uuid, p_import uuid, p_count integer, p_columns text[], p_replace boolean)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  dataset public.datasets := private.lock_import(p_dataset, p_import);
  names text[];
  staged int8multirange;
begin
  select * into dataset from public.datasets where id = p_dataset for no key update;
  -- So that none expires once it has been counted.
  perform from public.import_chunks where workspace_id = dataset.workspace_id and dataset_id = p_dataset and import_id = p_import for key share;
  if coalesce(p_count <> (select sum(row_count) from private.chunks_of(dataset, p_import)), true) then
    raise sqlstate 'PT409' using message = 'Part of the import did not arrive, so nothing was added. Import the file again.';
  end if;
  perform private.write_chunk(chunk) from private.chunks_of(dataset, p_import) chunk where rows is not null;

  if p_replace then
    delete from private.published_rows where dataset_id = p_dataset;
    dataset.row_count := 0;
  end if;
  perform private.check_room(dataset.row_count, p_count);
  names := case when dataset.row_count = 0 then p_columns
    else dataset.columns || array(select name from unnest(p_columns) name where name <> all (dataset.columns)) end;
  names := names || array(
    select distinct key from private.chunks_of(dataset, p_import), unnest(keys) key where key <> all (names) order by key);
  if cardinality(names) > 200 then
    raise sqlstate 'PT413' using message = 'This import would take the dataset over the limit of 200 columns.';
  end if;

  select range_agg(positions) into staged from private.chunks_of(dataset, p_import);
  if exists (select from private.published_rows where dataset_id = p_dataset and position > lower(staged)) then
    -- Others have added rows meanwhile. The import goes behind them, in one piece, and its trigger counts it.
    update public.datasets set columns = names where id = p_dataset;
    with moved as (delete from public.dataset_rows where dataset_id = p_dataset and position <@ staged returning *)
    insert into public.dataset_rows (workspace_id, dataset_id, variable_values, generated)
    select workspace_id, dataset_id, variable_values, generated from moved order by position;
  else
    update public.datasets set columns = names, row_count = row_count + p_count where id = p_dataset;
  end if;
  delete from public.import_chunks where workspace_id = dataset.workspace_id and dataset_id = p_dataset and import_id = p_import;
end $function$;

CREATE OR REPLACE FUNCTION public.run_summary(p_run uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
begin
  return (
    select coalesce(summary, private.summarize_run(workspace_id, id))
      || jsonb_build_object('rows', row_count, 'repeats', repeats, 'goal', (
        select jsonb_build_object('baseline', c.id, 'margin', r.margin) from public.run_configs c
        where c.workspace_id = r.workspace_id and c.run_id = r.id and c.position = r.baseline_position))
      || case when early_stop then jsonb_build_object('early_stop', private.stopping_record(r)) else '{}' end
      || case when exists (select from public.grades where run_id = r.id) then jsonb_build_object('graded', private.graded_rows(r)) else '{}' end
      || case when exists (select from public.pair_grades where run_id = r.id)
        then jsonb_build_object('graded_pairs', private.pair_grade_counts(r)) else '{}' end
    from public.runs r where id = p_run);
end $function$;

CREATE OR REPLACE FUNCTION public.save_variant(p_task uuid, p_changes jsonb, p_variant uuid DEFAULT NULL::uuid, p_revision integer DEFAULT NULL::integer)
 RETURNS jsonb
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  asked constant integer := p_changes ->> 'position';
  variant public.variants;
  workspace uuid;
begin
  -- The variant is locked before its task, as an autosave does it.
  select * into variant from public.variants where id = p_variant and task_id = p_task for no key update;
  if not found then
    if p_revision is not null then raise sqlstate 'PT404' using message = 'Variant not found'; end if;
    select workspace_id into workspace from public.tasks where id = p_task for no key update;
    if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
    insert into public.variants (id, workspace_id, task_id, position, name, provider, model)
    select coalesce(p_variant, gen_random_uuid()), workspace, p_task, place, private.variant_title(place),
      p_changes ->> 'provider', p_changes ->> 'model'
    from (
      select coalesce(asked, max(position) + 1, 0) as place
      from public.variants where workspace_id = workspace and task_id = p_task) next
    returning * into variant;
    -- It has its place now, which is another if the one that it asked for was taken.
    p_changes := p_changes - 'position';
    if p_changes ->> 'name' = private.variant_title(asked) then p_changes := p_changes - 'name'; end if;
  elsif variant.revision <> p_revision then
    raise sqlstate 'PT409' using message = format(
      'The prompt was changed %s in the meantime.', private.changed_by(variant.workspace_id, variant.updated_by));
  end if;

  update public.variants v set
    (position, name, description, notes, status, provider, model, messages, parameters, tools, response_format, response_schema) = (
      select position, name, description, notes, status, provider, model, messages, parameters, tools, response_format, response_schema
      from jsonb_populate_record(v, p_changes))
  where v.id = variant.id returning * into variant;
  perform private.snapshot_variant(variant.id);
  return to_jsonb(variant) || jsonb_build_object('version', private.version_of(variant));
end $function$;

CREATE OR REPLACE FUNCTION public.stage_copy(p_dataset uuid, p_copy uuid DEFAULT NULL::uuid, p_start integer DEFAULT 0, p_after bigint DEFAULT 0)
 RETURNS jsonb
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET enable_sort TO 'off'
 SET jit TO 'off'
AS $function$
declare
  original constant public.datasets := private.editable_dataset(p_dataset);
  copy public.datasets;
  sample record;
  page jsonb[] := '{}';
  generated boolean[] := '{}';
  bytes bigint := 0;
begin
  for sample in select * from private.published_rows where dataset_id = p_dataset and position > p_after order by position limit 200 loop
    page := page || sample.variable_values;
    generated := generated || sample.generated;
    p_after := sample.position;
    bytes := bytes + octet_length(sample.variable_values::text);
    exit when bytes > 400000;
  end loop;
  if cardinality(page) > 0 then
    if p_copy is null then p_copy := private.empty_copy(original); p_start := 0;
    elsif not exists (
      select from public.import_chunks where (workspace_id, dataset_id, import_id, start) = (original.workspace_id, p_copy, p_copy, 0) and of_copy)
    then raise sqlstate 'PT404' using message = 'Copy not found';
    end if;
    copy := private.lock_import(p_copy, p_copy);
    if p_start is distinct from private.written_rows(copy, p_copy) then
      raise sqlstate 'PT409' using message = 'Part of the copy is missing. Try again.';
    end if;
    perform private.check_room(p_start, cardinality(page));
    perform private.write_chunk((copy.workspace_id, p_copy, p_copy, p_start, cardinality(page), to_jsonb(page), now(), null, null, true), generated);
  end if;
  return jsonb_build_object('copy', p_copy, 'count', p_start + cardinality(page), 'last', p_after);
end $function$;

REVOKE ALL ON FUNCTION "public"."stage_copy"(uuid, uuid, integer, bigint) FROM "anon";

REVOKE ALL ON FUNCTION "public"."stage_copy"(uuid, uuid, integer, bigint) FROM "service_role";

CREATE OR REPLACE FUNCTION public.stage_import(p_dataset uuid, p_import uuid, p_start integer, p_rows jsonb)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  dataset constant public.datasets := private.lock_import(p_dataset, p_import);
  chunk public.import_chunks;
begin
  if jsonb_typeof(p_rows) is distinct from 'array' or p_start < 0 or octet_length(p_rows::text) > 8388608 then
    raise sqlstate 'PT400' using message = 'A chunk of an import is a list of rows, of at most 8 MB.';
  end if;
  perform private.check_room(p_start, jsonb_array_length(p_rows));
  -- Abandoned chunks that were never written. The others are for expire_chunks.
  delete from public.import_chunks where rows is not null and created_at < now() - interval '1 hour';
  chunk := (dataset.workspace_id, p_dataset, p_import, p_start, jsonb_array_length(p_rows), p_rows, now(), null, null, false);
  if p_start = private.written_rows(dataset, p_import) then
    perform private.write_chunk(chunk);
  else
    insert into public.import_chunks select (chunk).* on conflict do nothing;
  end if;
end $function$;

CREATE OR REPLACE FUNCTION public.task_overview(p_task uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select to_jsonb(o) - 'task' from private.task_overviews(array(
    select id from public.tasks where id = p_task and workspace_id = any (array(select private.my_workspaces())))) o
$function$;

REVOKE ALL ON FUNCTION "public"."task_overview"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."task_overview"(uuid) FROM "service_role";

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
 SET statement_timeout TO '60s'
AS $function$
declare
  expires timestamptz;
  to_complete uuid[];
  claimed uuid[] := '{}';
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
  if p_take > 0 then claimed := private.claim_jobs(p_worker, p_take, expires, p_platform, p_slow); end if;

  return private.describe_work(claimed) || jsonb_build_object(
    'slots', private.assign_slots(p_worker, expires, p_platform),
    'to_complete', to_complete,
    'running_runs', (select coalesce(jsonb_agg(id), '[]') from public.runs where status = 'in_progress'),
    'looks', to_jsonb(array_remove(array(
      select private.next_look(r) from public.runs r where status = 'in_progress' and looked_rows is not null), null)),
    'leases', (select coalesce(jsonb_agg(id), '[]') from public.leases where worker_id = p_worker));
end $function$;

CREATE VIEW "private"."published_rows" WITH (security_invoker=true) AS  SELECT dataset_rows.id,
    dataset_rows.workspace_id,
    dataset_rows.dataset_id,
    dataset_rows."position",
    dataset_rows.variable_values,
    dataset_rows.generated,
    dataset_rows.created_at,
    dataset_rows.updated_at
   FROM public.dataset_rows
  WHERE (NOT (dataset_rows."position" <@ ( SELECT private.hidden_positions() AS hidden_positions)));;

CREATE TRIGGER protect_row_count BEFORE INSERT OR UPDATE ON public.datasets FOR EACH ROW WHEN ((CURRENT_USER = ANY (ARRAY['authenticated'::name, 'service_role'::name]))) EXECUTE FUNCTION private.protect_row_count();

CREATE POLICY "published only" ON "public"."dataset_rows" AS RESTRICTIVE FOR ALL TO "authenticated" USING ((NOT ("position" <@ ( SELECT private.my_hidden_positions() AS my_hidden_positions))));

CREATE POLICY "finished only" ON "public"."datasets" AS RESTRICTIVE FOR ALL TO "authenticated" USING ((id <> ALL (( SELECT private.my_unfinished_copies() AS my_unfinished_copies)::uuid[])));

REVOKE ALL ON FUNCTION "private"."advance_runs"(jsonb) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."chunks_of"(public.datasets, uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."drop_chunk"(public.import_chunks) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."empty_copy"(public.datasets) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."expire_chunks"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."has_nothing_left"(public.runs) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."hidden_positions"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."lock_import"(uuid, uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."log_action"(uuid, text, integer) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."month_of"(timestamp with time zone) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."my_hidden_positions"() FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."my_hidden_positions"() TO "authenticated";

REVOKE ALL ON FUNCTION "private"."my_unfinished_copies"() FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."my_unfinished_copies"() TO "authenticated";

REVOKE ALL ON FUNCTION "private"."output_score"(private.score_part[]) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."replan_as_results_grow"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."score_in"(jsonb) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."task_overviews"(uuid[]) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."version_of"(public.variants) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."version_of"(public.variants) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."write_chunk"(public.import_chunks, boolean[]) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."written_rows"(public.datasets, uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "public"."complete_run"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."complete_run"(uuid) TO "service_role";

REVOKE ALL ON FUNCTION "public"."discard_import"(uuid, uuid, integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."discard_import"(uuid, uuid, integer) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."list_tasks"(integer, integer, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."list_tasks"(integer, integer, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."stage_copy"(uuid, uuid, integer, bigint) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."stage_copy"(uuid, uuid, integer, bigint) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."task_overview"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."task_overview"(uuid) TO "authenticated";

reset check_function_bodies;
