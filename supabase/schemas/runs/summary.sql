-- Aggregates are made here because the Data API cuts every answer at 1,000 rows.
-- Repeats are averaged within their row first; errors are counted and never averaged.

-- Rounded, so that equal averages of different repeats tie.
create function private.row_scores(p_workspace uuid, p_configs uuid[])
returns table (config_id uuid, row_id uuid, score double precision)
language sql stable set search_path = '' as $$
  select config_id, row_id, round(avg(score) * 1e12) / 1e12 from public.results
  where workspace_id = p_workspace and config_id = any (p_configs) and score is not null
  group by config_id, row_id
$$;
call private.allow_only('private.row_scores', 'authenticated');

-- For every two configurations, the sums of b - a over the rows that both have.
-- Walking two lists of scores takes rows x pairs steps, and there are up to 496 pairs. So where scores take few distinct values, as
-- pass/fail does, each value gets a bit string of its rows, and one AND counts the rows that two values share.
-- With p_from and p_until, only the rows in that range count. The sums of ranges add up.
create function private.pair_sums(p_workspace uuid, p_run uuid, p_from integer, p_until integer) returns jsonb
language sql stable set search_path = '' set enable_hashjoin = on set enable_nestloop = off set jit = off set work_mem = '32MB' as $$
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
$$;
call private.allow_only('private.pair_sums', 'authenticated');

-- The sums of every configuration, or of the one at p_position.
create function private.config_sums(p_workspace uuid, p_run uuid, p_position integer) returns jsonb
language sql stable set search_path = '' set enable_hashjoin = on set enable_nestloop = off set jit = off set work_mem = '32MB' as $$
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
$$;
call private.allow_only('private.config_sums', 'authenticated');

create function private.summarize_run(p_workspace uuid, p_run uuid) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object('pairs', private.pair_sums(p_workspace, p_run, null, null), 'meetings', private.meeting_counts(p_workspace, p_run),
    'configs', private.config_sums(p_workspace, p_run, null))
$$;
call private.allow_only('private.summarize_run', 'authenticated');

-- Null for a run that the caller cannot see.
create function public.run_summary(p_run uuid) returns jsonb
language plpgsql stable set search_path = '' set statement_timeout = '60s' as $$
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
end $$;
call private.allow_only('public.run_summary', 'authenticated');
