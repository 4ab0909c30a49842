-- Reading results in pages: for the screens and the export.
-- The planner settings keep each step a look-up by key, whatever the statistics say of a run that has just grown.

create function private.my_run(p_run uuid) returns public.runs
language plpgsql stable set search_path = '' as $$
declare
  run public.runs;
begin
  select * into run from public.runs where id = p_run and workspace_id = any (array(select private.my_workspaces())) and not is_search;
  if not found then raise sqlstate 'PT404' using message = 'Session not found'; end if;
  return run;
end $$;

create function private.editable_run(p_run uuid) returns public.runs
language plpgsql stable set search_path = '' as $$
declare
  run constant public.runs := private.my_run(p_run);
begin
  perform private.require_role(run.workspace_id, 'editor');
  return run;
end $$;

-- Ours and imported ones in one shape, without the scores of retired evaluators.
create function private.describe_results(p_row public.run_rows, p_config uuid, p_result uuid) returns jsonb
language plpgsql stable set search_path = '' set enable_seqscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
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
end $$;

create function private.describe_rows(p_run public.runs, p_positions integer[], p_config uuid) returns jsonb
language plpgsql stable set search_path = '' set enable_seqscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
begin
  return (
    select coalesce(jsonb_agg(jsonb_build_object(
      'id', (r).id, 'position', (r).position, 'number', coalesce((r).source_position, (r).position) + 1,
      'variable_values', (r).variable_values,
      'results', private.describe_results(r, p_config, null)) order by wanted.n), '[]')
    from unnest(p_positions) with ordinality wanted(at, n), lateral (
      select r from public.run_rows r
      where r.run_id = p_run.id and r.workspace_id = p_run.workspace_id and r.position = wanted.at offset 0) one);
end $$;

-- The positions of the rows that match, in order. Rows disagree across configurations, whichever one is shown.
create function private.find_rows(p_run public.runs, p_config uuid, p_filter text, p_search text, p_sort text) returns integer[]
language plpgsql stable set search_path = '' set enable_nestloop = off set jit = off set plan_cache_mode = force_custom_plan as $$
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
end $$;

-- {total, items}: samples with the results of one configuration, or of all.
-- Unfiltered and unsorted, a page is a range of positions, and costs the same on a run of any size.
create function public.run_results(
  p_run uuid, p_limit integer, p_offset integer, p_config uuid default null,
  p_filter text default 'all', p_search text default '', p_sort text default 'position'
) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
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
end $$;
call private.allow_only('public.run_results', 'authenticated');

-- Where the evaluation of one sample stands, for a request that waits for it.
create function public.row_progress(p_row uuid) returns jsonb
language sql stable security definer set search_path = '' as $$
  select jsonb_build_object('status', run.status, 'pause_code', run.pause_code, 'pause_reason', run.pause_reason,
    'finished', not exists (
      select 1 from public.jobs where run_id = run.id and workspace_id = run.workspace_id and row_position = r.position))
  from private.my_run_row(p_row) r join public.runs run on run.id = r.run_id
$$;
call private.allow_only('public.row_progress', 'authenticated');
