-- What is derived from a task's variants and runs, and never stored.
-- What a list calls for each task is PL/pgSQL, which keeps its plans. An SQL function would be planned every time.

-- Reads the stored summaries of finished runs, so it does not grow with their results. Sandbox scores and costs are noise.
create function private.task_metrics(task public.tasks) returns jsonb
language plpgsql stable set search_path = '' as $$
begin
  return (
    with runs as (
      select r.created_at, r.updated_at, case when r.simulated then 0 else r.spent end as spent, c.* from public.runs r, lateral (
        select sum(results) as outputs, sum(scored) filter (where not r.simulated) as scored,
          sum(mean * scored) filter (where not r.simulated) as points, max(mean) filter (where not r.simulated) as best
        from jsonb_to_recordset(r.summary -> 'configs') as config(results integer, scored integer, mean double precision)) c
      where r.workspace_id = task.workspace_id and r.task_id = task.id
    ), variants as (
      select count(*) as total, count(*) filter (where status = 'active' or id = (
        select variant_id from public.variant_versions where id = task.deployed_version_id)) as active
      from public.variants where workspace_id = task.workspace_id and task_id = task.id
    ), trend as (
      select latest[1] - latest[2] as change
      from (select array(select best from runs where best is not null order by created_at desc limit 2) as latest) scores
    )
    select jsonb_build_object(
      'totalVariants', (select total from variants),
      'activeVariants', (select active from variants),
      'totalUsage', coalesce(sum(outputs), 0),
      'averageSuccessRate', sum(points) / nullif(sum(scored), 0),
      'totalCost', coalesce(sum(spent), 0),
      'lastActivity', greatest(task.updated_at, max(updated_at)),
      'performanceTrend', (select case when change > 0.05 then 'improving' when change < -0.05 then 'declining' else 'stable' end from trend))
    from runs);
end $$;
call private.allow_only('private.task_metrics', 'authenticated');

-- Null for a task that the caller cannot see.
create function public.task_overview(p_task uuid) returns jsonb
language plpgsql stable set search_path = '' as $$
begin
  return (
    select jsonb_build_object('metrics', private.task_metrics(t), 'deployment', (
      select jsonb_build_object('variantId', v.id, 'version', d.version, 'changed', d.prompt <> private.current_prompt(v))
      from public.variant_versions d join public.variants v on v.id = d.variant_id
      where d.id = t.deployed_version_id))
    from public.tasks t where t.id = p_task);
end $$;
call private.allow_only('public.task_overview', 'authenticated');

-- A page of the current workspace's whole tasks as {total, items}, most recently updated first. With p_task, only that one.
create function public.list_tasks(p_limit integer, p_offset integer, p_task uuid default null) returns jsonb
language sql stable set search_path = '' as $$
  with matching as (
    select id, updated_at from public.tasks where id = p_task
    union all
    select id, updated_at from public.tasks where p_task is null and workspace_id = (select private.current_workspace())
  ), page as (
    select id from matching order by updated_at desc, id limit least(p_limit, 1000) offset p_offset
  )
  select jsonb_build_object('total', (select count(*) from matching), 'items', coalesce(jsonb_agg(
    to_jsonb(t) || public.task_overview(t.id) || jsonb_build_object(
      'variants', (
        select coalesce(jsonb_agg(private.describe_variant(v) order by v.position, v.created_at), '[]')
        from public.variants v where v.workspace_id = t.workspace_id and v.task_id = t.id),
      'evaluators', (
        select coalesce(jsonb_agg(e order by e.position, e.created_at), '[]')
        from public.evaluators e where e.workspace_id = t.workspace_id and e.task_id = t.id))
    order by t.updated_at desc, t.id), '[]'))
  from page join public.tasks t using (id)
$$;
call private.allow_only('public.list_tasks', 'authenticated');
