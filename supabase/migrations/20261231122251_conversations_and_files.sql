-- Generated from supabase/schemas by `npm run db:migration`.

set check_function_bodies = off;

CREATE TABLE "public"."files" ("workspace_id" uuid NOT NULL, "hash" text NOT NULL, "type" text NOT NULL, "bytes" integer NOT NULL, "width" bigint NOT NULL, "height" bigint NOT NULL, "pages" integer NOT NULL, "text_bytes" integer NOT NULL, "data" text NOT NULL, "created_at" timestamp with time zone NOT NULL DEFAULT now(), "checked_at" timestamp with time zone NOT NULL DEFAULT now(), "unused_since" timestamp with time zone, CONSTRAINT "files_hash_check" CHECK ((hash ~ '^[0-9a-f]{64}$'::text)), CONSTRAINT "files_pkey" PRIMARY KEY (workspace_id, hash));

ALTER TABLE "public"."files" ENABLE ROW LEVEL SECURITY;

REVOKE ALL ON TABLE "public"."files" FROM "anon";

REVOKE ALL ON TABLE "public"."files" FROM "service_role";

ALTER TABLE "public"."jobs" ADD COLUMN "progress" jsonb;

ALTER TABLE "public"."jobs" ADD COLUMN "file_load" integer NOT NULL DEFAULT 0;

ALTER TABLE "public"."results" ADD COLUMN "steps" jsonb;

ALTER TABLE "public"."run_prompts" ADD COLUMN "variable_types" jsonb;

ALTER TABLE "public"."run_prompts" ADD COLUMN "takes_files" boolean GENERATED ALWAYS AS (((variable_types IS NOT NULL) OR (messages @> '[{"role": "history"}]'::jsonb) OR (messages @> '[{"role": "turns"}]'::jsonb))) STORED NOT NULL;

ALTER TABLE "public"."scores" ADD COLUMN "fields" jsonb;

CREATE OR REPLACE FUNCTION private.add_file(p_workspace uuid, p_file jsonb)
 RETURNS void
 LANGUAGE sql
 SET search_path TO ''
AS $function$
  insert into public.files (workspace_id, hash, type, bytes, width, height, pages, text_bytes, data)
  select p_workspace, hash, type, bytes, width, height, pages, text_bytes, data from jsonb_populate_record(null::public.files, p_file)
  on conflict (workspace_id, hash) do update set unused_since = null
$function$;

CREATE OR REPLACE FUNCTION private.add_run_configs(p_run public.runs, p_prompts jsonb, p_configs jsonb)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  insert into public.run_prompts (workspace_id, run_id, position, label, variant_id, version,
    provider, model, messages, parameters, tools, response_format, response_schema, variables, code_version, earlier_commit, reuse,
    variable_types)
  select p_run.workspace_id, p_run.id, item.n - 1, p.label, v.variant_id, v.version,
    p.provider, p.model, p.messages, p.parameters, p.tools, p.response_format, p.response_schema, coalesce(p.variables, p_run.columns),
    p.code_version, p.earlier_commit, p.reuse, p.variable_types
  from jsonb_array_elements(p_prompts) with ordinality item(value, n),
    jsonb_populate_record(null::public.run_prompts, item.value) p,
    private.record_version(p_run.workspace_id, p.variant_id, jsonb_build_object(
      'provider', p.provider, 'model', p.model, 'messages', p.messages, 'parameters', p.parameters, 'tools', p.tools,
      'response_format', p.response_format, 'response_schema', p.response_schema) || private.with_types(p.variable_types)) v
  where item.n <= 32;

  insert into public.run_configs (workspace_id, run_id, prompt_id, position, label, provider, model, parameters, temperature, call_key)
  select p_run.workspace_id, p_run.id, p.id, item.n - 1, c.label, c.provider, c.model, c.parameters, c.temperature,
    private.call_key(p_run.workspace_id, c.provider,
      jsonb_build_array(c.model, c.parameters, p.messages, p.tools, p.response_format, p.response_schema)
        || coalesce(p.variable_types, '[]') || case c.provider when '_code' then jsonb_build_array(coalesce(p.code_version, p.id::text), p.variables) else '[]' end)
  from jsonb_array_elements(p_configs) with ordinality item(value, n)
  cross join jsonb_populate_record(null::public.run_configs, item.value) c
  join public.run_prompts p
    on p.workspace_id = p_run.workspace_id and p.run_id = p_run.id and p.position = (item.value ->> 'prompt')::integer;
  if not found then raise sqlstate 'PT400' using message = 'A run needs at least one prompt.'; end if;
