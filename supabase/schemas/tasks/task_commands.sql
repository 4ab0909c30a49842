-- Changes to a task that touch several rows. All run as their caller, under row-level security.

-- Gives a task its first variant and evaluator if it lacks them; the lock keeps two tabs from both doing so.
create function public.open_task(p_task uuid, p_provider text, p_model text) returns void
language plpgsql set search_path = '' as $$
declare
  workspace uuid;
begin
  select workspace_id into workspace from public.tasks where id = p_task for no key update;
  if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
  -- A reviewer opens the task as it is.
  if workspace not in (select private.editable_workspaces()) then return; end if;

  insert into public.variants (workspace_id, task_id, name, provider, model, messages)
  select workspace, p_task, 'Prompt A', p_provider, p_model,
    jsonb_build_array(jsonb_build_object('id', gen_random_uuid(), 'role', 'user', 'content', ''))
  where not exists (select 1 from public.variants where task_id = p_task);

  insert into public.evaluators (workspace_id, task_id, name, goal)
  select workspace, p_task, 'Default KPI', 'rate the quality of the answer with a decimal number between 0.0 and 1.0'
  where not exists (select 1 from public.evaluators where task_id = p_task);
end $$;
call private.allow_only('public.open_task', 'authenticated');

-- Makes the list the task's evaluators, in its order. An entry with the id of one of them updates it.
create function private.replace_evaluators(task public.tasks, evaluators jsonb) returns void
language sql set search_path = '' as $$
  with wanted as (
    select coalesce(kept.id, gen_random_uuid()) as id, item.n - 1 as position, e.name, e.goal, e.instructions, e.type, e.options,
      e.expected_column, e.provider, e.model, e.weight, e.pass_threshold
    from jsonb_array_elements(evaluators) with ordinality item(value, n)
    cross join jsonb_populate_record(null::public.evaluators,
      '{"goal": "", "instructions": "", "type": "judge", "options": {}, "weight": 1, "pass_threshold": 0.6}'::jsonb || item.value) e
    left join public.evaluators kept on kept.id = e.id and kept.task_id = task.id
  ), removed as (
    delete from public.evaluators
    where workspace_id = task.workspace_id and task_id = task.id and id not in (select id from wanted)
  )
  insert into public.evaluators (workspace_id, task_id, id, position, name, goal, instructions, type, options,
    expected_column, provider, model, weight, pass_threshold)
  select task.workspace_id, task.id, wanted.* from wanted
  on conflict (id) do update set
    (position, name, goal, instructions, type, options, expected_column, provider, model, weight, pass_threshold) = (
      excluded.position, excluded.name, excluded.goal, excluded.instructions, excluded.type, excluded.options,
      excluded.expected_column, excluded.provider, excluded.model, excluded.weight, excluded.pass_threshold)
$$;
call private.allow_only('private.replace_evaluators', 'authenticated');

-- p_changes holds columns, and may hold "evaluators" and "selected_variant" (null ends the deployment).
create function public.update_task(p_task uuid, p_changes jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  task public.tasks;
begin
  update public.tasks t set
    (name, description, category, tags, priority, status, assigned_to, due_date, variables, response_format, response_schema) = (
      select name, description, category, tags, priority, status, assigned_to, due_date, variables, response_format, response_schema
      from jsonb_populate_record(t, p_changes))
  where t.id = p_task returning * into task;
  if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;

  if p_changes ? 'evaluators' then perform private.replace_evaluators(task, p_changes -> 'evaluators'); end if;
  if p_changes ->> 'selected_variant' is not null then
    perform public.select_for_deployment(p_task, (p_changes ->> 'selected_variant')::uuid);
  elsif p_changes ? 'selected_variant' then
    update public.tasks set deployed_version_id = null where id = p_task;
  end if;
end $$;
call private.allow_only('public.update_task', 'authenticated');

create function public.create_task(p_fields jsonb) returns uuid
language plpgsql set search_path = '' as $$
declare
  task constant uuid := coalesce((p_fields ->> 'id')::uuid, gen_random_uuid());
begin
  insert into public.tasks (id, name) values (task, p_fields ->> 'name');
  perform public.update_task(task, p_fields);
  return task;
end $$;
call private.allow_only('public.create_task', 'authenticated');
