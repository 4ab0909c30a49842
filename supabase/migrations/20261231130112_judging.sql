-- Generated from supabase/schemas by `npm run db:migration`.

set check_function_bodies = off;

ALTER TABLE "public"."run_evaluators" DROP CONSTRAINT "only_a_judge_has_a_model";

DROP FUNCTION "public"."outputs_to_grade"(uuid, uuid[]);

DROP FUNCTION "public"."set_grade"(uuid, uuid, boolean);

CREATE TABLE "public"."pair_grades" ("workspace_id" uuid NOT NULL, "run_id" uuid NOT NULL, "kpi" text NOT NULL, "low_id" uuid NOT NULL, "high_id" uuid NOT NULL, "winner_id" uuid, "created_at" timestamp with time zone NOT NULL DEFAULT now(), CONSTRAINT "pair_grades_check" CHECK (((low_id < high_id) AND ((winner_id = low_id) OR (winner_id = high_id)))), "graded_by" uuid NOT NULL DEFAULT auth.uid(), CONSTRAINT "pair_grades_pkey" PRIMARY KEY (workspace_id, low_id, high_id, kpi, graded_by));

ALTER TABLE "public"."pair_grades" ENABLE ROW LEVEL SECURITY;

REVOKE ALL ON TABLE "public"."pair_grades" FROM "anon";

REVOKE ALL ON TABLE "public"."pair_grades" FROM "service_role";

CREATE TABLE "public"."pair_verdicts" ("workspace_id" uuid NOT NULL, "run_id" uuid NOT NULL, "evaluator_id" uuid NOT NULL, "first_id" uuid NOT NULL, "second_id" uuid NOT NULL, "winner" text, "reason" text, "error" text, "cost" numeric, "latency_ms" integer, "call_key" uuid, "reused" boolean NOT NULL DEFAULT false, CONSTRAINT "pair_verdicts_check" CHECK (((winner IS NULL) OR (error IS NULL))), CONSTRAINT "pair_verdicts_pkey" PRIMARY KEY (workspace_id, first_id, second_id, evaluator_id), CONSTRAINT "pair_verdicts_winner_check" CHECK ((winner = ANY (ARRAY['first'::text, 'second'::text, 'tie'::text]))));

ALTER TABLE "public"."pair_verdicts" ENABLE ROW LEVEL SECURITY;

REVOKE ALL ON TABLE "public"."pair_verdicts" FROM "anon";

REVOKE ALL ON TABLE "public"."pair_verdicts" FROM "service_role";

ALTER TABLE "public"."grades" ADD COLUMN "blind_passed" boolean;

ALTER TABLE "public"."grades" ADD COLUMN "drawn" boolean NOT NULL DEFAULT false;

ALTER TABLE "public"."grades" ADD COLUMN "taught_at" timestamp with time zone;

ALTER TABLE "public"."jobs" ADD COLUMN "rival_id" uuid;

CREATE OR REPLACE FUNCTION private.describe_results(p_row public.run_rows, p_config uuid, p_result uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
 SET enable_seqscan TO 'off'
 SET jit TO 'off'
AS $function$
begin
  return (
    select coalesce(jsonb_agg(d.result order by c.position, d.repeat, d.created_at, d.id), '[]')
    from (
      select o.id, o.config_id, o.repeat, o.created_at, to_jsonb(o) - 'workspace_id' - 'call_key' || jsonb_build_object(
        'imported', false, 'prompt', null, 'scores', (
          select coalesce(jsonb_agg(jsonb_build_object(
            'evaluator_id', e.id, 'name', e.name, 'score', s.score, 'passed', s.score >= e.pass_threshold,
            'reason', s.reason, 'error', s.error, 'cost', s.cost, 'latency_ms', s.latency_ms,
            'reused', s.reused, 'simulated', s.simulated) order by e.position), '[]')
          from public.scores s,
            lateral (select * from public.run_evaluators where id = s.evaluator_id and retired_at is null offset 0) e
          where s.workspace_id = o.workspace_id and s.result_id = o.id), 'shown_first', (
          select coalesce(jsonb_agg(jsonb_build_object(
            'evaluator_id', e.id, 'name', e.name, 'second_id', v.second_id, 'winner', v.winner, 'reason', v.reason, 'error', v.error,
            'cost', v.cost) order by e.position, v.second_id), '[]')
          from public.pair_verdicts v,
            lateral (select * from public.run_evaluators where id = v.evaluator_id and retired_at is null offset 0) e
          where v.workspace_id = o.workspace_id and v.first_id = o.id)) as result
      from (select * from public.results where row_id = p_row.id offset 0) o
      where o.config_id = coalesce(p_config, o.config_id) and o.id = coalesce(p_result, o.id)
      union all
      select i.id, i.config_id, null, i.created_at, to_jsonb(i) - 'workspace_id' || '{"imported": true}'
      from public.imported_results i
      where i.workspace_id = p_row.workspace_id and i.row_id = p_row.id
        and i.config_id = coalesce(p_config, i.config_id) and i.id = coalesce(p_result, i.id)) d,
      lateral (select position from public.run_configs where id = d.config_id offset 0) c);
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
          'workspace_id', w.workspace_id, 'file_load', w.file_load, 'steps', w.progress -> 'steps',
          -- A row may leave out a column named like a path. That is an empty cell, not a path into another column.
          'values', (
            select coalesce(jsonb_object_agg(name, ''::text), '{}')
            from unnest((select columns from public.runs where id = w.run_id)) name where name ~ '[.[]'
          ) || (select variable_values from public.run_rows where id = w.row_id),
          'result', (select private.scored_result(o) from public.results o where o.id = w.result_id),
          'rival', (select private.scored_result(o) || jsonb_build_object('config_id', o.config_id) from public.results o where o.id = w.rival_id)
        ) order by w.row_position, w.id), '[]') from work w),
      'configs', (
        select coalesce(jsonb_object_agg(c.id, jsonb_build_object(
          'messages', p.messages, 'parameters', c.parameters, 'tools', p.tools, 'variable_types', p.variable_types,
          'response_format', p.response_format, 'response_schema', p.response_schema)), '{}')
        from public.run_configs c join public.run_prompts p on p.id = c.prompt_id
        where c.id = any (array(select config_id from work union select o.config_id from work w join public.results o on o.id = w.rival_id))),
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

CREATE OR REPLACE FUNCTION private.drop_configs(p_run public.runs, p_looked integer, p_drops jsonb)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  configs constant uuid[] := array(
    select id from public.run_configs where workspace_id = p_run.workspace_id and run_id = p_run.id order by position);
  is_decided boolean;