end $function$;

CREATE OR REPLACE FUNCTION private.blind_output(p_result uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select jsonb_build_object('id', o.id, 'output', o.output, 'context', o.context, 'messages', p.messages, 'values', r.variable_values,
    'variable_types', p.variable_types, 'steps', o.steps)
  from public.results o
  join public.run_rows r on r.id = o.row_id
  join public.run_configs c on c.id = o.config_id
  join public.run_prompts p on p.id = c.prompt_id
  where o.id = p_result
$function$;

CREATE OR REPLACE FUNCTION private.checked_fields(p_config uuid, p_evaluator uuid)
 RETURNS TABLE(result_id uuid, row_id uuid, fields jsonb)
 LANGUAGE sql
 STABLE
 SET search_path TO ''
 SET enable_hashjoin TO 'on'
 SET enable_nestloop TO 'off'
 SET jit TO 'off'
AS $function$
  select r.id, r.row_id, s.fields from public.results r
  join public.scores s on s.workspace_id = r.workspace_id and s.result_id = r.id and s.evaluator_id = p_evaluator
  where r.config_id = p_config and s.fields is not null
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
        sum(input_bound + file_load) over (order by user_turn, id) - input_bound - file_load as bytes_before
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

CREATE OR REPLACE FUNCTION private.copy_task_files(p_task public.tasks, p_to uuid)
 RETURNS void
 LANGUAGE sql
 SET search_path TO ''
AS $function$
  insert into public.files (workspace_id, hash, type, bytes, width, height, pages, text_bytes, data)
  select p_to, hash, type, bytes, width, height, pages, text_bytes, data from public.files
  where workspace_id = p_task.workspace_id and hash in (
    select unnest(private.file_hashes(variable_values)) from (
      select variable_values from public.dataset_rows where dataset_id in (select dataset_id from private.datasets_to_move(p_task))
      union all
      select variable_values from public.run_rows
      where run_id in (select id from public.runs where workspace_id = p_task.workspace_id and task_id = p_task.id)
      union all
      select p_task.variables) used
    where variable_values::text like '%assay-file:%')
  on conflict (workspace_id, hash) do update set unused_since = null
$function$;

CREATE OR REPLACE FUNCTION private.current_prompt(variant public.variants)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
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
  where t.id = variant.task_id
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
          'result', (select private.scored_result(o) from public.results o where o.id = w.result_id)
        ) order by w.row_position, w.id), '[]') from work w),
      'configs', (
        select coalesce(jsonb_object_agg(c.id, jsonb_build_object(
          'messages', p.messages, 'parameters', c.parameters, 'tools', p.tools, 'variable_types', p.variable_types,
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

CREATE OR REPLACE FUNCTION private.file_hashes(p_values jsonb)
 RETURNS text[]
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$
  select array(select distinct found[1] from regexp_matches(p_values::text, 'assay-file:([0-9a-f]{64})', 'g') found)
$function$;

CREATE OR REPLACE FUNCTION private.file_types(p_variables jsonb)
 RETURNS jsonb
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$
  select jsonb_object_agg(normalize(btrim(variable ->> 'name')), variable -> 'type') from jsonb_array_elements(p_variables) variable
  where variable ->> 'type' in ('image', 'file') and btrim(variable ->> 'name') <> ''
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
  perform private.close_jobs(handed);
  perform private.requeue_jobs(handed);
  perform private.pause_run((h.job).run_id, h.outcome ->> 'code', h.outcome ->> 'error')
  from unnest(handed) h where h.kind = 'pause';
end $function$;

CREATE OR REPLACE FUNCTION private.output_excerpt(p_result uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select jsonb_build_object(
    'id', r.id, 'position', w.position, 'number', coalesce(w.source_position, w.position) + 1, 'output', private.excerpt(r.output),
    'values', (
      select coalesce(jsonb_agg(
        jsonb_build_array(name, case when cell like 'data:%' then cell else private.excerpt(cell) end) order by place), '[]')
      from unnest(run.columns) with ordinality as c (name, place), coalesce(w.variable_values ->> name, '') cell))
  from public.results r join public.run_rows w on w.id = r.row_id join public.runs run on run.id = r.run_id
  where r.id = p_result
$function$;

CREATE OR REPLACE FUNCTION private.prompt_of(p_config public.run_configs)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select jsonb_build_object('provider', p_config.provider, 'model', p_config.model, 'parameters', p_config.parameters,
    'messages', messages, 'tools', tools, 'response_format', response_format, 'response_schema', response_schema)
    || private.with_types(variable_types)
  from public.run_prompts where id = p_config.prompt_id
$function$;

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
      where row_id = cell.row_id and workspace_id = p_run.workspace_id and config_id = cell.config_id and repeat = cell.repeat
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
      case when p.takes_files then (private.row_load(p, r)).file_load else 0 end as file_load,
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
end $function$;

CREATE OR REPLACE FUNCTION private.row_load(p_prompt public.run_prompts, p_row public.run_rows, OUT row_bytes integer, OUT file_load integer)
 RETURNS record
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
declare
  -- About what a page of a PDF takes as a picture.
  page_bytes constant integer := 300000;
  cells constant jsonb := (select jsonb_object_agg(name, p_row.variable_values -> name) from unnest(p_prompt.variables) name);
begin
  row_bytes := octet_length(regexp_replace(p_row.variable_values::text, ';base64,[A-Za-z0-9+/=_-]+', '', 'g'));
  select least(1e8, p_row.size_bytes - row_bytes
    + coalesce(sum(case type when 'application/pdf' then bytes + pages * page_bytes else bytes end), 0)) into file_load
  from public.files where workspace_id = p_row.workspace_id and hash = any (private.file_hashes(cells));
end $function$;

CREATE OR REPLACE FUNCTION private.scored_result(o public.results)
 RETURNS jsonb
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$
  select jsonb_build_object('output', o.output, 'context', o.context, 'latency_ms', o.latency_ms, 'stop_reason', o.stop_reason,
    'steps', o.steps, 'cost', case when o.reused then o.original_cost else o.cost end)
$function$;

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
      input_tokens, output_tokens, reasoning_tokens, cost, latency_ms, simulated, call_key, thinking, context, steps)
    select (h.job).workspace_id, (h.job).run_id, (h.job).row_id, (h.job).config_id, (h.job).repeat,
      h.outcome ->> 'output', h.outcome ->> 'error', h.outcome ->> 'stop_reason', h.outcome -> 'sent',
      (h.outcome #>> '{usage,input}')::integer, (h.outcome #>> '{usage,output}')::integer,
      (h.outcome #>> '{usage,reasoning}')::integer,
      coalesce((h.outcome ->> 'total_cost')::numeric, h.cost, (h.outcome ->> 'reported_cost')::numeric),
      (h.outcome ->> 'latency_ms')::integer, h.simulated, (h.job).call_key, h.outcome ->> 'thinking', h.outcome ->> 'context',
      h.outcome -> 'steps'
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
      expected_label, given_label, call_key, skipped, fields)
    select (h.job).workspace_id, (h.job).run_id, (h.job).result_id, (h.job).evaluator_id,
      -- Rounded, because the square of a score like 1e-200 would underflow and fail every user's batch.
      round((h.outcome ->> 'score')::numeric, 20)::double precision, h.outcome ->> 'reason', h.outcome ->> 'error',
      coalesce(h.cost + (h.job).reask_cost, h.cost, (h.job).reask_cost), (h.outcome ->> 'latency_ms')::integer, h.simulated,
      h.outcome #>> '{labels,expected}', h.outcome #>> '{labels,given}', (h.job).call_key, h.outcome ? 'skipped',
      h.outcome -> 'fields'
    from unnest(p_handed) h where h.kind in ('finished', 'failed') and (h.job).result_id is not null
    returning result_id)
  select array_agg(result_id) into scored from inserted;
  if scored is not null then perform private.update_result_scores(scored); end if;
end $function$;

CREATE OR REPLACE FUNCTION private.sweep_files()
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
 SET enable_seqscan TO 'off'
 SET jit TO 'off'
AS $function$
declare
  file record;
  used boolean;
begin
  -- The workspace is compared as text, so that the planner goes by the hash and not through all of a workspace's rows.
  for file in select workspace_id, hash, unused_since from public.files order by checked_at limit 2000 for update skip locked loop
    used := exists (
      select from public.dataset_rows where variable_values::text like '%assay-file:%'
        and private.file_hashes(variable_values) @> array[file.hash] and workspace_id::text = file.workspace_id::text
      union all
      select from public.run_rows where variable_values::text like '%assay-file:%'
        and private.file_hashes(variable_values) @> array[file.hash] and workspace_id::text = file.workspace_id::text
      union all
      select from public.prompt_calls where variable_values::text like '%assay-file:%'
        and private.file_hashes(variable_values) @> array[file.hash] and workspace_id::text = file.workspace_id::text
      union all
      select from public.tasks where workspace_id = file.workspace_id and strpos(variables::text, file.hash) > 0);
    if not used and file.unused_since < now() - interval '1 day' then
      delete from public.files where (workspace_id, hash) = (file.workspace_id, file.hash);
    else
      update public.files set checked_at = clock_timestamp(), unused_since = case when not used then coalesce(unused_since, now()) end
      where (workspace_id, hash) = (file.workspace_id, file.hash);
    end if;
  end loop;
end $function$;

CREATE OR REPLACE FUNCTION private.with_progress(p_outcome jsonb, p_cost numeric, p_progress jsonb)
 RETURNS jsonb
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$
  select p_outcome || jsonb_strip_nulls(jsonb_build_object(
    'usage', (
      select jsonb_object_agg(kind, coalesce((p_outcome -> 'usage' ->> kind)::bigint, 0) + coalesce((p_progress -> 'usage' ->> kind)::bigint, 0))
      from unnest('{input,output,reasoning}'::text[]) kind),
    'latency_ms', (p_outcome ->> 'latency_ms')::integer + (p_progress ->> 'latency_ms')::integer,
    'total_cost', (p_progress ->> 'total_cost')::numeric + coalesce(p_cost, 0),
    'steps', coalesce(p_outcome -> 'steps', p_progress -> 'steps')))
$function$;

CREATE OR REPLACE FUNCTION private.with_types(p_types jsonb)
 RETURNS jsonb
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$
  select jsonb_strip_nulls(jsonb_build_object('variable_types', p_types))
$function$;

CREATE OR REPLACE FUNCTION public.apply_rename(p_plan jsonb)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  changed constant text := 'A prompt, KPI or dataset was changed in the meantime, so nothing was renamed. Try again.';
  new_name constant text := p_plan ->> 'to';
  entry jsonb;
begin
  -- Variants come before their tasks, as in an autosave.
  for entry in select jsonb_array_elements(p_plan -> 'variants') loop
    update public.variants set messages = entry -> 'messages', tools = coalesce(entry -> 'tools', tools)
    where id = (entry ->> 'id')::uuid and revision = (entry ->> 'revision')::integer;
    if not found then raise sqlstate 'PT409' using message = changed; end if;
  end loop;

  for entry in select jsonb_array_elements(p_plan -> 'evaluators') loop
    update public.evaluators set goal = entry ->> 'goal', instructions = entry ->> 'instructions',
      options = options || (entry -> 'options'), expected_column = entry ->> 'expected_column'
    where id = (entry ->> 'id')::uuid and updated_at = (entry ->> 'updated_at')::timestamptz;
    if not found then raise sqlstate 'PT409' using message = changed; end if;
  end loop;

  -- In place, so that a default value keeps its every digit.
  for entry in select jsonb_array_elements(p_plan -> 'variables') loop
    update public.tasks set variables = jsonb_set(variables, array[entry ->> 'index', 'name'], to_jsonb(new_name))
    where id = (entry ->> 'task_id')::uuid and variables #>> array[entry ->> 'index', 'name'] = entry ->> 'from';
    if not found then raise sqlstate 'PT409' using message = changed; end if;
  end loop;

  for entry in select jsonb_array_elements(p_plan -> 'datasets') loop
    update public.datasets set columns = array_replace(columns, entry ->> 'from', new_name)
    where id = (entry ->> 'id')::uuid and entry ->> 'from' = any (columns) and new_name <> all (columns);
    if not found then raise sqlstate 'PT409' using message = changed; end if;
    update public.dataset_rows
    set variable_values = variable_values - (entry ->> 'from') || jsonb_build_object(new_name, variable_values -> (entry ->> 'from'))
    where dataset_id = (entry ->> 'id')::uuid and variable_values ? (entry ->> 'from');
  end loop;
end $function$;

CREATE OR REPLACE FUNCTION public.attach_files(p_dataset uuid, p_column text, p_refs jsonb)
 RETURNS integer
 LANGUAGE plpgsql
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  changed integer;
begin
  perform private.lock_dataset(p_dataset);
  update public.dataset_rows set variable_values = variable_values || jsonb_build_object(p_column, p_refs ->> (variable_values ->> p_column))
  where dataset_id = p_dataset and p_refs ? (variable_values ->> p_column);
  get diagnostics changed = row_count;
  return changed;
end $function$;

REVOKE ALL ON FUNCTION "public"."attach_files"(uuid, text, jsonb) FROM "anon";

REVOKE ALL ON FUNCTION "public"."attach_files"(uuid, text, jsonb) FROM "service_role";

CREATE OR REPLACE FUNCTION public.begin_prompt_call(p_kind text, p_id uuid, p_extra_bytes bigint, p_seconds integer, p_version integer DEFAULT NULL::integer, p_user uuid DEFAULT NULL::uuid, p_hash text DEFAULT NULL::text, p_rate integer DEFAULT NULL::integer, p_path text DEFAULT NULL::text)
 RETURNS jsonb
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  caller uuid := p_user;
  reach uuid;
  called record;
  input_bound bigint;
begin
  if p_hash is not null then
    select user_id, workspace_id into caller, reach
    from private.use_token(p_hash, p_rate, case p_kind when 'saved' then 'run' else 'full' end, p_path);
  end if;
  select * into called from private.callable_prompt(caller, reach, p_kind, p_id, p_version);
  input_bound := octet_length(called.prompt::text) + p_extra_bytes;
  return jsonb_build_object('user_id', caller, 'version', called.version, 'prompt', called.prompt, 'input_bound', input_bound,
    'workspace_id', called.workspace, 'task_id', called.task,
    'reservation', public.reserve_call(caller, called.workspace, 'api', called.prompt ->> 'provider', called.prompt ->> 'model',
      input_bound, (called.prompt #>> '{parameters,maxTokens}')::integer, p_seconds, called.task));
end $function$;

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
    select c.result_id, coalesce(w.source_position, w.position) + 1 as number
    from compared c join public.run_rows w on w.id = c.row_id
    where c.expected = p_expected and case
      when p_given is null then c.given not in (select distinct expected from compared where expected is not null)
      else c.given = p_given end
    order by number, c.result_id offset greatest(p_offset, 0) limit least(greatest(p_limit, 1), 20)
  )
  select coalesce(jsonb_agg(private.output_excerpt(result_id) order by number, result_id), '[]') from page
$function$;

CREATE OR REPLACE FUNCTION public.describe_files(p_workspace uuid, p_hashes text[])
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select coalesce(jsonb_agg(to_jsonb(facts)), '[]') from (
    select hash, type, bytes, width, height, pages, text_bytes from public.files
    where workspace_id = p_workspace and hash = any (p_hashes)
      and (current_setting('role') = 'service_role' or p_workspace = any (array(select private.my_workspaces())))) facts
$function$;

REVOKE ALL ON FUNCTION "public"."describe_files"(uuid, text[]) FROM "anon";

CREATE OR REPLACE FUNCTION public.end_prompt_call(p_charge jsonb, p_call jsonb)
 RETURNS numeric
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  charged constant numeric := public.settle_call(p_charge);
begin
  insert into public.prompt_calls (workspace_id, saved_prompt_id, version, variable_values, output, error, stop_reason,
    cost, latency_ms, simulated, thinking)
  select s.workspace_id, s.id, c.version, case when s.keep_calls then c.variable_values end, case when s.keep_calls then c.output end,
    c.error, c.stop_reason, coalesce(charged + c.cost, charged, c.cost), c.latency_ms, coalesce(c.simulated, false), case when s.keep_calls then c.thinking end
  from jsonb_populate_record(null::public.prompt_calls, p_call) c join public.saved_prompts s on s.id = c.saved_prompt_id
  for share of s;
  perform private.add_file(s.workspace_id, file) from public.saved_prompts s, jsonb_array_elements(p_call -> 'files') file
  where s.id = (p_call ->> 'saved_prompt_id')::uuid and s.keep_calls;
  return charged;
end $function$;

CREATE OR REPLACE FUNCTION public.expire_old_records()
 RETURNS void
 LANGUAGE sql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
  delete from public.prompt_calls where id = any (array(
    select id from public.prompt_calls where created_at < now() - interval '30 days' limit 20000));
  delete from public.activity where id = any (array(
    select id from public.activity where created_at < now() - interval '90 days' limit 20000));
  select private.sweep_files();
$function$;

CREATE OR REPLACE FUNCTION public.field_sums(p_config uuid, p_evaluator uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
 SET jit TO 'off'
AS $function$
  select coalesce(jsonb_agg(to_jsonb(sums) order by field collate "C"), '[]') from (
    select field, count(*) as rows, sum(share) as sum, sum(share * share) as squares, sum(wrong) as wrong from (
      select f.key as field, avg((f.value = 'true')::integer) as share, count(*) filter (where f.value <> 'true') as wrong
      from private.checked_fields(p_config, p_evaluator) c, jsonb_each(c.fields) f group by f.key, c.row_id) by_row
    group by field order by count(*) desc, field limit 200) sums
$function$;

REVOKE ALL ON FUNCTION "public"."field_sums"(uuid, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."field_sums"(uuid, uuid) FROM "service_role";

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
    (select variable_values from public.dataset_rows where dataset_id = p_dataset and p_run is null order by position limit least(p_limit, 2000))
  loop
    select coalesce(jsonb_object_agg(key, value), '{}') into cells from jsonb_each(whole) where normalize(key) = any (p_columns);
    page := page || cells;
    bytes := bytes + octet_length(cells::text);
    exit when bytes > 4194304;
  end loop;
  return to_jsonb(page);
end $function$;

REVOKE ALL ON FUNCTION "public"."first_cells"(text[], integer, uuid, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."first_cells"(text[], integer, uuid, uuid) FROM "service_role";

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
      where workspace_id = any (mine) and (p_run is null or config_id = any (configs))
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

CREATE OR REPLACE FUNCTION public.move_task(p_task uuid, p_workspace uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '120s'
AS $function$
declare
  task public.tasks := private.task_to_move(p_task, p_workspace);
  obstacle text;
begin
  -- With these locks nothing new can attach itself to the task, and none of its runs can start.
  perform 1 from public.variants where workspace_id = task.workspace_id and task_id = p_task for update;
  perform 1 from public.tasks where id = p_task for update;
  task := private.task_to_move(p_task, p_workspace);
  if task.workspace_id = p_workspace then return; end if;
  perform 1 from public.runs where workspace_id = task.workspace_id and task_id = p_task and status <> 'in_progress' for update;
  obstacle := private.move_obstacle(task);
  if obstacle is not null then raise sqlstate 'PT409' using message = obstacle; end if;
  perform 1 from public.datasets where id in (select dataset_id from private.datasets_to_move(task)) for update;

  perform set_config('assay.moving', 'on', true);
  perform private.separate_datasets(task);
  -- Production goes on calling its saved prompts with the tokens that it has, so they stay.
  update public.saved_prompt_versions set task_id = null, run_id = null, config_id = null
  where workspace_id = task.workspace_id and task_id = p_task;
  -- A program may have run one task's variant in another task's session.
  update public.run_prompts p set variant_id = null from public.runs r, public.variants v
  where p.workspace_id = task.workspace_id and r.id = p.run_id and v.id = p.variant_id and (r.task_id = p_task) <> (v.task_id = p_task);
  perform private.copy_task_files(task, p_workspace);
  perform private.move_rows(task, p_workspace);
  perform set_config('assay.moving', '', true);
end $function$;

CREATE OR REPLACE FUNCTION public.named_files(p_dataset uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select coalesce(jsonb_agg(to_jsonb(named)), '[]') from (
    select cell.key as name, array_agg(distinct cell.value) as cells
    from public.dataset_rows r, jsonb_each_text(r.variable_values) cell
    where r.dataset_id = p_dataset and char_length(cell.value) <= 1000 and cell.value ~* '\.(png|jpe?g|webp|gif|pdf)\s*$'
    group by cell.key) named
$function$;

REVOKE ALL ON FUNCTION "public"."named_files"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."named_files"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.read_file(p_workspace uuid, p_hash text)
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select to_jsonb(data) from public.files where workspace_id = p_workspace and hash = p_hash
$function$;

REVOKE ALL ON FUNCTION "public"."read_file"(uuid, text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."read_file"(uuid, text) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.store_file(p_user uuid, p_workspace uuid, p_file jsonb)
 RETURNS void
 LANGUAGE sql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select private.require_role(p_workspace, 'editor', p_user);
  select private.add_file(p_workspace, p_file)
$function$;

REVOKE ALL ON FUNCTION "public"."store_file"(uuid, uuid, jsonb) FROM "anon";

REVOKE ALL ON FUNCTION "public"."store_file"(uuid, uuid, jsonb) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.wrong_field_rows(p_config uuid, p_evaluator uuid, p_field text, p_offset integer DEFAULT 0)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
 SET jit TO 'off'
AS $function$
  select coalesce(jsonb_agg(private.output_excerpt(result_id) order by number, result_id), '[]') from (
    select c.result_id, coalesce(w.source_position, w.position) as number
    from private.checked_fields(p_config, p_evaluator) c join public.run_rows w on w.id = c.row_id
    where c.fields -> p_field = 'false' order by number, c.result_id offset greatest(p_offset, 0) limit 10) page
$function$;

REVOKE ALL ON FUNCTION "public"."wrong_field_rows"(uuid, uuid, text, integer) FROM "anon";

REVOKE ALL ON FUNCTION "public"."wrong_field_rows"(uuid, uuid, text, integer) FROM "service_role";

ALTER TABLE "public"."files" ADD CONSTRAINT "files_workspace_id_fkey" FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;

ALTER TABLE "public"."run_prompts" ADD CONSTRAINT "run_prompts_variable_types_check" CHECK (((jsonb_typeof(variable_types) = 'object'::text) AND (octet_length((variable_types)::text) <= 200000)));

CREATE INDEX files_checked_at_idx ON public.files USING btree (checked_at);

CREATE POLICY "members select" ON "public"."files" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

REVOKE ALL ON FUNCTION "private"."add_file"(uuid, jsonb) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."checked_fields"(uuid, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."checked_fields"(uuid, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."copy_task_files"(public.tasks, uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."file_hashes"(jsonb) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."file_hashes"(jsonb) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."file_types"(jsonb) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."file_types"(jsonb) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."output_excerpt"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."output_excerpt"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."row_load"(public.run_prompts, public.run_rows) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."sweep_files"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."with_progress"(jsonb, numeric, jsonb) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."with_types"(jsonb) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."with_types"(jsonb) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."attach_files"(uuid, text, jsonb) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."attach_files"(uuid, text, jsonb) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."describe_files"(uuid, text[]) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."describe_files"(uuid, text[]) TO "authenticated";

GRANT EXECUTE ON FUNCTION "public"."describe_files"(uuid, text[]) TO "service_role";

REVOKE ALL ON FUNCTION "public"."field_sums"(uuid, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."field_sums"(uuid, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."first_cells"(text[], integer, uuid, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."first_cells"(text[], integer, uuid, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."named_files"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."named_files"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."read_file"(uuid, text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."read_file"(uuid, text) TO "service_role";

REVOKE ALL ON FUNCTION "public"."store_file"(uuid, uuid, jsonb) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."store_file"(uuid, uuid, jsonb) TO "service_role";

REVOKE ALL ON FUNCTION "public"."wrong_field_rows"(uuid, uuid, text, integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."wrong_field_rows"(uuid, uuid, text, integer) TO "authenticated";

REVOKE ALL ON TABLE "public"."files" FROM "authenticated";

GRANT SELECT ON TABLE "public"."files" TO "authenticated";

CREATE INDEX dataset_rows_files ON public.dataset_rows USING gin (private.file_hashes(variable_values)) WHERE ((variable_values)::text ~~ '%assay-file:%'::text);

CREATE INDEX prompt_calls_files ON public.prompt_calls USING gin (private.file_hashes(variable_values)) WHERE ((variable_values)::text ~~ '%assay-file:%'::text);

CREATE INDEX run_rows_files ON public.run_rows USING gin (private.file_hashes(variable_values)) WHERE ((variable_values)::text ~~ '%assay-file:%'::text);

reset check_function_bodies;
