-- Copying a task, and listing what its deletion would take. Both run as their caller, under row-level security.

-- The copy has no runs, versions or deployment. It gets its own copy of the task's samples, and shares any other dataset.
create function public.duplicate_task(p_task uuid, p_name text default null) returns uuid
language plpgsql set search_path = '' set statement_timeout = '60s' as $$
declare
  original public.tasks;
  samples public.datasets;
  copy_id constant uuid := gen_random_uuid();
  copied_samples uuid;
begin
  select * into original from public.tasks where id = p_task;
  if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
  select * into samples from public.datasets where workspace_id = original.workspace_id and task_id = p_task;

  insert into public.tasks (id, workspace_id, name, description, category, tags, priority, status, assigned_to, due_date,
    variables, response_format, response_schema)
  select copy_id, workspace_id, coalesce(p_name, left(name, 193) || ' (copy)'), description, category, tags, priority, status,
    assigned_to, due_date, variables, response_format, response_schema
  from public.tasks where id = p_task;
  update public.tasks set dataset_id = original.dataset_id where id = copy_id and original.dataset_id is distinct from samples.id;

  insert into public.variants (workspace_id, task_id, position, name, description, notes, status, provider, model, messages,
    parameters, tools, response_format, response_schema)
  select workspace_id, copy_id, position, name, description, notes, status, provider, model, messages,
    parameters, tools, response_format, response_schema
  from public.variants where workspace_id = original.workspace_id and task_id = p_task;

  insert into public.evaluators (workspace_id, task_id, position, name, goal, instructions, type, options, expected_column,
    provider, model, weight, pass_threshold)
  select workspace_id, copy_id, least(row_number() over (order by position, created_at) - 1, 999), name, goal, instructions, type,
    options, expected_column, provider, model, weight, pass_threshold
  from public.evaluators where workspace_id = original.workspace_id and task_id = p_task;

  update public.datasets set columns = samples.columns, description = samples.description
  where workspace_id = original.workspace_id and task_id = copy_id returning id into copied_samples;
  insert into public.dataset_rows (workspace_id, dataset_id, variable_values, generated)
  select workspace_id, copied_samples, variable_values, generated from public.dataset_rows
  where dataset_id = samples.id order by position;
  return copy_id;
end $$;
call private.allow_only('public.duplicate_task', 'authenticated');

-- Null for a task that the caller cannot see.
create function public.task_contents(p_task uuid) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'prompts', (select count(*) from public.variants where workspace_id = t.workspace_id and task_id = t.id),
    'kpis', (select count(*) from public.evaluators where workspace_id = t.workspace_id and task_id = t.id),
    'sessions', runs.total,
    'running', runs.running,
    'samples', own.row_count,
    'dataset_name', own.name,
    'dataset_users', array(
      select u.name from public.dataset_users(own.id) u where u.id <> t.id),
    'deployed', t.deployed_version_id is not null,
    'saved_prompts', (
      select count(distinct saved_prompt_id) from public.saved_prompt_versions where workspace_id = t.workspace_id and task_id = t.id))
  from public.tasks t
  join public.datasets own on own.workspace_id = t.workspace_id and own.task_id = t.id
  cross join lateral (
    select count(*) as total, count(*) filter (where status = 'in_progress') as running
    from public.runs where workspace_id = t.workspace_id and task_id = t.id) runs
  where t.id = p_task
$$;
call private.allow_only('public.task_contents', 'authenticated');
