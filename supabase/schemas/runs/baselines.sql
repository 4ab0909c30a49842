-- Comparing a run with one configuration, which may be of another run. These run as the caller, under row-level security.

-- Two runs share a row when those columns are equal, whatever its id. Equal rows within a run are matched in order.
create function private.matched_rows(p_run uuid, p_other uuid)
returns table (row_id uuid, other_row_id uuid, "position" integer)
language sql stable set search_path = '' set enable_nestloop = off set jit = off as $$
  with keyed as materialized (
    select *, row_number() over (partition by run_id, key order by position) as occurrence
    from (
      select run_id, id, position, case when p_run = p_other then id else md5(array(
        select coalesce(variable_values ->> name, '') from unnest((select private.matching_columns(p_run, p_other))) name
      )::text)::uuid end as key
      from public.run_rows where run_id in (p_run, p_other) offset 0) hashed)
  select own.id, other.id, own.position
  from keyed own join keyed other using (key, occurrence) where own.run_id = p_run and other.run_id = p_other
$$;
call private.allow_only('private.matched_rows', 'authenticated');

-- The rows that the baseline and each of these configurations, all of one run, have both scored.
create function private.scores_beside(p_baseline public.run_configs, p_run uuid, p_configs uuid[])
returns table (config_id uuid, row_id uuid, baseline_row_id uuid, "position" integer, baseline_score double precision, score double precision)
language sql stable set search_path = '' set enable_nestloop = off set jit = off as $$
  select own.config_id, m.row_id, m.other_row_id, m.position, base.score, own.score
  from private.matched_rows(p_run, p_baseline.run_id) m
  join private.row_scores(p_baseline.workspace_id, array[p_baseline.id]) base on base.row_id = m.other_row_id
  join private.row_scores(p_baseline.workspace_id, p_configs) own on own.row_id = m.row_id
$$;
call private.allow_only('private.scores_beside', 'authenticated');

-- Not by call_key, which also differs with a KPI's name, and with whose key paid for the judge.
create function private.scoring_of(p_run uuid) returns text[]
language sql stable set search_path = '' as $$
  select array_agg(key order by key) from public.run_evaluators e,
    md5(jsonb_build_array(private.rubric_of(e), parameters, weight, case when private.is_assertion(e) then pass_threshold end)::text) key
  where run_id = p_run and retired_at is null
$$;
call private.allow_only('private.scoring_of', 'authenticated');

-- Null when the caller cannot see the run or the baseline.
create function public.baseline_sums(p_run uuid, p_baseline uuid) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'session_id', earlier.id, 'session_name', earlier.name, 'simulated', earlier.simulated,
    'finished', earlier.finished, 'rows', coalesce(baseline.row_limit, earlier.row_count),
    'same_evaluators', private.scoring_of(run.id) is not distinct from private.scoring_of(earlier.id),
    'outdated_sessions', array(
      select name from public.runs r where id in (earlier.id, run.id) and exists (
        select from public.run_evaluators
        where workspace_id = r.workspace_id and run_id = r.id and retired_at is null and outdated and type <> 'judge')
      order by id = run.id),
    'config', public.run_summary(earlier.id) -> 'configs' -> baseline.position,
    'pairs', (
      select coalesce(jsonb_agg(to_jsonb(pair) - 'position' order by pair.position), '[]') from (
        select baseline.id as a, c.id as b, c.position, count(d.difference) as n, coalesce(sum(d.difference), 0) as sum,
          coalesce(sum(d.difference * d.difference), 0) as squares,
          count(*) filter (where d.difference > 0) as wins, count(*) filter (where d.difference < 0) as losses
        from public.run_configs c left join (
          select config_id, score - baseline_score as difference from private.scores_beside(
            baseline, run.id, array(select id from public.run_configs where workspace_id = run.workspace_id and run_id = run.id))
        ) d on d.config_id = c.id
        where c.workspace_id = run.workspace_id and c.run_id = run.id and c.id <> baseline.id
        group by c.id, c.position) pair))
  from public.runs run
  join public.run_configs baseline on baseline.workspace_id = run.workspace_id and baseline.id = p_baseline
  join public.runs earlier on earlier.id = baseline.run_id
  where run.id = p_run
