-- A rubric, or the text of a check, may hold variables that are filled from the row.

-- The columns that it is filled from, apart from its expected column.
alter table public.run_evaluators
  add column variables text[] not null default '{}' check (private.are_column_names(variables));

-- Stored scores were made with the braces as typed, and must not pass for those of the filled text. Only an evaluator
-- whose one variable is its expected column would get the same key again.
update public.run_evaluators set call_key = 'unfilled ' || call_key
where strpos(
  regexp_replace(case type when 'judge' then goal || instructions when 'contains' then options ->> 'text' end, '\{\s+', '{', 'g'),
  '{' || expected_column) > 0;

-- Makes these the run's evaluators. One that would score exactly as before keeps its scores; the others retire.
-- Variables join the key only when there are some, so that the keys of stored evaluators still match.
create or replace function private.set_run_evaluators(p_run public.runs, p_evaluators jsonb) returns void
language plpgsql set search_path = '' as $$
begin
  update public.run_evaluators set retired_at = now()
  where workspace_id = p_run.workspace_id and run_id = p_run.id and retired_at is null;

  insert into public.run_evaluators (workspace_id, run_id, position, name, goal, instructions, type, options, expected_column,
    variables, provider, model, parameters, weight, pass_threshold, call_key)
  select p_run.workspace_id, p_run.id, n - 1, name, goal, instructions, type, coalesce(options, '{}'), expected_column,
    coalesce(variables, '{}'), provider, model, parameters, weight, pass_threshold, key || row_number() over (partition by key order by n)
  from (
    select item.n, e.*, private.call_key(e.provider,
      jsonb_build_array(e.name, e.goal, e.instructions, e.type, e.options, e.expected_column, e.model, e.parameters)
        || to_jsonb(coalesce(e.variables, '{}'))) as key
    from jsonb_array_elements(p_evaluators) with ordinality item(value, n),
      jsonb_populate_record(null::public.run_evaluators, item.value) e) given
  on conflict (workspace_id, run_id, call_key) do update
    set retired_at = null, position = excluded.position, weight = excluded.weight, pass_threshold = excluded.pass_threshold;
end $$;

create or replace function private.queue_scoring(p_results uuid[]) returns void
language plpgsql set search_path = '' as $$
declare
  rescored uuid[];
begin
  with wanted as materialized (
    select o.workspace_id, o.run_id, o.row_id, r.position, o.config_id, o.repeat, o.id as result_id, e.id as evaluator_id,
      coalesce(e.provider, '_check') as provider, coalesce(e.model, e.type) as model, run.reuse,
      -- The prompt's size includes its tools. A rubric with variables may hold the row a second time.
      p.size_bytes + r.size_bytes * case e.variables when '{}' then 1 else 2 end
        + octet_length(o.output) + octet_length(e.name || e.goal || e.instructions) + 3000 as input_bound,
      coalesce((e.parameters ->> 'maxTokens')::integer, 0) as output_bound,
      -- The output's key covers the tools. The two marks keep out stored scores of a judge that saw no tools, or saw thinking.
      case e.type when 'judge' then md5(e.call_key || o.call_key
        || (array[o.output, r.variable_values ->> e.expected_column]
          || array(select r.variable_values ->> name from unnest(e.variables) name))::text
        || case when r.variable_values ?& e.variables then '' else r.variable_values::text end
        || case when p.tools::text <> '[]' or p.messages @> '[{"role": "tool"}]' then 'with tools' else '' end
        || case when o.output ~ '^\s*<think>' then 'without thinking' else '' end)::uuid end as call_key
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
      where s.call_key = w.call_key and s.score is not null and s.workspace_id = w.workspace_id and s.run_id <> w.run_id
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
end $$;

-- Everything that the worker needs to make these calls; what jobs share is sent once.
create or replace function private.describe_work(p_leases uuid[]) returns jsonb
language plpgsql stable set search_path = '' as $$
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
          'output', (select output from public.results where id = w.result_id)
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
        where c.id = any (array(select distinct connection::uuid from work where payer = 'own')))));
end $$;
