-- What is derived from a task's variants and runs, and never stored.

-- One statement for a whole page, since starting one costs more than a task's share of it. It reads the stored summaries
-- of finished runs, so it does not grow with their results. Sandbox scores and costs are noise.
create function private.task_overviews(p_tasks uuid[]) returns table (task uuid, metrics json, deployment json)
language plpgsql stable set search_path = '' set enable_seqscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
begin
  return query
  select t.id,
    json_build_object(
      'totalVariants', variants.total, 'activeVariants', variants.active,
      'totalUsage', coalesce(runs.outputs, 0), 'averageSuccessRate', runs.mean, 'totalCost', coalesce(runs.spent, 0),
      'lastActivity', greatest(t.updated_at, runs.updated_at),
      'performanceTrend', case when change > 0.05 then 'improving' when change < -0.05 then 'declining' else 'stable' end),
    case when d.id is not null then (
      select json_build_object('variantId', v.id, 'version', d.version, 'changed', d.prompt <> private.current_prompt(v))
      from public.variants v where v.id = d.variant_id) end
  from public.tasks t left join public.variant_versions d on d.id = t.deployed_version_id,
    lateral (
      select count(*) as total, count(*) filter (where status = 'active' or id = d.variant_id) as active
      from public.variants where workspace_id = t.workspace_id and task_id = t.id) variants,
    lateral (
      select sum(c.outputs) as outputs, sum(c.points) / nullif(sum(c.scored), 0) as mean, sum(r.spent) filter (where not r.simulated) as spent,
        max(r.updated_at) as updated_at, array_agg(c.best order by r.created_at desc) filter (where c.best is not null) as latest
      from public.runs r, lateral (
        select sum(results) as outputs, sum(scored) filter (where not r.simulated) as scored,
          sum(mean * scored) filter (where not r.simulated) as points, max(mean) filter (where not r.simulated) as best
        from jsonb_to_recordset(r.summary -> 'configs') as config(results integer, scored integer, mean double precision)) c
      where r.workspace_id = t.workspace_id and r.task_id = t.id and not r.is_search) runs,
    lateral (select runs.latest[1] - runs.latest[2] as change) trend
  where t.id = any (p_tasks);
end $$;

-- Null for a task that the caller cannot see.
create function public.task_overview(p_task uuid) returns jsonb
language sql stable security definer set search_path = '' as $$
  select to_jsonb(o) - 'task' from private.task_overviews(array(
    select id from public.tasks where id = p_task and workspace_id = any (array(select private.my_workspaces())))) o
$$;
call private.allow_only('public.task_overview', 'authenticated');

-- A page of the current workspace's tasks, most recently updated first. With p_task, only that one.
-- Their variants and evaluators come in lists of their own, and as json, since nesting or jsonb would copy each several times.
create function public.list_tasks(p_limit integer, p_offset integer, p_task uuid default null) returns json
language plpgsql stable security definer set search_path = ''
set enable_seqscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
declare
  workspaces constant uuid[] := private.listed_workspaces(p_task is not null);
  workspace uuid := workspaces[1];
  total integer;
  page uuid[];
begin
  if p_task is null then
    total := (select count(*) from public.tasks where workspace_id = workspace);
    page := array(
      select id from public.tasks where workspace_id = workspace order by updated_at desc, id limit least(p_limit, 1000) offset p_offset);
  else
    select workspace_id into workspace from public.tasks where id = p_task and workspace_id = any (workspaces);
    page := case when found then array[p_task] else '{}' end;
    total := cardinality(page);
  end if;
  return json_build_object('total', total,
    'items', (
      select coalesce(json_agg(item), '[]') from (
        select t.*, o.metrics, o.deployment
        from private.task_overviews(page) o, lateral (select * from public.tasks where id = o.task offset 0) t
        order by t.updated_at desc, t.id) item),
    'variants', (
      select coalesce(json_agg(v), '[]') from unnest(page) task, lateral (
        select id, task_id, position, name, description, notes, status, provider, model, messages, parameters, tools,
          response_format, response_schema, revision, created_by, updated_by, created_at, updated_at,
          case when exists (select from public.variant_versions where workspace_id = v.workspace_id and variant_id = v.id)
            then private.version_of(v) else 1 end as version
        from public.variants v where workspace_id = workspace and task_id = task order by position, created_at) v),
    'evaluators', (
      select coalesce(json_agg(e), '[]') from unnest(page) task, lateral (
        select id, task_id, name, goal, instructions, type, options, expected_column, provider, model, weight, pass_threshold
        from public.evaluators where workspace_id = workspace and task_id = task order by position, created_at) e));
end $$;
call private.allow_only('public.list_tasks', 'authenticated');