$$;
call private.allow_only('public.baseline_sums', 'authenticated');

-- In the order of their repeats.
create function private.outputs_of(p_row uuid, p_config uuid) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_agg(jsonb_build_object('output', output, 'score', score) order by repeat)
  from public.results where row_id = p_row and config_id = p_config and score is not null
$$;
call private.allow_only('private.outputs_of', 'authenticated');

-- A page of the rows where a configuration scores higher, or lower, than the baseline: the largest changes first.
create function public.changed_rows(p_config uuid, p_baseline uuid, p_better boolean, p_limit integer, p_offset integer)
returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object('total', jsonb_array_length(changes), 'items', public.describe_changed_rows(p_config, p_baseline, (
    select jsonb_agg(change order by n) from (
      select * from jsonb_array_elements(changes) with ordinality item(change, n)
      order by n limit greatest(p_limit, 0) offset greatest(p_offset, 0)) page)))
  from public.find_changed_rows(p_config, p_baseline, p_better) changes
$$;
call private.allow_only('public.changed_rows', 'authenticated');

-- The rows where a configuration scores higher, or lower, than the baseline: the largest changes first.
create function public.find_changed_rows(p_config uuid, p_baseline uuid, p_better boolean) returns jsonb
language sql stable set search_path = '' as $$
  select coalesce(jsonb_agg(
    jsonb_build_object('row_id', s.row_id, 'baseline_row_id', s.baseline_row_id, 'before', s.baseline_score, 'after', s.score)
    order by abs(s.score - s.baseline_score) desc, s.position), '[]')
  from public.run_configs own
  join public.run_configs baseline on baseline.workspace_id = own.workspace_id and baseline.id = p_baseline
  cross join private.scores_beside(baseline, own.run_id, array[own.id]) s
  where own.id = p_config and case when p_better then s.score > s.baseline_score else s.score < s.baseline_score end
$$;
call private.allow_only('public.find_changed_rows', 'authenticated');

-- Up to 100 of what find_changed_rows gave, each with its values and outputs.
create function public.describe_changed_rows(p_config uuid, p_baseline uuid, p_changes jsonb) returns jsonb
language sql stable set search_path = '' as $$
  select coalesce(jsonb_agg(jsonb_build_object(
    'position', r.position, 'number', coalesce(r.source_position, r.position) + 1, 'values', r.variable_values,
    'before', jsonb_build_object('score', change -> 'before',
      'outputs', coalesce(private.outputs_of((change ->> 'baseline_row_id')::uuid, p_baseline), '[]')),
    'after', jsonb_build_object('score', change -> 'after', 'outputs', coalesce(private.outputs_of(r.id, p_config), '[]'))
  ) order by n), '[]')
  from jsonb_array_elements(p_changes) with ordinality item(change, n),
    lateral (select * from public.run_rows where id = (change ->> 'row_id')::uuid offset 0) r
  where n <= 100
$$;
call private.allow_only('public.describe_changed_rows', 'authenticated');

-- The variables of a run's prompts and evaluators, and its expected answers.
create function private.used_columns(p_run uuid) returns text[]
language sql stable set search_path = '' as $$
  select coalesce(array_agg(distinct name) filter (where name is not null), '{}') from (
    select unnest(variables) as name from public.run_prompts where run_id = p_run
    union all
    select unnest(variables || expected_column) from public.run_evaluators where run_id = p_run and retired_at is null) used
$$;
call private.allow_only('private.used_columns', 'authenticated');

-- What identifies a row across two runs: the columns that either used. Where one run only adds columns that the other's
-- data never had, the rest identify it. Where each has its own, the rest may be as little as a label, so all count.
create function private.matching_columns(p_run uuid, p_other uuid) returns text[]
language sql stable set search_path = '' as $$
  select array(
    select distinct name from unnest(own.used || other.used) name
    where name = any (own.columns) and name = any (other.columns) or not (own.used <@ other.columns or other.used <@ own.columns)
    order by name)
  from (select columns, private.used_columns(id) as used from public.runs where id = p_run) own,
    (select columns, private.used_columns(id) as used from public.runs where id = p_other) other
$$;
call private.allow_only('private.matching_columns', 'authenticated');