begin
  update public.run_configs c set dropped_at_row = d.at_row, beaten_by = configs[d.beaten_by + 1]
  from jsonb_to_recordset(p_drops) as d(config integer, beaten_by integer, at_row integer) where c.id = configs[d.config + 1];
  select count(*) = 1 into is_decided from public.run_configs where id = any (configs) and dropped_at_row is null;

  update public.run_configs c set row_limit = greatest(p_looked, (
    select max(row_position) + 1 from public.jobs
    where workspace_id = c.workspace_id and run_id = c.run_id and config_id = c.id and (leased or progress is not null)
  ), (
    select max(r.position) + 1 from public.results o join public.run_rows r on r.id = o.row_id where o.config_id = c.id))
  where c.id = any (configs) and c.row_limit is null and (c.dropped_at_row is not null or is_decided);

  delete from public.jobs j using public.run_configs c
  where j.workspace_id = p_run.workspace_id and j.run_id = p_run.id and c.id = j.config_id and j.row_position >= c.row_limit;
  perform private.recount_run(p_run.id);
end $function$;

CREATE OR REPLACE FUNCTION private.find_rows(p_run public.runs, p_config uuid, p_filter text, p_search text, p_sort text)
 RETURNS integer[]
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
 SET enable_nestloop TO 'off'
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_custom_plan'
AS $function$
declare
  needle constant text := lower(p_search);
  configs constant uuid[] := array(select id from public.run_configs
    where workspace_id = p_run.workspace_id and run_id = p_run.id);
  shown constant uuid[] := array(select id from unnest(configs) id where id = coalesce(p_config, id));
  evaluators constant uuid[] := array(select id from public.run_evaluators
    where workspace_id = p_run.workspace_id and run_id = p_run.id and retired_at is null);
begin
  return array(
    with verdicts as not materialized (
      select o.row_id, o.config_id, s.evaluator_id, s.score >= e.pass_threshold as passed
      from public.scores s
      join public.results o on o.id = s.result_id
      join public.run_evaluators e on e.id = s.evaluator_id
      where s.evaluator_id = any (evaluators) and e.id = any (evaluators) and o.config_id = any (configs)
    ), flagged as (
      select row_id from verdicts where p_filter = 'failed' and config_id = any (shown) and not passed
      union all
      select row_id from verdicts where p_filter = 'errored' and config_id = any (shown) and passed is null
      union all
      select row_id from public.results where p_filter = 'errored' and config_id = any (shown) and error is not null
      union all
      select o.row_id from public.pair_verdicts v join public.results o on o.id = v.first_id
      where p_filter = 'errored' and v.evaluator_id = any (evaluators) and v.error is not null and o.config_id = any (shown)
      union all
      select row_id from verdicts where p_filter = 'disagreeing'
      group by row_id, evaluator_id having bool_or(passed) and not bool_and(passed)
    ), figures as (
      select row_id,
        avg(case p_sort when 'lowest_score' then score when 'highest_score' then -score
          when 'slowest' then -latency_ms when 'costliest' then -cost end) as rank,
        bool_or(needle <> '' and strpos(lower(coalesce(output, error) || chr(10) || comments), needle) > 0) as mentions
      from public.results where config_id = any (shown) group by row_id)
    select r.position from public.run_rows r left join figures f on f.row_id = r.id
    where r.run_id = p_run.id and r.workspace_id = p_run.workspace_id
      and (p_filter = 'all' or r.id in (select row_id from flagged))
      and (needle = '' or f.mentions
        or exists (select 1 from jsonb_each_text(r.variable_values) cell where strpos(lower(cell.value), needle) > 0))
    order by f.rank nulls last, case when p_sort <> 'position' then r.source_position end, r.position);
end $function$;

CREATE OR REPLACE FUNCTION private.graded_rows(p_run public.runs)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
 SET jit TO 'off'
AS $function$
  select coalesce(jsonb_agg(jsonb_build_object('evaluator_id', e.id, 'rows', (
    with graded as materialized (
      select result_id, avg(passed::integer) as passed from private.sampled_grades(e) group by result_id
    ), cells as (
      select o.row_id, o.config_id, jsonb_build_object('judge', avg(s.score), 'people', avg(g.passed), 'grades', count(g.passed)) as cell
      from public.results o
      join public.scores s on s.workspace_id = o.workspace_id and s.result_id = o.id and s.evaluator_id = e.id
      left join graded g on g.result_id = o.id
      where o.row_id = any (array(select row_id from public.results where id = any (array(select result_id from graded))))
        and s.score is not null and not s.skipped
      group by o.row_id, o.config_id)
    select coalesce(jsonb_agg(cells), '[]') from (select jsonb_object_agg(config_id, cell) as cells from cells group by row_id) by_row
  )) order by e.position), '[]')
  from public.run_evaluators e
  where e.workspace_id = p_run.workspace_id and e.run_id = p_run.id and e.type = 'judge' and e.retired_at is null
$function$;

CREATE OR REPLACE FUNCTION private.grading_order(p_run_evaluator uuid)
 RETURNS TABLE(id uuid, place bigint)
 LANGUAGE sql
 STABLE
 SET search_path TO ''
 SET enable_nestloop TO 'off'
 SET jit TO 'off'
AS $function$
  with shuffled as (
    select id, md5(id::text) as lot, row_number() over (partition by row_id order by md5(id::text || row_id)) as turn
    from public.results where config_id = any (array(
      select id from public.run_configs where run_id = (select run_id from public.run_evaluators where id = p_run_evaluator))))
  select id, row_number() over (order by turn, lot) from shuffled
  where id in (select result_id from public.scores where evaluator_id = p_run_evaluator and score is not null and not skipped)
$function$;

CREATE OR REPLACE FUNCTION private.group_columns(p_run public.runs)
 RETURNS text[]
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select array(
    select cell.key from public.run_rows r, jsonb_each_text(r.variable_values) cell
    where r.run_id = p_run.id and r.workspace_id = p_run.workspace_id and r.position < 200
    group by cell.key having count(distinct left(cell.value, 201)) between 2 and least(20, count(*) / 3) and max(length(cell.value)) <= 200
    order by array_position(p_run.columns, cell.key) limit 10)
$function$;

CREATE OR REPLACE FUNCTION private.hand_in(p_outcomes jsonb)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  -- Attempts are counted at the claim, so even a job that kills its worker comes to an end.
  max_attempts constant integer := 10;
  handed private.handed_job[];
