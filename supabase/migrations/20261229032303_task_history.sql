-- Generated from supabase/schemas by `npm run db:migration`.

set check_function_bodies = off;

CREATE TABLE "public"."run_comparisons" ("workspace_id" uuid NOT NULL, "run_id" uuid NOT NULL, "key" text NOT NULL, "sums" jsonb NOT NULL, CONSTRAINT "run_comparisons_pkey" PRIMARY KEY (workspace_id, run_id));

ALTER TABLE "public"."run_comparisons" ENABLE ROW LEVEL SECURITY;

REVOKE ALL ON TABLE "public"."run_comparisons" FROM "anon";

REVOKE ALL ON TABLE "public"."run_comparisons" FROM "authenticated";

REVOKE ALL ON TABLE "public"."run_comparisons" FROM "service_role";

ALTER TABLE "public"."run_rows" ADD COLUMN "source_position" integer;

ALTER TABLE "public"."runs" ADD COLUMN "number" integer NOT NULL DEFAULT 0;

CREATE OR REPLACE FUNCTION private.best_config(p_run public.runs)
 RETURNS public.run_configs
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select c.* from public.run_configs c
  left join jsonb_to_recordset(p_run.summary -> 'configs') as s(id uuid, mean double precision, scored integer) on s.id = c.id
  where c.workspace_id = p_run.workspace_id and c.run_id = p_run.id
  order by c.dropped_at_row is not null, s.mean desc nulls last, s.scored desc, c.position limit 1
$function$;

CREATE OR REPLACE FUNCTION private.comparison_key(p_run public.runs, p_previous public.runs)
 RETURNS text
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select concat_ws(' ', extract(epoch from p_run.updated_at), p_previous.id, extract(epoch from p_previous.updated_at))
$function$;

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
    'prompt_key', md5((private.prompt_of(best) - '{provider,model,parameters}'::text[])::text),
    'parameters_key', md5(best.parameters::text),
    'scoring_key', md5(private.scoring_of(p_run.id)::text),
    'outdated', exists (
      select from public.run_evaluators
      where workspace_id = p_run.workspace_id and run_id = p_run.id and retired_at is null and outdated))
  from private.best_config(p_run) best
$function$;

