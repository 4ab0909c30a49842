-- Generated from supabase/schemas by `npm run db:migration`.

set check_function_bodies = off;

DROP INDEX "public"."score_events_saved_prompt_id_workspace_id_idx";

DROP FUNCTION "private"."claim_jobs"(uuid, integer, timestamp with time zone, jsonb);

DROP FUNCTION "private"."current_prompt"(public.variants);

DROP FUNCTION "private"."describe_variant"(public.variants);

DROP FUNCTION "private"."task_metrics"(public.tasks);

DROP FUNCTION "public"."task_overview"(uuid);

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

CREATE OR REPLACE FUNCTION private.current_prompt(variant public.variants)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  return (
    select jsonb_build_object(
      'provider', variant.provider, 'model', variant.model, 'tools', variant.tools,
      'messages', (
        select coalesce(jsonb_agg(case jsonb_typeof(message) when 'object' then message - 'id' else message end order by n), '[]')
        from jsonb_array_elements(variant.messages) with ordinality item(message, n)),
      'parameters',
        '{"temperature": 0.7, "topP": 1, "frequencyPenalty": 0, "presencePenalty": 0, "stopSequences": []}'::jsonb || variant.parameters,
      'response_format', format,
      'response_schema', case
        when format <> 'schema' then ''
        when variant.response_format is null or variant.response_schema = '' then t.response_schema
        else variant.response_schema end) || private.with_types(private.file_types(t.variables))
    from public.tasks t, coalesce(variant.response_format, t.response_format) format
    where t.id = variant.task_id);
end $function$;

