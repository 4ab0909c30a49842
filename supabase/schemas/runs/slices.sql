-- A run's scores, split by the values of a column.

-- The columns whose first 200 rows have 2 to 20 short values, which are the ones that stand for groups.
create function private.group_columns(p_run public.runs) returns text[]
language sql stable set search_path = '' as $$
  select array(
    select cell.key from public.run_rows r, jsonb_each_text(r.variable_values) cell
    where r.run_id = p_run.id and r.workspace_id = p_run.workspace_id and r.position < 200
    group by cell.key having count(distinct left(cell.value, 201)) between 2 and least(20, count(*) / 3) and max(length(cell.value)) <= 200
    order by array_position(p_run.columns, cell.key) limit 10)
$$;

create function private.slice_value(p_row public.run_rows, p_column text) returns text
language sql immutable set search_path = '' as $$
  select left(btrim(coalesce(p_row.variable_values ->> p_column, '')), 500)
$$;

-- The 100 largest slices of a column, or of each that stands for groups. Past 8 configurations, each meets only the baseline.
create function public.slice_sums(p_run uuid, p_column text default null, p_baseline uuid default null) returns jsonb
language plpgsql stable security definer set search_path = '' set enable_nestloop = off set jit = off set work_mem = '32MB' as $$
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
end $$;
call private.allow_only('public.slice_sums', 'authenticated');

-- Ten of a slice's rows.
create function public.slice_rows(p_run uuid, p_column text, p_value text, p_offset integer) returns jsonb
language sql stable security definer set search_path = '' as $$
  select private.describe_rows(run, array(
    select r.position from public.run_rows r
    where r.run_id = run.id and r.workspace_id = run.workspace_id and private.slice_value(r, p_column) = p_value
    order by r.position offset p_offset limit 10), null)
  from private.my_run(p_run) run
$$;
call private.allow_only('public.slice_rows', 'authenticated');