begin
  if jsonb_array_length(p_outcomes) = 0 then return; end if;
  -- An outer join, because the leases of a deleted run must be settled too.
  select array_agg((
    j,
    case when s.outcome ->> 'kind' = 'retry' and j.attempts >= max_attempts then 'failed' else s.outcome ->> 'kind' end,
    case when j.progress is null then s.outcome else private.with_progress(s.outcome, s.cost, j.progress) end,
    s.cost, s.payer = 'simulated')::private.handed_job) filter (where j.id is not null)
  into handed from private.settle_leases(p_outcomes) s left join public.jobs j on j.id = s.job_id;
  if handed is null then return; end if;

  perform private.charge_configs(handed);
  perform private.store_results(handed);
  perform private.store_scores(handed);
  perform private.store_pair_verdicts(handed);
  perform private.close_jobs(handed);
  perform private.requeue_jobs(handed);
  perform private.pause_run((h.job).run_id, h.outcome ->> 'code', h.outcome ->> 'error')
  from unnest(handed) h where h.kind = 'pause';
end $function$;

CREATE OR REPLACE FUNCTION private.is_for_teaching(p_row uuid)
 RETURNS boolean
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$ select md5(p_row::text) < '8' $function$;

CREATE OR REPLACE FUNCTION private.is_unseen(p_taught_at timestamp with time zone, p_judge public.run_evaluators)
 RETURNS boolean
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$ select p_taught_at is null or p_taught_at > p_judge.created_at $function$;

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
    and private.is_unseen(g.taught_at, p_judge)
$function$;

