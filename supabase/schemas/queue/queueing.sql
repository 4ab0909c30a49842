-- Queueing: making jobs for whatever a run's rows still lack, or copying it from identical earlier calls.
-- Starting, retrying and re-scoring all do this, so it can be repeated over the same rows.
-- "(a = b) is true" keeps the planner off that column's index, which looks as good while the tables are new, and holds the whole run.

create function private.judge_count(p_run public.runs) returns integer
language plpgsql stable set search_path = '' as $$
begin
  return (
    select count(*) from public.run_evaluators
    where workspace_id = p_run.workspace_id and run_id = p_run.id and type = 'judge' and retired_at is null);
end $$;

-- A row's bytes in two parts: its text, and the files that it holds or names. The worker adds the files' tokens to the bound.
create function private.row_load(p_prompt public.run_prompts, p_row public.run_rows, out row_bytes integer, out file_load integer)
language plpgsql stable set search_path = '' as $$
declare
  -- About what a page of a PDF takes as a picture.
  page_bytes constant integer := 300000;
  cells constant jsonb := (select jsonb_object_agg(name, p_row.variable_values -> name) from unnest(p_prompt.variables) name);
begin
  row_bytes := octet_length(regexp_replace(p_row.variable_values::text, ';base64,[A-Za-z0-9+/=_-]+', '', 'g'));
  select least(1e8, p_row.size_bytes - row_bytes
    + coalesce(sum(case type when 'application/pdf' then bytes + pages * page_bytes else bytes end), 0)) into file_load
  from public.files where workspace_id = p_row.workspace_id and hash = any (private.file_hashes(cells));
end $$;

create function private.queue_generations(p_run public.runs, p_from integer, p_until integer) returns void
language plpgsql set search_path = '' as $$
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
end $$;

create function private.queue_scoring(p_results uuid[]) returns void
language plpgsql set search_path = '' as $$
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
end $$;

-- The planner settings are those of worker_batch, which shares these functions' cached plans.
create function private.queue_rows(p_run public.runs, p_from integer, p_until integer) returns void
language plpgsql set search_path = ''
set enable_seqscan = off set enable_bitmapscan = off set enable_hashjoin = off set enable_mergejoin = off set jit = off as $$
declare
  outputs uuid[];
begin
  perform private.queue_generations(p_run, p_from, p_until);
  select array_agg(o.id) into outputs
  from public.run_rows r,
    lateral (select id from public.results where row_id = r.id offset 0) o
  where r.workspace_id = p_run.workspace_id and r.run_id = p_run.id and r.position >= p_from and r.position < p_until;
  if outputs is not null then perform private.queue_scoring(outputs); end if;
end $$;

-- Keeps some 700 jobs ready, adding 200 cells a step, so a large run never needs one long statement.
-- It takes a second step only while too few wait.
create function private.top_up_queue(p_run public.runs, p_steps integer) returns public.runs
language plpgsql set search_path = '' as $$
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
end $$;

-- Sets a run's counters from what it holds, after anything but the worker has changed that.
create function private.recount_run(p_run uuid) returns void
language plpgsql set search_path = '' as $$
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
end $$;
