-- The API's lists of results and samples, newest run first. Runs before a page are only counted, and none is sorted whole.

create function private.require_page(p_limit integer, p_offset integer) returns void
language plpgsql immutable set search_path = '' as $$
begin
  if p_limit < 0 or p_offset < 0 then raise sqlstate 'PT400' using message = 'A limit or an offset cannot be negative.'; end if;
end $$;

create function private.results_of_row(p_row public.run_rows)
returns table (id uuid, row_id uuid, prompt_id uuid, config_position integer, repeat integer)
language plpgsql stable set search_path = '' set plan_cache_mode = force_generic_plan as $$
#variable_conflict use_column
begin
  return query
  select o.id, p_row.id, c.prompt_id, c.position, o.repeat
  from (
    select id, config_id, repeat from public.results where row_id = p_row.id and workspace_id = p_row.workspace_id
    union all
    select id, config_id, null from public.imported_results where row_id = p_row.id and workspace_id = p_row.workspace_id) o
  join public.run_configs c on c.id = o.config_id;
end $$;

-- {total, items}: the current workspace's results, or those of one run or sample, each with what its prompt is made from.
create function public.list_results(
  p_limit integer, p_offset integer, p_run uuid default null, p_row uuid default null, p_result uuid default null
) returns jsonb
language plpgsql stable security definer set search_path = '' set jit = off set enable_seqscan = off set enable_bitmapscan = off
set plan_cache_mode = force_custom_plan as $$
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
end $$;
call private.allow_only('public.list_results', 'authenticated');

-- {total, items}: the samples of the current workspace's runs, or those of one task, run or id.
create function public.list_run_rows(
  p_limit integer, p_offset integer, p_task uuid default null, p_run uuid default null, p_row uuid default null
) returns jsonb
language plpgsql stable security definer set search_path = '' set jit = off set plan_cache_mode = force_custom_plan as $$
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
end $$;
call private.allow_only('public.list_run_rows', 'authenticated');