CREATE OR REPLACE FUNCTION private.meeting_counts(p_workspace uuid, p_run uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select coalesce(jsonb_agg(to_jsonb(counted) - 'place' order by place), '[]') from (
    select m.*, (select name from public.run_evaluators where id = m.evaluator_id) as evaluator,
      count(*) filter (where outcome = 'a') as a_wins, count(*) filter (where outcome = 'b') as b_wins,
      count(*) filter (where outcome = 'tie') as ties, count(*) filter (where outcome = 'inconsistent') as inconsistent,
      count(*) filter (where outcome = 'error') as errors,
      coalesce(sum(picks), 0) as picks, coalesce(sum(first_picks), 0) as first_picks,
      coalesce(sum(unequal_picks), 0) as unequal_picks, coalesce(sum(longer_picks), 0) as longer_picks
    from private.meetings(p_workspace, p_run) m left join private.row_outcomes(p_workspace, p_run) o using (evaluator_id, a, b)
    group by m.evaluator_id, m.a, m.b, m.place) counted
$function$;

CREATE OR REPLACE FUNCTION private.meetings(p_workspace uuid, p_run uuid)
 RETURNS TABLE(evaluator_id uuid, a uuid, b uuid, place integer)
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select e.id, a.id, b.id, (e.position * 32 + a.position) * 32 + b.position
  from public.run_evaluators e
  join public.runs r on r.id = e.run_id
  join public.run_configs a on a.workspace_id = e.workspace_id and a.run_id = e.run_id
  join public.run_configs b on b.workspace_id = e.workspace_id and b.run_id = e.run_id and b.id <> a.id
  where e.workspace_id = p_workspace and e.run_id = p_run and e.type = 'pairwise' and e.retired_at is null
    and case e.options ->> 'pairs' when 'all' then a.position < b.position else a.position = coalesce(r.baseline_position, 0) end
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
  pair_verdicts as (update public.pair_verdicts set workspace_id = p_to where evaluator_id = any (evaluator_ids)),
  pair_grades as (update public.pair_grades set workspace_id = p_to where run_id = any (run_ids) returning graded_by),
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

CREATE OR REPLACE FUNCTION private.pair_grade_counts(p_run public.runs)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select coalesce(jsonb_agg(to_jsonb(counted)), '[]') from (
    select o.evaluator_id, o.a, o.b, count(*) filter (where g.winner_id = o.a_result) as a_wins,
      count(*) filter (where g.winner_id = o.b_result) as b_wins, count(*) filter (where g.winner_id is null) as ties,
      count(*) filter (where g.winner_id is not distinct from case o.outcome when 'a' then o.a_result when 'b' then o.b_result end) as agreed
    from private.pair_outcomes(p_run.workspace_id, p_run.id) o
    join public.run_evaluators e on e.id = o.evaluator_id
    join public.pair_grades g on (g.workspace_id, g.low_id, g.high_id, g.kpi) = (e.workspace_id, least(o.a_result, o.b_result), greatest(o.a_result, o.b_result), e.kpi)
    where o.outcome <> 'error' group by o.evaluator_id, o.a, o.b) counted
$function$;

CREATE OR REPLACE FUNCTION private.pair_outcomes(p_workspace uuid, p_run uuid)
 RETURNS TABLE(evaluator_id uuid, a uuid, b uuid, row_id uuid, a_result uuid, b_result uuid, outcome text, picks integer, first_picks integer, longer_picks integer, is_unequal boolean)
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select m.evaluator_id, m.a, m.b, x.row_id, x.id, y.id,
    case when ab.winner is null or ba.winner is null then 'error'
      else case ab.winner || ' ' || ba.winner when 'first second' then 'a' when 'second first' then 'b' when 'tie tie' then 'tie' else 'inconsistent' end end,
    cardinality(picked.ids), (ab.winner is not distinct from 'first')::integer + (ba.winner is not distinct from 'first')::integer,
    cardinality(array_positions(picked.ids, case when length(x.output) > length(y.output) then x.id else y.id end)),
    length(x.output) <> length(y.output)
  from private.meetings(p_workspace, p_run) m
  join public.results x on x.config_id = m.a and x.workspace_id = p_workspace
  join public.results y on y.row_id = x.row_id and y.workspace_id = p_workspace and y.config_id = m.b and y.repeat = x.repeat
  join public.pair_verdicts ab on (ab.workspace_id, ab.first_id, ab.second_id, ab.evaluator_id) = (p_workspace, x.id, y.id, m.evaluator_id)
  join public.pair_verdicts ba on (ba.workspace_id, ba.first_id, ba.second_id, ba.evaluator_id) = (p_workspace, y.id, x.id, m.evaluator_id),
  lateral (select array_remove(array[
    case ab.winner when 'first' then x.id when 'second' then y.id end,
    case ba.winner when 'first' then y.id when 'second' then x.id end], null) as ids) picked
$function$;

CREATE OR REPLACE FUNCTION private.queue_comparisons(p_results uuid[])
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  run public.runs;
begin
  for run in
    select * from public.runs r where id = any (array(select distinct run_id from public.results where id = any (p_results))) and exists (
      select from public.run_evaluators where workspace_id = r.workspace_id and run_id = r.id and type = 'pairwise' and retired_at is null)
  loop
    with met as materialized (
      select evaluator_id, a as own, b as rival from private.meetings(run.workspace_id, run.id)
      union all
      select evaluator_id, b, a from private.meetings(run.workspace_id, run.id)
    ), orders as materialized (
      select distinct m.evaluator_id, shown.first_id, shown.second_id
      from public.results o join met m on m.own = o.config_id,
        lateral (
          select id from public.results
          where row_id = o.row_id and workspace_id = o.workspace_id and config_id = m.rival and repeat = o.repeat offset 0) other,
        lateral (values (o.id, other.id), (other.id, o.id)) shown(first_id, second_id)
      where o.id = any (p_results) and o.run_id = run.id
    ), lacking as materialized (
      select w.*, f.row_id, r.position, f.config_id, f.repeat, e.provider, e.model, (e.parameters ->> 'maxTokens')::integer as output_bound,
        f.output is null or s.output is null as is_void,
        case when p.takes_files then (private.row_load(p, r)).file_load else 0 end as file_load,
        -- The worker raises this if it is too low.
        p.size_bytes + case when p.takes_files then (private.row_load(p, r)).row_bytes else r.size_bytes end
          + octet_length(concat(f.output, s.output, f.steps, s.steps, f.context, s.context, e.name, e.goal, e.instructions)) + 3000 as input_bound,
        md5(concat(e.call_key, f.call_key, s.call_key, array[f.output, s.output, f.context, s.context], f.steps, s.steps, r.variable_values))::uuid as call_key
      from orders w
      join public.results f on f.id = w.first_id
      join public.results s on s.id = w.second_id
      join public.run_rows r on r.id = f.row_id
      join public.run_configs c on c.id = f.config_id
      join public.run_prompts p on p.id = c.prompt_id
      join public.run_evaluators e on e.id = w.evaluator_id
      where (
        select true from public.pair_verdicts
        where workspace_id = run.workspace_id and first_id = w.first_id and second_id = w.second_id and evaluator_id = w.evaluator_id
        union all
        select true from public.jobs
        where run_id = run.id and workspace_id = run.workspace_id and row_position = r.position
          and result_id = w.first_id and rival_id = w.second_id and evaluator_id = w.evaluator_id
        limit 1) is null
    ), placed as materialized (
      select l.*, case when run.reuse and not l.is_void then (
        select v from public.pair_verdicts v
        where v.call_key = l.call_key and v.winner is not null and v.workspace_id = run.workspace_id and v.run_id <> run.id limit 1) end as earlier
      from lacking l
    ), queued as (
      insert into public.jobs (workspace_id, run_id, row_id, row_position, config_id, repeat, result_id, rival_id, evaluator_id,
        provider, model, input_bound, output_bound, call_key, file_load)
      select run.workspace_id, run.id, row_id, position, config_id, repeat, first_id, second_id, evaluator_id,
        provider, model, input_bound, output_bound, call_key, file_load
      from placed where not is_void and (earlier).winner is null
    ), settled as (
      insert into public.pair_verdicts (workspace_id, run_id, evaluator_id, first_id, second_id, winner, reason, latency_ms, call_key, reused, cost)
      select run.workspace_id, run.id, evaluator_id, first_id, second_id, (earlier).winner, (earlier).reason, (earlier).latency_ms, call_key, not is_void, 0
      from placed where is_void or (earlier).winner is not null
      returning 1)
    update public.runs set finished_calls = finished_calls + (select count(*) from settled)
    where id = run.id and exists (select from settled);
  end loop;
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
      case when p.takes_files and e.type = 'judge' then (private.row_load(p, r)).file_load else 0 end as file_load,
      -- The prompt's size includes its tools. A rubric with variables may hold the row a second time.
      p.size_bytes + case when p.takes_files then (private.row_load(p, r)).row_bytes else r.size_bytes end
        * case e.variables when '{}' then 1 else 2 end + coalesce(octet_length(o.steps::text), 0)
        + octet_length(o.output) + coalesce(octet_length(o.context), 0) + octet_length(e.name || e.goal || e.instructions) + 3000 as input_bound,
      coalesce((e.parameters ->> 'maxTokens')::integer, 0) as output_bound,
      -- The output's key covers the tools. The two marks keep out stored scores of a judge that saw no tools, or saw thinking.
      case e.type when 'judge' then md5(e.call_key || o.call_key
        || (array[o.output, r.variable_values ->> e.expected_column]
          || array(select r.variable_values ->> name from unnest(e.variables) name))::text
        || case when r.variable_values ?& e.variables then '' else r.variable_values::text end
        || case when p.tools::text <> '[]' or p.messages @> '[{"role": "tool"}]' then 'with tools' else '' end
        || case when o.output ~ '^\s*<think>' then 'without thinking' else '' end || coalesce(md5(o.context), '')
        || coalesce(md5(o.steps::text), ''))::uuid end as call_key
    from public.results o
    join public.runs run on run.id = o.run_id
    join public.run_rows r on r.id = o.row_id
    join public.run_configs c on c.id = o.config_id
    join public.run_prompts p on p.id = c.prompt_id
    join public.run_evaluators e on e.workspace_id = o.workspace_id and e.run_id = o.run_id and e.retired_at is null and e.type <> 'pairwise'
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
      provider, model, input_bound, output_bound, call_key, file_load)
    select workspace_id, run_id, row_id, position, config_id, repeat, result_id, evaluator_id,
      provider, model, input_bound, output_bound, call_key, file_load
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
  perform private.queue_comparisons(p_results);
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
    from public.scores where evaluator_id = any (array(select id from evaluators))
  ), compared as (
    select count(*) as calls, count(error) as errors from public.pair_verdicts where evaluator_id = any (array(select id from evaluators)))
  update public.runs set
    total_calls = least(2e9, (select sum(coalesce(row_limit, run.row_count)) from configs) * repeats * (1 + judges)
      + 2 * (select count(*) from private.meetings(run.workspace_id, run.id)) * run.row_count * repeats),
    finished_calls = outputs.calls + outputs.errors * judges + verdicts.calls + compared.calls,
    errors = outputs.errors + verdicts.errors + compared.errors,
    providers = used.providers, simulated = 'sandbox' = any (used.providers), summary = null
  from used, outputs, verdicts, compared where id = p_run returning runs.* into run;

  if run.total_calls > 500000 then
    raise sqlstate 'PT400' using message = format(
      'This run needs %s model calls; the limit is 500,000.', to_char(run.total_calls, 'FM999,999,999,999'));
  end if;
