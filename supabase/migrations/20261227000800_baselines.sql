-- A run may look for the cheapest configuration that is no worse than one of its own.
alter table public.runs
  add column baseline_position integer check (baseline_position between 0 and 31),
  add column margin double precision check (margin between 0 and 1),
  add constraint a_baseline_goes_with_a_margin check ((baseline_position is null) = (margin is null));

create or replace function public.create_run(p_run jsonb) returns uuid
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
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
  insert into public.run_rows (workspace_id, run_id, position, source_row_id, variable_values)
  select workspace, run.id, row_number() over (
    order by case when run.early_stop then md5(run.id || ' ' || position) end, position) - 1, id, variable_values
  from public.dataset_rows where dataset_id = dataset.id;
  if run.early_stop then perform private.begin_early_stopping(run); end if;
  return run.id;
end $$;

create or replace function private.next_look(p_run public.runs) returns jsonb
language plpgsql stable set search_path = '' as $$
declare
  finished constant integer := least(p_run.queued_rows, (
    select min(row_position) from public.jobs where workspace_id = p_run.workspace_id and run_id = p_run.id));
begin
  if finished <= p_run.looked_rows then return null; end if;
  return (
    with configs as materialized (
      select id, position, row_limit is null as running
      from public.run_configs where workspace_id = p_run.workspace_id and run_id = p_run.id)
    select jsonb_build_object(
      'run_id', p_run.id, 'from', p_run.looked_rows, 'evidence', p_run.evidence,
      'goal', case when p_run.margin is not null then jsonb_build_object('baseline', p_run.baseline_position, 'margin', p_run.margin) end,
      'running', (select jsonb_agg(running order by position) from configs),
      'rows', jsonb_agg((
        select jsonb_agg((
          select jsonb_build_array(coalesce(avg(coalesce(score, 0)), 0), coalesce(avg(coalesce(score, 1)), 1))
          from public.results where row_id = r.id and workspace_id = r.workspace_id and config_id = c.id) order by c.position)
        from configs c) order by r.position))
    from public.run_rows r
    where r.run_id = p_run.id and r.workspace_id = p_run.workspace_id and r.position >= p_run.looked_rows and r.position < finished);
end $$;

create or replace function private.stopping_record(p_run public.runs) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'rows', p_run.row_count, 'repeats', p_run.repeats, 'margin', p_run.margin,
    'rescored', p_run.scoring_key <> private.scoring_key(p_run.workspace_id, p_run.id),
    'stopped', (
      select coalesce(jsonb_agg(jsonb_build_object(
        'id', id, 'rows_run', row_limit, 'dropped_at_row', dropped_at_row, 'beaten_by', beaten_by) order by dropped_at_row, position), '[]')
      from public.run_configs where workspace_id = p_run.workspace_id and run_id = p_run.id and row_limit is not null))
$$;

create or replace function public.run_summary(p_run uuid) returns jsonb
language plpgsql stable set search_path = '' as $$
begin
  return (
    select coalesce(summary, private.summarize_run(workspace_id, id))
      || jsonb_build_object('rows', row_count, 'repeats', repeats, 'goal', (
        select jsonb_build_object('baseline', c.id, 'margin', r.margin) from public.run_configs c
        where c.workspace_id = r.workspace_id and c.run_id = r.id and c.position = r.baseline_position))
      || case when early_stop then jsonb_build_object('early_stop', private.stopping_record(r)) else '{}' end
    from public.runs r where id = p_run);
end $$;

-- The variables of a run's prompts and evaluators, and its expected answers.
create function private.used_columns(p_run uuid) returns text[]
language sql stable set search_path = '' as $$
  select coalesce(array_agg(distinct name) filter (where name is not null), '{}') from (
    select unnest(variables) as name from public.run_prompts where run_id = p_run
    union all
    select unnest(variables || expected_column) from public.run_evaluators where run_id = p_run and retired_at is null) used
$$;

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

-- Two runs share a row when those columns are equal, whatever its id. Equal rows within a run are matched in order.
create or replace function private.matched_rows(p_run uuid, p_other uuid)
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

create or replace function public.baseline_sums(p_run uuid, p_baseline uuid) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'session_id', earlier.id, 'session_name', earlier.name, 'simulated', earlier.simulated,
    'finished', earlier.finished, 'rows', coalesce(baseline.row_limit, earlier.row_count),
    'same_evaluators', private.scoring_of(run.id) is not distinct from private.scoring_of(earlier.id),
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

revoke all on all routines in schema private from public;
call private.allow_only('private.used_columns', 'authenticated');
call private.allow_only('private.matching_columns', 'authenticated');