CREATE OR REPLACE FUNCTION private.describe_rows(p_run public.runs, p_positions integer[], p_config uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
 SET enable_seqscan TO 'off'
 SET jit TO 'off'
AS $function$
begin
  return (
    select coalesce(jsonb_agg(jsonb_build_object(
      'id', (r).id, 'position', (r).position, 'number', coalesce((r).source_position, (r).position) + 1,
      'variable_values', (r).variable_values,
      'results', private.describe_results(r, p_config, null)) order by wanted.n), '[]')
    from unnest(p_positions) with ordinality wanted(at, n), lateral (
      select r from public.run_rows r
      where r.run_id = p_run.id and r.workspace_id = p_run.workspace_id and r.position = wanted.at offset 0) one);
end $function$;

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
    'run', private.describe_contender(p_run), 'created_at', p_run.created_at, 'simulated', p_run.simulated,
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

CREATE OR REPLACE FUNCTION private.is_trial(p_workspace uuid, p_run uuid)
 RETURNS boolean
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select exists (select from public.improvements where workspace_id = p_workspace and run_id = p_run)
$function$;

CREATE OR REPLACE FUNCTION private.number_run()
 RETURNS trigger
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  perform pg_advisory_xact_lock(hashtext('assay.run_numbers'), hashtext(new.task_id::text));
  select coalesce(max(number), 0) + 1 into new.number from public.runs where workspace_id = new.workspace_id and task_id = new.task_id;
  return new;
end $function$;

CREATE OR REPLACE FUNCTION private.previous_run(p_run public.runs)
 RETURNS public.runs
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select * from public.runs where not private.is_trial(p_run.workspace_id, p_run.id) and id = (
    select id from (
      select id, summary from public.runs
      where workspace_id = p_run.workspace_id and task_id = p_run.task_id and status = 'completed' and simulated = p_run.simulated
        and (created_at, number) < (p_run.created_at, p_run.number)
      order by created_at desc, number desc offset 0) earlier
    where not private.is_trial(p_run.workspace_id, id) and summary @? '$.configs[*] ? (@.scored > 0)' limit 1)
$function$;

CREATE OR REPLACE FUNCTION private.prompt_of(p_config public.run_configs)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select jsonb_build_object('provider', p_config.provider, 'model', p_config.model, 'parameters', p_config.parameters,
    'messages', messages, 'tools', tools, 'response_format', response_format, 'response_schema', response_schema)
  from public.run_prompts where id = p_config.prompt_id
$function$;

CREATE OR REPLACE FUNCTION private.sums_against_previous(p_run uuid)
 RETURNS SETOF public.run_comparisons
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
 SET enable_nestloop TO 'off'
 SET jit TO 'off'
AS $function$
declare
  run constant public.runs := private.my_run(p_run);
  previous constant public.runs := private.previous_run(run);
  own constant uuid := (private.best_config(run)).id;
  other constant uuid := (private.best_config(previous)).id;
begin
  if not run.finished or previous.id is null then return; end if;
  return query
  select run.workspace_id, run.id, private.comparison_key(run, previous), jsonb_build_object(
    'a', other, 'b', own, 'matched', count(*), 'n', count(difference), 'sum', coalesce(sum(difference), 0),
    'squares', coalesce(sum(difference * difference), 0),
    'wins', count(*) filter (where difference > 0), 'losses', count(*) filter (where difference < 0))
  from (
    select later.score - earlier.score as difference from private.matched_rows(run.id, previous.id) m
    left join private.row_scores(run.workspace_id, array[own]) later on later.row_id = m.row_id
    left join private.row_scores(run.workspace_id, array[other]) earlier on earlier.row_id = m.other_row_id) paired;
end $function$;

CREATE OR REPLACE FUNCTION public.compare_with_previous(p_run uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
begin
  insert into public.run_comparisons select * from private.sums_against_previous(p_run)
  on conflict (workspace_id, run_id) do update set key = excluded.key, sums = excluded.sums;
  return public.run_standings(array[p_run]);
end $function$;

REVOKE ALL ON FUNCTION "public"."compare_with_previous"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."compare_with_previous"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.confusion_rows(p_config uuid, p_evaluator uuid, p_expected text, p_given text DEFAULT NULL::text, p_offset integer DEFAULT 0, p_limit integer DEFAULT 10)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
 SET jit TO 'off'
AS $function$
  with compared as materialized (
    select * from private.compared_labels(p_config, p_evaluator)
  ), page as materialized (
    select c.result_id, c.row_id, w.position, coalesce(w.source_position, w.position) + 1 as number
    from compared c join public.run_rows w on w.id = c.row_id
    where c.expected = p_expected and case
      when p_given is null then c.given not in (select distinct expected from compared where expected is not null)
      else c.given = p_given end
    order by number, c.result_id offset greatest(p_offset, 0) limit least(greatest(p_limit, 1), 20)
  )
  select coalesce(jsonb_agg(jsonb_build_object(
    'id', r.id, 'position', page.position, 'number', page.number, 'output', private.excerpt(r.output),
    'values', (
      select coalesce(jsonb_agg(
        jsonb_build_array(name, private.excerpt(coalesce(w.variable_values ->> name, ''))) order by place), '[]')
      from unnest(run.columns) with ordinality as c (name, place))
  ) order by page.number, r.id), '[]')
  from page
  join public.results r on r.id = page.result_id
  join public.run_rows w on w.id = page.row_id
  join public.runs run on run.id = r.run_id
$function$;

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
  select * into dataset from public.datasets where workspace_id = workspace and id = (p_run ->> 'dataset_id')::uuid for share;
  if not found then raise sqlstate 'PT404' using message = 'Dataset not found'; end if;

  insert into public.runs (id, workspace_id, task_id, dataset_id, name, description, status, columns, row_count,
    repeats, max_cost, reuse, warnings, early_stop, baseline_position, margin, grid)
  select coalesce(given.id, gen_random_uuid()), workspace, given.task_id, dataset.id, given.name, given.description,
    case given.status when 'pending' then 'pending' else 'created' end, dataset.columns, dataset.row_count,
    given.repeats, given.max_cost, coalesce(given.reuse, false), coalesce(given.warnings, '{}'), coalesce(given.early_stop, false),
    given.baseline_position, given.margin,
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
  from public.dataset_rows where dataset_id = dataset.id;
  if run.early_stop then perform private.begin_early_stopping(run); end if;
  return run.id;
end $function$;

CREATE OR REPLACE FUNCTION public.describe_changed_rows(p_config uuid, p_baseline uuid, p_changes jsonb)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select coalesce(jsonb_agg(jsonb_build_object(
    'position', r.position, 'number', coalesce(r.source_position, r.position) + 1, 'values', r.variable_values,
    'before', jsonb_build_object('score', change -> 'before',
      'outputs', coalesce(private.outputs_of((change ->> 'baseline_row_id')::uuid, p_baseline), '[]')),
    'after', jsonb_build_object('score', change -> 'after', 'outputs', coalesce(private.outputs_of(r.id, p_config), '[]'))
  ) order by n), '[]')
  from jsonb_array_elements(p_changes) with ordinality item(change, n),
    lateral (select * from public.run_rows where id = (change ->> 'row_id')::uuid offset 0) r
  where n <= 100
$function$;

CREATE OR REPLACE FUNCTION public.list_run_rows(p_limit integer, p_offset integer, p_task uuid DEFAULT NULL::uuid, p_run uuid DEFAULT NULL::uuid, p_row uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_custom_plan'
AS $function$
declare
  mine constant uuid[] := array(select private.my_workspaces());
begin
  if p_run is not null then perform private.my_run(p_run); end if;
  if p_task is not null and not exists (select 1 from public.tasks where id = p_task and workspace_id = any (mine)) then
    raise sqlstate 'PT404' using message = 'Task not found';
  end if;
  return (
    with listed as materialized (
      select r.id, r.position, run.id as run_id, run.task_id, run.created_at
      from public.runs run join public.run_rows r on r.run_id = run.id and r.workspace_id = run.workspace_id
      where run.workspace_id = any (mine) and (p_task is null or run.task_id = p_task)
        and (p_run is null or run.id = p_run) and (p_row is null or r.id = p_row)
    ), page as materialized (
      select * from listed order by created_at desc, run_id, position limit least(p_limit, 1000) offset p_offset)
    select jsonb_build_object('total', (select count(*) from listed), 'items', (
      select coalesce(jsonb_agg((
        select jsonb_build_object('id', r.id, 'task_id', page.task_id, 'session_id', r.run_id, 'position', r.position,
          'number', coalesce(r.source_position, r.position) + 1, 'variable_values', r.variable_values, 'created_at', r.created_at, 'updated_at', r.updated_at)
        from public.run_rows r where r.id = page.id) order by created_at desc, run_id, position), '[]') from page)));
end $function$;

CREATE OR REPLACE FUNCTION public.outputs_to_rescore(p_run uuid, p_evaluators jsonb)
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  with run as materialized (
    select r.id, r.workspace_id, (
      select count(output) from public.results where config_id = any (array(
        select id from public.run_configs where workspace_id = r.workspace_id and run_id = r.id))) as outputs
    from private.my_run(p_run) r)
  select coalesce(jsonb_agg(run.outputs - coalesce((
    select max((select count(*) from public.scores where evaluator_id = old.id and (error is null or old.retired_at is null)))
    from public.run_evaluators old
    where old.workspace_id = run.workspace_id and old.run_id = run.id and not old.outdated and private.rubric_of(old) = private.rubric_of(
      jsonb_populate_record(null::public.run_evaluators, '{"options": {}, "variables": []}'::jsonb || item.value))
  ), 0) order by item.n), '[]')
  from run, jsonb_array_elements(p_evaluators) with ordinality item(value, n) where item.n <= 20
$function$;

REVOKE ALL ON FUNCTION "public"."outputs_to_rescore"(uuid, jsonb) FROM "anon";

REVOKE ALL ON FUNCTION "public"."outputs_to_rescore"(uuid, jsonb) FROM "service_role";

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
  delete from public.results where error is not null and config_id = any (array(
    select id from public.run_configs where workspace_id = run.workspace_id and run_id = run.id));
  perform private.recount_run(run.id);
  perform private.change_cap(run.id, p_max_cost);
  perform private.run_all_rows(run.id);
end $function$;

CREATE OR REPLACE FUNCTION public.run_results(p_run uuid, p_limit integer, p_offset integer, p_config uuid DEFAULT NULL::uuid, p_filter text DEFAULT 'all'::text, p_search text DEFAULT ''::text, p_sort text DEFAULT 'position'::text)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  run constant public.runs := private.my_run(p_run);
  total integer := run.row_count;
  page integer[];
begin
  if p_filter not in ('all', 'failed', 'errored', 'disagreeing')
    or p_sort not in ('position', 'number', 'lowest_score', 'highest_score', 'slowest', 'costliest') then
    raise sqlstate 'PT400' using message = 'There is no such filter or order.';
  end if;
  p_limit := least(p_limit, 100);
  if (p_filter, p_search, p_sort) = ('all', '', 'position') then
    page := array(select generate_series(p_offset, p_offset + p_limit - 1));
  else
    page := private.find_rows(run, p_config, p_filter, p_search, p_sort);
    total := cardinality(page);
    page := page[p_offset + 1:p_offset + p_limit];
  end if;
  return jsonb_build_object('total', total, 'items', private.describe_rows(run, page, p_config));
end $function$;

CREATE OR REPLACE FUNCTION public.run_standings(p_runs uuid[])
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
 SET jit TO 'off'
AS $function$
  select coalesce(jsonb_agg(private.describe_standing(r) order by r.created_at desc, r.number desc), '[]') from public.runs r
  where r.id = any (p_runs[1:50]) and r.finished and r.workspace_id = any (array(select private.my_workspaces()))
$function$;

REVOKE ALL ON FUNCTION "public"."run_standings"(uuid[]) FROM "anon";

REVOKE ALL ON FUNCTION "public"."run_standings"(uuid[]) FROM "service_role";

CREATE OR REPLACE FUNCTION public.task_history(p_task uuid, p_limit integer, p_offset integer)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  workspace uuid;
begin
  select workspace_id into workspace from public.tasks
  where id = p_task and workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
  return (
    with listed as materialized (
      select id, created_at, number from public.runs r
      where workspace_id = workspace and task_id = p_task and status = 'completed' and not private.is_trial(workspace, id))
    select jsonb_build_object('total', (select count(*) from listed), 'items', to_jsonb(array(
      select id from listed order by created_at desc, number desc limit least(p_limit, 1000) offset p_offset))));
end $function$;

REVOKE ALL ON FUNCTION "public"."task_history"(uuid, integer, integer) FROM "anon";

REVOKE ALL ON FUNCTION "public"."task_history"(uuid, integer, integer) FROM "service_role";

ALTER TABLE "public"."run_comparisons" ADD CONSTRAINT "run_comparisons_workspace_id_run_id_fkey" FOREIGN KEY (workspace_id, run_id) REFERENCES public.runs(workspace_id, id) ON DELETE CASCADE;

CREATE TRIGGER number BEFORE INSERT ON public.runs FOR EACH ROW EXECUTE FUNCTION private.number_run();

REVOKE ALL ON FUNCTION "private"."best_config"(public.runs) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."comparison_key"(public.runs, public.runs) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."describe_contender"(public.runs) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."describe_standing"(public.runs) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."is_trial"(uuid, uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."number_run"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."previous_run"(public.runs) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."prompt_of"(public.run_configs) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."sums_against_previous"(uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "public"."compare_with_previous"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."compare_with_previous"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."outputs_to_rescore"(uuid, jsonb) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."outputs_to_rescore"(uuid, jsonb) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."run_standings"(uuid[]) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."run_standings"(uuid[]) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."task_history"(uuid, integer, integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."task_history"(uuid, integer, integer) TO "authenticated";

reset check_function_bodies;

-- Stored runs are numbered in the order of their making.
alter table public.runs disable trigger touch;
update public.runs r set number = counted.number
from (select id, row_number() over (partition by task_id order by created_at, id) as number from public.runs) counted
where counted.id = r.id;
alter table public.runs enable trigger touch;

-- A shuffled run's rows get their numbers back from the dataset, where it still has every one of them.
update public.run_rows r set source_position = placed.position
from (
  select w.id, row_number() over (partition by w.run_id order by d.position) - 1 as position,
    count(*) over (partition by w.run_id) = run.row_count as is_whole
  from public.runs run
  join public.run_rows w on w.run_id = run.id
  join public.dataset_rows d on d.id = w.source_row_id
  where run.early_stop) placed
where placed.id = r.id and placed.is_whole;