end $function$;

CREATE OR REPLACE FUNCTION private.row_outcomes(p_workspace uuid, p_run uuid)
 RETURNS TABLE(evaluator_id uuid, a uuid, b uuid, row_id uuid, outcome text, picks bigint, first_picks bigint, unequal_picks bigint, longer_picks bigint)
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select evaluator_id, a, b, row_id,
    case sign(sum(case outcome when 'a' then -1 when 'b' then 1 else 0 end)) when 1 then 'b' when -1 then 'a'
      else case when bool_and(outcome = 'error') then 'error' when bool_and(outcome in ('tie', 'error')) then 'tie' else 'inconsistent' end end,
    sum(picks), sum(first_picks), sum(picks) filter (where is_unequal), sum(longer_picks) filter (where is_unequal)
  from private.pair_outcomes(p_workspace, p_run) group by evaluator_id, a, b, row_id
$function$;

CREATE OR REPLACE FUNCTION private.rubric_of(e public.run_evaluators)
 RETURNS jsonb
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$
  select jsonb_build_array(e.type, e.goal, e.instructions, e.options, e.variables, e.expected_column, e.provider, e.model,
    case when e.model is not null and e.goal || e.instructions !~ '\S' then e.name end)
$function$;

CREATE OR REPLACE FUNCTION private.sampled_grades(p_judge public.run_evaluators)
 RETURNS TABLE(result_id uuid, passed boolean)
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  with given as materialized (
    select * from public.grades where run_id = p_judge.run_id and kpi = p_judge.kpi and blind_passed is not null
  ), queue as materialized (
    select * from private.grading_order(p_judge.id) where exists (select from given where not drawn)
  ), gap as (
    select min(place) as place from queue
    where id not in (select result_id from given)
      and place > coalesce((select max(place) from queue where id in (select result_id from given where drawn)), 0))
  select g.result_id, g.blind_passed from given g
  where private.is_unseen(g.taught_at, p_judge)
    and (g.drawn or g.result_id in (select id from queue where place < coalesce((select place from gap), 2e9)))
$function$;

CREATE OR REPLACE FUNCTION private.slice_value(p_row public.run_rows, p_column text)
 RETURNS text
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$
  select left(btrim(coalesce(p_row.variable_values ->> p_column, '')), 500)
$function$;