CREATE OR REPLACE FUNCTION private.describe_results(p_row public.run_rows, p_config uuid, p_result uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
 SET enable_seqscan TO 'off'
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_generic_plan'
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

CREATE OR REPLACE FUNCTION private.describe_rows(p_run public.runs, p_positions integer[], p_config uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
 SET enable_seqscan TO 'off'
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_generic_plan'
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

CREATE OR REPLACE FUNCTION private.describe_variant(variant public.variants)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  return (
    select to_jsonb(variant) || jsonb_build_object(
      'version', coalesce(max(version) filter (where prompt = (select private.current_prompt(variant))), max(version) + 1, 1))
    from public.variant_versions where workspace_id = variant.workspace_id and variant_id = variant.id);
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
      where row_id = cell.row_id and workspace_id = p_run.workspace_id and (config_id = cell.config_id) is true and repeat = cell.repeat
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
    from unnest(p_results) given(id) cross join lateral (select * from public.results where id = given.id offset 0) o
    join public.runs run on run.id = o.run_id
    join public.run_rows r on r.id = o.row_id
    join public.run_configs c on c.id = o.config_id
    join public.run_prompts p on p.id = c.prompt_id
    join public.run_evaluators e on e.workspace_id = o.workspace_id and e.run_id = o.run_id and e.retired_at is null and e.type <> 'pairwise'
    where o.output is not null
  ), lacking as materialized (
    select w.*, case when w.reuse then (
      select s from public.scores s
      where s.call_key = w.call_key and s.score is not null and not s.skipped and s.workspace_id = w.workspace_id and s.run_id <> w.run_id
      order by s.created_at desc limit 1) end as earlier
    from wanted w
    where (
      select true from public.scores
      where result_id = w.result_id and workspace_id = w.workspace_id and (evaluator_id = w.evaluator_id) is true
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

CREATE OR REPLACE FUNCTION private.require_page(p_limit integer, p_offset integer)
 RETURNS void
 LANGUAGE plpgsql
 IMMUTABLE
 SET search_path TO ''
AS $function$
begin
  if p_limit < 0 or p_offset < 0 then raise sqlstate 'PT400' using message = 'A limit or an offset cannot be negative.'; end if;
end $function$;

CREATE OR REPLACE FUNCTION private.results_of_row(p_row public.run_rows)
 RETURNS TABLE(id uuid, row_id uuid, prompt_id uuid, config_position integer, repeat integer)
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
#variable_conflict use_column
begin
  return query
  select o.id, p_row.id, c.prompt_id, c.position, o.repeat
  from (
    select id, config_id, repeat from public.results where row_id = p_row.id and workspace_id = p_row.workspace_id
    union all
    select id, config_id, null from public.imported_results where row_id = p_row.id and workspace_id = p_row.workspace_id) o
  join public.run_configs c on c.id = o.config_id;
end $function$;

CREATE OR REPLACE FUNCTION private.row_outcomes(p_workspace uuid, p_run uuid)
 RETURNS TABLE(evaluator_id uuid, a uuid, b uuid, row_id uuid, outcome text, picks bigint, first_picks bigint, unequal_picks bigint, longer_picks bigint)
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select evaluator_id, a, b, row_id,
    case when 2 * count(*) filter (where outcome = 'error') > count(*) then 'error'
      else case sign(sum(case outcome when 'a' then -1 when 'b' then 1 else 0 end)) when 1 then 'b' when -1 then 'a'
        else case when bool_and(outcome in ('tie', 'error')) then 'tie' else 'inconsistent' end end end,
    sum(picks), sum(first_picks), sum(picks) filter (where is_unequal), sum(longer_picks) filter (where is_unequal)
  from private.pair_outcomes(p_workspace, p_run) group by evaluator_id, a, b, row_id
$function$;

CREATE OR REPLACE FUNCTION private.task_metrics(task public.tasks)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  return (
    with runs as (
      select r.created_at, r.updated_at, case when r.simulated then 0 else r.spent end as spent, c.* from public.runs r, lateral (
        select sum(results) as outputs, sum(scored) filter (where not r.simulated) as scored,
          sum(mean * scored) filter (where not r.simulated) as points, max(mean) filter (where not r.simulated) as best
        from jsonb_to_recordset(r.summary -> 'configs') as config(results integer, scored integer, mean double precision)) c
      where r.workspace_id = task.workspace_id and r.task_id = task.id
    ), variants as (
      select count(*) as total, count(*) filter (where status = 'active' or id = (
        select variant_id from public.variant_versions where id = task.deployed_version_id)) as active
      from public.variants where workspace_id = task.workspace_id and task_id = task.id
    ), trend as (
      select latest[1] - latest[2] as change
      from (select array(select best from runs where best is not null order by created_at desc limit 2) as latest) scores
    )
    select jsonb_build_object(
      'totalVariants', (select total from variants),
      'activeVariants', (select active from variants),
      'totalUsage', coalesce(sum(outputs), 0),
      'averageSuccessRate', sum(points) / nullif(sum(scored), 0),
      'totalCost', coalesce(sum(spent), 0),
      'lastActivity', greatest(task.updated_at, max(updated_at)),
      'performanceTrend', (select case when change > 0.05 then 'improving' when change < -0.05 then 'declining' else 'stable' end from trend))
    from runs);
end $function$;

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
    left join public.scores s on s.workspace_id = o.workspace_id and s.result_id = o.id and (s.evaluator_id = e.id) is true
    where e.workspace_id = o.workspace_id and e.run_id = o.run_id and e.retired_at is null and e.type <> 'pairwise')
  where o.id = any (p_results);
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

CREATE OR REPLACE FUNCTION public.export_run_rows(p_run uuid, p_positions integer[], p_config uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  run constant public.runs := private.my_run(p_run);
  items jsonb[] := '{}';
  at integer;
  next_row jsonb;
  bytes bigint := 0;
  began constant timestamptz := clock_timestamp();
begin
  foreach at in array p_positions[1:250] loop
    next_row := private.describe_rows(run, array[at], p_config) -> 0;
    items := array_append(items, next_row);
    bytes := bytes + coalesce(octet_length(next_row::text), 0);
    exit when bytes > 4194304 or clock_timestamp() > began + interval '20 ms';
  end loop;
  return to_jsonb(items);
end $function$;

CREATE OR REPLACE FUNCTION public.list_results(p_limit integer, p_offset integer, p_run uuid DEFAULT NULL::uuid, p_row uuid DEFAULT NULL::uuid, p_result uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
 SET jit TO 'off'
 SET enable_seqscan TO 'off'
 SET enable_bitmapscan TO 'off'
 SET plan_cache_mode TO 'force_custom_plan'
AS $function$
declare
  mine constant uuid[] := private.listed_workspaces(num_nonnulls(p_run, p_row, p_result) > 0);
  is_whole constant boolean := p_row is null and p_result is null;
  only_row constant uuid := coalesce(p_row,
    (select row_id from public.results where id = p_result), (select row_id from public.imported_results where id = p_result));
begin
  perform private.require_page(p_limit, p_offset);
  if p_run is not null then perform private.my_run(p_run); end if;
  if p_row is not null then perform private.my_run_row(p_row); end if;
  return (
    with sizes as materialized (
      select run.id, run.workspace_id, run.created_at, case when is_whole then (
        select coalesce(sum(
          (select count(*) from public.results where config_id = c.id and workspace_id = c.workspace_id)
          + (select count(*) from public.imported_results where config_id = c.id and workspace_id = c.workspace_id)), 0)
        from public.run_configs c where c.workspace_id = run.workspace_id and c.run_id = run.id
      ) else (
        select count(*) from public.run_rows r, private.results_of_row(r) o where r.id = only_row and o.id = coalesce(p_result, o.id)
      ) end::bigint as size
      from public.runs run
      where workspace_id = any (mine) and not is_search and (p_run is null or id = p_run)
        and (is_whole or id = (select run_id from public.run_rows where id = only_row))
    ), spans as materialized (
      select s.*, greatest(p_offset - before, 0) as skipped, least(coalesce(p_offset, 0)::bigint + least(p_limit, 1000) - before, size) as reached
      from (select *, (sum(size) over (order by created_at desc, id) - size)::bigint as before from sizes) s
    ), page as materialized (
      select s.before, o.* from spans s, lateral (
        select r.position, o.* from public.run_rows r, private.results_of_row(r) o
        where r.run_id = s.id and r.workspace_id = s.workspace_id and (is_whole or (r.id = only_row and o.id = coalesce(p_result, o.id)))
        order by r.position, o.config_position, o.repeat, o.id offset s.skipped limit greatest(s.reached - s.skipped, 0)) o
      where s.reached > s.skipped)
    select jsonb_build_object('total', (select coalesce(sum(size), 0) from sizes), 'items', (
      select coalesce(jsonb_agg((
        select private.describe_results(r, null, page.id) -> 0 || jsonb_build_object(
          'prompt_id', page.prompt_id, 'variable_values', r.variable_values) || (
          select jsonb_build_object('messages', messages, 'variable_types', variable_types) from public.run_prompts where id = page.prompt_id)
        from public.run_rows r where r.id = page.row_id) order by before, position, config_position, repeat, id), '[]') from page)));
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
  perform private.require_page(p_limit, p_offset);
  if p_run is not null then perform private.my_run(p_run); end if;
  if p_task is not null and not exists (select 1 from public.tasks where id = p_task and workspace_id = any (mine)) then
    raise sqlstate 'PT404' using message = 'Task not found';
  end if;
  return (
    with sizes as materialized (
      select id, workspace_id, task_id, created_at, case when p_row is null then row_count else 1 end as size from public.runs
      where workspace_id = any (mine) and not is_search and (p_task is null or task_id = p_task) and (p_run is null or id = p_run)
        and (p_row is null or id = (select run_id from public.run_rows where id = p_row))
    ), spans as materialized (
      select s.*, greatest(p_offset - before, 0) as skipped, least(coalesce(p_offset, 0)::bigint + least(p_limit, 1000) - before, size) as reached
      from (select *, sum(size) over (order by created_at desc, id) - size as before from sizes) s)
    select jsonb_build_object('total', (select coalesce(sum(size), 0) from sizes), 'items', coalesce(jsonb_agg(jsonb_build_object(
      'id', r.id, 'task_id', s.task_id, 'session_id', r.run_id, 'position', r.position, 'number', coalesce(r.source_position, r.position) + 1,
      'variable_values', r.variable_values, 'created_at', r.created_at, 'updated_at', r.updated_at) order by s.before, r.position), '[]'))
    from spans s, lateral (
      select * from public.run_rows where run_id = s.id and workspace_id = s.workspace_id
        and (id = p_row or (p_row is null and position >= s.skipped and position < s.reached)) offset 0) r
    where s.reached > s.skipped);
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

CREATE OR REPLACE FUNCTION public.read_experiment(p_experiment uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select to_jsonb(e) || jsonb_build_object('events', array(
    select to_jsonb(s) from public.score_events s where workspace_id = e.workspace_id and saved_prompt_id = e.saved_prompt_id and experiment_id = e.id order by id))
  from public.experiments e where id = p_experiment and workspace_id = any (array(select private.my_workspaces()))
$function$;

CREATE OR REPLACE FUNCTION public.set_monitor(p_saved uuid, p_monitor jsonb)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  saved constant public.saved_prompts := private.my_saved_prompt(p_saved);
begin
  perform private.require_role(saved.workspace_id, 'editor');
  delete from public.score_events where workspace_id = saved.workspace_id and saved_prompt_id = saved.id and experiment_id is null
    and exists (select from public.monitors where saved_prompt_id = saved.id and kpis <> p_monitor -> 'kpis');
  insert into public.monitors as m (workspace_id, saved_prompt_id, sample_rate, kpis, max_cost_per_day, webhook_url, paid_by)
  select saved.workspace_id, saved.id, sample_rate, kpis, max_cost_per_day, webhook_url, auth.uid()
  from jsonb_populate_record(null::public.monitors, p_monitor)
  on conflict (saved_prompt_id) do update set
    sample_rate = excluded.sample_rate, kpis = excluded.kpis, max_cost_per_day = excluded.max_cost_per_day, webhook_url = excluded.webhook_url,
    paid_by = excluded.paid_by, problem = null, watch = case when m.kpis = excluded.kpis then m.watch end;
end $function$;

CREATE OR REPLACE FUNCTION public.task_overview(p_task uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  return (
    select jsonb_build_object('metrics', private.task_metrics(t), 'deployment', (
      select jsonb_build_object('variantId', v.id, 'version', d.version, 'changed', d.prompt <> private.current_prompt(v))
      from public.variant_versions d join public.variants v on v.id = d.variant_id
      where d.id = t.deployed_version_id))
    from public.tasks t where t.id = p_task);
end $function$;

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

CREATE INDEX monitors_workspace_id_saved_prompt_id_idx ON public.monitors USING btree (workspace_id, saved_prompt_id);

CREATE INDEX score_events_workspace_id_saved_prompt_id_idx ON public.score_events USING btree (workspace_id, saved_prompt_id);

REVOKE ALL ON FUNCTION "private"."claim_jobs"(uuid, integer, timestamp with time zone, jsonb, jsonb) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."current_prompt"(public.variants) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."current_prompt"(public.variants) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."describe_variant"(public.variants) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."describe_variant"(public.variants) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."require_page"(integer, integer) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."results_of_row"(public.run_rows) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."task_metrics"(public.tasks) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."task_metrics"(public.tasks) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."task_overview"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."task_overview"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."worker_batch"(uuid, jsonb, jsonb, integer, integer, jsonb, jsonb) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."worker_batch"(uuid, jsonb, jsonb, integer, integer, jsonb, jsonb) TO "service_role";

reset check_function_bodies;
