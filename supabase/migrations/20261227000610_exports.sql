-- An export holds what the screen shows. Its rows are found once and then read in pages, so that a session that is
-- still running cannot move a row from one page to another.

-- The positions of all the rows that run_results would page through, in its order.
create function public.find_run_rows(
  p_run uuid, p_config uuid default null, p_filter text default 'all', p_search text default '', p_sort text default 'position'
) returns jsonb
language sql stable security definer set search_path = '' as $$
  select to_jsonb(private.find_rows(private.my_run(p_run), p_config, p_filter, p_search, p_sort))
$$;

drop function public.export_run_rows;

-- The samples at the first of these positions, with the results of one configuration or of all: about 4 MB of them.
-- A position that has no sample any more gives null.
create function public.export_run_rows(p_run uuid, p_positions integer[], p_config uuid default null) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  run constant public.runs := private.my_run(p_run);
  items jsonb[] := '{}';
  at integer;
  next_row jsonb;
  bytes bigint := 0;
begin
  foreach at in array p_positions[1:250] loop
    next_row := private.describe_rows(run, array[at], p_config) -> 0;
    items := array_append(items, next_row);
    bytes := bytes + coalesce(octet_length(next_row::text), 0);
    exit when bytes > 4194304;
  end loop;
  return to_jsonb(items);
end $$;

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

-- Up to 100 of what find_changed_rows gave, each with its values and outputs.
create function public.describe_changed_rows(p_config uuid, p_baseline uuid, p_changes jsonb) returns jsonb
language sql stable set search_path = '' as $$
  select coalesce(jsonb_agg(jsonb_build_object(
    'position', r.position, 'values', r.variable_values,
    'before', jsonb_build_object('score', change -> 'before',
      'outputs', coalesce(private.outputs_of((change ->> 'baseline_row_id')::uuid, p_baseline), '[]')),
    'after', jsonb_build_object('score', change -> 'after', 'outputs', coalesce(private.outputs_of(r.id, p_config), '[]'))
  ) order by n), '[]')
  from jsonb_array_elements(p_changes) with ordinality item(change, n),
    lateral (select * from public.run_rows where id = (change ->> 'row_id')::uuid offset 0) r
  where n <= 100
$$;

create or replace function public.changed_rows(p_config uuid, p_baseline uuid, p_better boolean, p_limit integer, p_offset integer)
returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object('total', jsonb_array_length(changes), 'items', public.describe_changed_rows(p_config, p_baseline, (
    select jsonb_agg(change order by n) from (
      select * from jsonb_array_elements(changes) with ordinality item(change, n)
      order by n limit greatest(p_limit, 0) offset greatest(p_offset, 0)) page)))
  from public.find_changed_rows(p_config, p_baseline, p_better) changes
$$;

call private.allow_only('public.find_run_rows', 'authenticated');
call private.allow_only('public.export_run_rows', 'authenticated');
call private.allow_only('public.find_changed_rows', 'authenticated');
call private.allow_only('public.describe_changed_rows', 'authenticated');