CREATE OR REPLACE FUNCTION private.store_pair_verdicts(p_handed private.handed_job[])
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  insert into public.pair_verdicts (workspace_id, run_id, evaluator_id, first_id, second_id, winner, reason, error, cost, latency_ms, call_key)
  select (h.job).workspace_id, (h.job).run_id, (h.job).evaluator_id, (h.job).result_id, (h.job).rival_id,
    h.outcome ->> 'winner', h.outcome ->> 'reason', h.outcome ->> 'error',
    coalesce(h.cost + (h.job).reask_cost, h.cost, (h.job).reask_cost), (h.outcome ->> 'latency_ms')::integer, (h.job).call_key
  from unnest(p_handed) h where h.kind in ('finished', 'failed') and (h.job).rival_id is not null;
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
      -- Rounded, because the square of a score like 1e-200 would underflow and fail every user's batch.
      round((h.outcome ->> 'score')::numeric, 20)::double precision, h.outcome ->> 'reason', h.outcome ->> 'error',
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
  ), compared as (
    select o.config_id, sum(v.cost) as cost from public.pair_verdicts v join outputs o on o.id = v.first_id
    where v.evaluator_id = any (array(select evaluator_id from private.meetings(p_workspace, p_run))) group by o.config_id
  ), by_evaluator as (
    select config_id, evaluator_id, avg(score) as mean, count(score) as scored, sum(score * score) as squares
    from (select config_id, evaluator_id, avg(score) as score from verdicts where not skipped group by config_id, evaluator_id, row_id) by_row
    group by config_id, evaluator_id
  )
  select jsonb_build_object('pairs', private.pair_sums(p_workspace, p_run), 'meetings', private.meeting_counts(p_workspace, p_run),
    'configs', coalesce(jsonb_agg(jsonb_build_object(
    'id', c.id, 'label', c.label, 'provider', c.provider, 'model', c.model,
    'prompt_id', c.prompt_id, 'temperature', c.temperature,
    'mean', quality.mean, 'scored', coalesce(quality.scored, 0), 'squares', coalesce(quality.squares, 0),
    'results', coalesce(calls.results, 0),
    'errors', coalesce(calls.errors, 0) + coalesce(judging.errors, 0),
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
  left join compared on compared.config_id = c.id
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
    where e.workspace_id = o.workspace_id and e.run_id = o.run_id and e.retired_at is null and e.type <> 'pairwise')
  where o.id = any (p_results);
end $function$;

CREATE OR REPLACE FUNCTION public.delete_result(p_result uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  mine constant uuid[] := array(select private.my_workspaces());
  result public.results;
begin
  perform private.require_role(workspace_id, 'editor') from public.imported_results where id = p_result and workspace_id = any (mine);
  delete from public.imported_results where id = p_result and workspace_id = any (mine);
  if found then return; end if;
  select * into result from public.results where id = p_result and workspace_id = any (mine);
  if not found then raise sqlstate 'PT404' using message = 'Result not found'; end if;

  perform private.lock_idle_run(result.run_id);
  delete from public.jobs where workspace_id = result.workspace_id and run_id = result.run_id and result.id in (result_id, rival_id);
  delete from public.results where id = result.id;
  update public.runs set queued_rows = least(queued_rows, (select position from public.run_rows where id = result.row_id))
  where id = result.run_id;
  perform private.settle_run(result.run_id);
end $function$;

CREATE OR REPLACE FUNCTION public.estimate_improvement(p_run_config uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
  with trial as materialized (
    select r.id as run_id, held.rows, 2 * held.rows * r.repeats as outputs
    from public.run_configs c join public.runs r on r.id = c.run_id,
      jsonb_array_length(public.split_for_rewrite(c.id) -> 'held_out') held(rows)
    where c.id = p_run_config
  ), steps as (
    select avg(case when reused then original_cost else cost end) as cost
    from public.results where config_id = p_run_config and output is not null
    union all
    select (
      select avg(case when s.reused then (
        select cost from public.scores where call_key = s.call_key and score is not null and not reused limit 1) else s.cost end)
      from public.results o join public.scores s on s.workspace_id = o.workspace_id and s.result_id = o.id
      where o.config_id = p_run_config and s.evaluator_id = e.id)
    from public.run_evaluators e where e.run_id = (select run_id from trial) and e.type = 'judge' and e.retired_at is null
    union all
    -- Both orders of a pair make one call for each of its outputs.
    select (select avg(cost) from public.pair_verdicts where evaluator_id = e.id and not reused and winner is not null)
    from public.run_evaluators e where e.run_id = (select run_id from trial) and e.type = 'pairwise' and e.retired_at is null)
  select jsonb_build_object('rows', rows, 'calls', outputs * (select count(*) from steps),
    'cost', outputs * (select case when count(cost) = count(*) then sum(cost) end from steps))
  from trial
$function$;

CREATE OR REPLACE FUNCTION public.grades_for_rubric(p_run_evaluator uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  with graded as materialized (
    select g.*, private.is_for_teaching(o.row_id) as teaches, md5(o.id::text) as lot, o.config_id
    from public.run_evaluators e, private.graded_scores(e) g join public.results o on o.id = g.result_id where e.id = p_run_evaluator
  ), chosen as (
    (select * from graded where teaches order by user_passed = judge_passed, lot limit 20)
    union all
    (select * from graded where not teaches order by lot limit 40))
  select coalesce(jsonb_agg(private.blind_output(result_id) || (to_jsonb(chosen) - 'lot' - 'result_id')), '[]') from chosen
$function$;

REVOKE ALL ON FUNCTION "public"."grades_for_rubric"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."grades_for_rubric"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.judge_agreement(p_run uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select coalesce(jsonb_agg(jsonb_build_object(
    'id', e.id, 'source_id', e.source_id, 'name', e.name, 'goal', e.goal, 'instructions', e.instructions, 'model', e.model,
    'expected_column', e.expected_column, 'pass_threshold', e.pass_threshold,
    'counts', (
      select coalesce(jsonb_agg(to_jsonb(cell)), '[]') from (
        select user_passed, judge_passed, count(*) from private.graded_scores(e) group by 1, 2) cell),
    'earlier', (
      select coalesce(jsonb_agg(jsonb_build_object(
        'id', old.id, 'model', old.model, 'goal', old.goal, 'instructions', old.instructions,
        'pass_threshold', old.pass_threshold,
        'counts', (
          select coalesce(jsonb_agg(to_jsonb(cell)), '[]') from (
            select later.user_passed, later.judge_passed, earlier.judge_passed as earlier_passed, count(*)
            from private.graded_scores(e) later join private.graded_scores(old) earlier using (result_id) group by 1, 2, 3) cell)
      ) order by old.retired_at desc), '[]')
      from private.earlier_judges(e) old)
  ) || private.describe_graders(e) order by e.position), '[]')
  from public.run_evaluators e where e.run_id = p_run and e.type = 'judge' and e.retired_at is null
$function$;

CREATE OR REPLACE FUNCTION public.mark_grades_taught(p_run_evaluator uuid)
 RETURNS void
 LANGUAGE sql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
  update public.grades g set taught_at = now()
  from public.run_evaluators e, private.editable_run(e.run_id) run, public.results o
  where e.id = p_run_evaluator and e.workspace_id = any (array(select private.my_workspaces()))
    and g.run_id = run.id and g.kpi = e.kpi and g.taught_at is null and o.id = g.result_id and private.is_for_teaching(o.row_id)
$function$;

REVOKE ALL ON FUNCTION "public"."mark_grades_taught"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."mark_grades_taught"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.meeting_rows(p_run uuid, p_evaluator uuid, p_a uuid, p_b uuid, p_outcome text, p_offset integer)
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select private.describe_rows(run, array(
    select r.position from private.row_outcomes(run.workspace_id, run.id) o join public.run_rows r on r.id = o.row_id
    where (o.evaluator_id, o.a, o.b, o.outcome) = (p_evaluator, p_a, p_b, p_outcome) order by r.position offset p_offset limit 10), null)
  from private.my_run(p_run) run
$function$;

REVOKE ALL ON FUNCTION "public"."meeting_rows"(uuid, uuid, uuid, uuid, text, integer) FROM "anon";

REVOKE ALL ON FUNCTION "public"."meeting_rows"(uuid, uuid, uuid, uuid, text, integer) FROM "service_role";

CREATE OR REPLACE FUNCTION public.outputs_to_grade(p_run_evaluator uuid, p_except uuid[], p_limit integer DEFAULT 10)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
 SET jit TO 'off'
AS $function$
  select coalesce(jsonb_agg(private.blind_output(id) order by place), '[]') from (
    select * from private.grading_order(p_run_evaluator)
    where id <> all (p_except) and id not in (
      select result_id from public.grades
      where (run_id, kpi) = (select run_id, kpi from public.run_evaluators where id = p_run_evaluator) and graded_by = (select auth.uid()))
    order by place limit least(p_limit, 1000)) chosen
$function$;

REVOKE ALL ON FUNCTION "public"."outputs_to_grade"(uuid, uuid[], integer) FROM "anon";

REVOKE ALL ON FUNCTION "public"."outputs_to_grade"(uuid, uuid[], integer) FROM "service_role";

CREATE OR REPLACE FUNCTION public.outputs_to_rescore(p_run uuid, p_evaluators jsonb)
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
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
$function$;

CREATE OR REPLACE FUNCTION public.pairs_to_grade(p_run_evaluator uuid, p_limit integer)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
 SET jit TO 'off'
AS $function$
  select coalesce(jsonb_agg(jsonb_build_object('first', private.blind_output(first_id), 'second', private.blind_output(second_id)) order by lot), '[]')
  from (
    select v.first_id, v.second_id, md5(v.first_id::text || v.second_id) as lot
    from public.run_evaluators e join public.pair_verdicts v on v.evaluator_id = e.id and v.workspace_id = e.workspace_id
    where e.id = p_run_evaluator and v.first_id < v.second_id and v.winner is not null and not exists (
      select from public.pair_grades
      where (workspace_id, low_id, high_id, kpi, graded_by) = (v.workspace_id, v.first_id, v.second_id, e.kpi, (select auth.uid())))
    order by lot limit least(p_limit, 100)) chosen
$function$;

REVOKE ALL ON FUNCTION "public"."pairs_to_grade"(uuid, integer) FROM "anon";

REVOKE ALL ON FUNCTION "public"."pairs_to_grade"(uuid, integer) FROM "service_role";

CREATE OR REPLACE FUNCTION public.rescore_run(p_run uuid, p_evaluators jsonb, p_max_cost numeric DEFAULT NULL::numeric)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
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
end $function$;

CREATE OR REPLACE FUNCTION public.retry_failed(p_run uuid, p_max_cost numeric DEFAULT NULL::numeric)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  run constant public.runs := private.lock_my_run(p_run, '{completed,paused,cancelled}', 'retried');
begin
  if run.errors = 0 then return; end if;
  delete from public.scores where error is not null and evaluator_id = any (array(
    select id from public.run_evaluators where workspace_id = run.workspace_id and run_id = run.id and retired_at is null));
  delete from public.pair_verdicts where error is not null and evaluator_id = any (array(
    select evaluator_id from private.meetings(run.workspace_id, run.id)));
  delete from public.results where error is not null and config_id = any (array(
    select id from public.run_configs where workspace_id = run.workspace_id and run_id = run.id));
  perform private.recount_run(run.id);
  perform private.change_cap(run.id, p_max_cost);
  perform private.run_all_rows(run.id);
end $function$;

CREATE OR REPLACE FUNCTION public.run_summary(p_run uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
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

CREATE OR REPLACE FUNCTION public.set_grade(p_run_evaluator uuid, p_result uuid, p_passed boolean DEFAULT NULL::boolean, p_source text DEFAULT 'api'::text)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  judge public.run_evaluators;
begin
  select e.* into judge from public.run_evaluators e join public.results o on o.run_id = e.run_id
  where e.id = p_run_evaluator and e.type = 'judge' and o.id = p_result and o.output is not null
    and e.workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Judged output not found'; end if;

  if p_passed is null then
    delete from public.grades
    where workspace_id = judge.workspace_id and result_id = p_result and kpi = judge.kpi and graded_by = auth.uid();
  else
    insert into public.grades (workspace_id, run_id, result_id, kpi, passed, blind_passed, drawn)
    values (judge.workspace_id, judge.run_id, p_result, judge.kpi, p_passed, case when p_source <> 'review' then p_passed end, p_source = 'queue')
    on conflict (workspace_id, result_id, kpi, graded_by) do update
      set passed = excluded.passed, blind_passed = coalesce(excluded.blind_passed, grades.blind_passed), drawn = grades.drawn or excluded.drawn;
  end if;
end $function$;

REVOKE ALL ON FUNCTION "public"."set_grade"(uuid, uuid, boolean, text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."set_grade"(uuid, uuid, boolean, text) FROM "service_role";

CREATE OR REPLACE FUNCTION public.set_pair_grade(p_run_evaluator uuid, p_first uuid, p_second uuid, p_winner text DEFAULT NULL::text)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  judge public.run_evaluators;
begin
  select e.* into judge from public.run_evaluators e
  join public.pair_verdicts v on (v.workspace_id, v.first_id, v.second_id, v.evaluator_id) = (e.workspace_id, p_first, p_second, e.id)
  where e.id = p_run_evaluator and e.workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Judged pair not found'; end if;
  if p_winner not in ('first', 'second', 'tie') then raise sqlstate 'PT400' using message = 'The winner is first, second or tie.'; end if;

  delete from public.pair_grades
  where (workspace_id, low_id, high_id, kpi, graded_by) = (judge.workspace_id, least(p_first, p_second), greatest(p_first, p_second), judge.kpi, auth.uid());
  insert into public.pair_grades (workspace_id, run_id, kpi, low_id, high_id, winner_id)
  select judge.workspace_id, judge.run_id, judge.kpi, least(p_first, p_second), greatest(p_first, p_second),
    case p_winner when 'first' then p_first when 'second' then p_second end
  where p_winner is not null on conflict do nothing;
end $function$;

REVOKE ALL ON FUNCTION "public"."set_pair_grade"(uuid, uuid, uuid, text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."set_pair_grade"(uuid, uuid, uuid, text) FROM "service_role";

CREATE OR REPLACE FUNCTION public.shared_run(p_token text)
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select jsonb_build_object('summary', public.run_summary(r.id) - 'graded' - 'graded_pairs', 'run', to_jsonb(r) || jsonb_build_object(
    'run_prompts', array(select to_jsonb(p) from public.run_prompts p where workspace_id = r.workspace_id and run_id = r.id),
    'run_configs', array(select to_jsonb(c) from public.run_configs c where workspace_id = r.workspace_id and run_id = r.id),
    'run_evaluators', array(select to_jsonb(e) from public.run_evaluators e where workspace_id = r.workspace_id and run_id = r.id)))
  from private.run_shared_by(p_token) r
$function$;

CREATE OR REPLACE FUNCTION public.slice_rows(p_run uuid, p_column text, p_value text, p_offset integer)
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select private.describe_rows(run, array(
    select r.position from public.run_rows r
    where r.run_id = run.id and r.workspace_id = run.workspace_id and private.slice_value(r, p_column) = p_value
    order by r.position offset p_offset limit 10), null)
  from private.my_run(p_run) run
$function$;

REVOKE ALL ON FUNCTION "public"."slice_rows"(uuid, text, text, integer) FROM "anon";

REVOKE ALL ON FUNCTION "public"."slice_rows"(uuid, text, text, integer) FROM "service_role";

CREATE OR REPLACE FUNCTION public.slice_sums(p_run uuid, p_column text DEFAULT NULL::text, p_baseline uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
 SET enable_nestloop TO 'off'
 SET jit TO 'off'
 SET work_mem TO '32MB'
AS $function$
declare
  run constant public.runs := private.my_run(p_run);
  configs constant uuid[] := array(select id from public.run_configs where workspace_id = run.workspace_id and run_id = run.id order by position);
  baseline constant uuid := coalesce(p_baseline, configs[coalesce(run.baseline_position, 0) + 1]);
  names constant text[] := case when p_column is null then private.group_columns(run) else array[p_column] end;
begin
  if p_column <> all (run.columns) then
    raise sqlstate 'PT400' using message = format('The session has no column "%s". It has: %s.', p_column, array_to_string(run.columns, ', '));
  end if;
  return (
    with members as materialized (
      select name, private.slice_value(r, name) as value, r.id as row_id
      from public.run_rows r, unnest(names) name where r.run_id = run.id and r.workspace_id = run.workspace_id
    ), slices as materialized (
      select * from (
        select name, value, count(*) as rows, row_number() over (partition by name order by count(*) desc, value) as place
        from members group by name, value) ranked
      where place <= 100
    ), scored as materialized (
      select *, array_position(configs, config_id) as config from private.row_scores(run.workspace_id, configs)
    ), differences as materialized (
      select a.row_id, a.config_id as a, b.config_id as b, b.score - a.score as difference
      from scored a join scored b on b.row_id = a.row_id and a.config < b.config
      where cardinality(configs) <= 8 or baseline in (a.config_id, b.config_id)
    ), means as (
      select name, value, jsonb_agg(to_jsonb(sums) - 'name' - 'value') as list from (
        select name, value, config_id as id, avg(score) as mean, count(*) as scored, sum(score * score) as squares
        from members join slices using (name, value) join scored using (row_id) group by name, value, config_id) sums
      group by name, value
    ), pairs as (
      select name, value, jsonb_agg(to_jsonb(sums) - 'name' - 'value' order by array_position(configs, a), array_position(configs, b)) as list from (
        select name, value, a, b, count(*) as n, sum(difference), sum(difference * difference) as squares,
          count(*) filter (where difference > 0) as wins, count(*) filter (where difference < 0) as losses
        from members join slices using (name, value) join differences using (row_id) group by name, value, a, b) sums
      group by name, value)
    select coalesce(jsonb_agg(jsonb_build_object('column', name, 'value', value, 'rows', rows,
      'configs', coalesce(means.list, '[]'), 'pairs', coalesce(pairs.list, '[]')) order by array_position(names, name), place), '[]')
    from slices left join means using (name, value) left join pairs using (name, value));
end $function$;

REVOKE ALL ON FUNCTION "public"."slice_sums"(uuid, text, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."slice_sums"(uuid, text, uuid) FROM "service_role";

ALTER TABLE "public"."pair_grades" ADD CONSTRAINT "pair_grades_workspace_id_high_id_fkey" FOREIGN KEY (workspace_id, high_id) REFERENCES public.results(workspace_id, id) ON DELETE CASCADE;

ALTER TABLE "public"."pair_grades" ADD CONSTRAINT "pair_grades_workspace_id_low_id_fkey" FOREIGN KEY (workspace_id, low_id) REFERENCES public.results(workspace_id, id) ON DELETE CASCADE;

ALTER TABLE "public"."pair_verdicts" ADD CONSTRAINT "pair_verdicts_workspace_id_evaluator_id_fkey" FOREIGN KEY (workspace_id, evaluator_id) REFERENCES public.run_evaluators(workspace_id, id) ON DELETE CASCADE;

ALTER TABLE "public"."pair_verdicts" ADD CONSTRAINT "pair_verdicts_workspace_id_first_id_fkey" FOREIGN KEY (workspace_id, first_id) REFERENCES public.results(workspace_id, id) ON DELETE CASCADE;

ALTER TABLE "public"."pair_verdicts" ADD CONSTRAINT "pair_verdicts_workspace_id_second_id_fkey" FOREIGN KEY (workspace_id, second_id) REFERENCES public.results(workspace_id, id) ON DELETE CASCADE;

ALTER TABLE "public"."run_evaluators" ADD CONSTRAINT "only_a_judge_has_a_model" CHECK ((num_nonnulls(provider, model, parameters) =
CASE
    WHEN (type = ANY (ARRAY['judge'::text, 'pairwise'::text])) THEN 3
    ELSE 0
END));

CREATE INDEX pair_grades_high_id_workspace_id_idx ON public.pair_grades USING btree (high_id, workspace_id);

CREATE INDEX pair_grades_run_id_kpi_idx ON public.pair_grades USING btree (run_id, kpi);

CREATE INDEX pair_verdicts_evaluator_id_workspace_id_idx ON public.pair_verdicts USING btree (evaluator_id, workspace_id);

CREATE INDEX pair_verdicts_reusable ON public.pair_verdicts USING btree (call_key) WHERE (winner IS NOT NULL);

CREATE INDEX pair_verdicts_second_id_workspace_id_idx ON public.pair_verdicts USING btree (second_id, workspace_id);

CREATE POLICY "members select" ON "public"."pair_grades" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members select" ON "public"."pair_verdicts" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

REVOKE ALL ON FUNCTION "private"."graded_rows"(public.runs) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."graded_rows"(public.runs) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."grading_order"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."grading_order"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."group_columns"(public.runs) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."is_for_teaching"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."is_for_teaching"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."is_unseen"(timestamp with time zone, public.run_evaluators) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."is_unseen"(timestamp with time zone, public.run_evaluators) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."meeting_counts"(uuid, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."meeting_counts"(uuid, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."meetings"(uuid, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."meetings"(uuid, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."pair_grade_counts"(public.runs) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."pair_grade_counts"(public.runs) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."pair_outcomes"(uuid, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."pair_outcomes"(uuid, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."queue_comparisons"(uuid[]) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."row_outcomes"(uuid, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."row_outcomes"(uuid, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."sampled_grades"(public.run_evaluators) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."sampled_grades"(public.run_evaluators) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."slice_value"(public.run_rows, text) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."store_pair_verdicts"(private.handed_job[]) FROM PUBLIC;

REVOKE ALL ON FUNCTION "public"."grades_for_rubric"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."grades_for_rubric"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."mark_grades_taught"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."mark_grades_taught"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."meeting_rows"(uuid, uuid, uuid, uuid, text, integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."meeting_rows"(uuid, uuid, uuid, uuid, text, integer) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."outputs_to_grade"(uuid, uuid[], integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."outputs_to_grade"(uuid, uuid[], integer) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."pairs_to_grade"(uuid, integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."pairs_to_grade"(uuid, integer) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."set_grade"(uuid, uuid, boolean, text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."set_grade"(uuid, uuid, boolean, text) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."set_pair_grade"(uuid, uuid, uuid, text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."set_pair_grade"(uuid, uuid, uuid, text) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."slice_rows"(uuid, text, text, integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."slice_rows"(uuid, text, text, integer) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."slice_sums"(uuid, text, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."slice_sums"(uuid, text, uuid) TO "authenticated";

REVOKE ALL ON TABLE "public"."pair_grades" FROM "authenticated";

GRANT SELECT ON TABLE "public"."pair_grades" TO "authenticated";

REVOKE ALL ON TABLE "public"."pair_verdicts" FROM "authenticated";

GRANT SELECT ON TABLE "public"."pair_verdicts" TO "authenticated";

reset check_function_bodies;

-- Every grade so far was given blind, unless it was changed later, which was not recorded.
update public.grades set blind_passed = passed;
