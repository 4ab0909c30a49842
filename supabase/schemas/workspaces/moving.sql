-- Moving a task to another workspace, with its datasets and runs. Every id stays as it is.

-- Taking a task out of a workspace is for its owner.
create function private.task_to_move(p_task uuid, p_workspace uuid) returns public.tasks
language plpgsql stable set search_path = '' as $$
declare
  task public.tasks;
begin
  -- A token reaches one workspace, and a move needs two.
  perform private.signed_in_user();
  select * into task from public.tasks where id = p_task and workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
  perform private.require_role(task.workspace_id, case task.workspace_id when p_workspace then 'editor' else 'owner' end);
  perform private.require_role(p_workspace, 'editor');
  return task;
end $$;

-- Each with the other tasks that use it.
create function private.datasets_to_move(p_task public.tasks) returns table (dataset_id uuid, others uuid[])
language sql stable set search_path = '' as $$
  select dataset_id, array_remove(array_agg(task_id), p_task.id) from private.dataset_uses(p_task.workspace_id)
  group by dataset_id having bool_or(task_id = p_task.id)
$$;

-- The worker holds the old workspace's id for as long as it has work in hand.
create function private.move_obstacle(p_task public.tasks) returns text
language sql stable set search_path = '' as $$
  select format('The session "%s" is running. Wait for it, or cancel it.', name) from public.runs r
  where workspace_id = p_task.workspace_id and task_id = p_task.id
    and (status = 'in_progress' or exists (select from public.leases where run_id = r.id))
  union all
  select 'Create with AI is still working on this task. Wait for it.'
  from public.wizards w join public.wizard_steps s on s.workspace_id = w.workspace_id and s.wizard_id = w.id
  where w.workspace_id = p_task.workspace_id and (w.task_id = p_task.id or s.object_id = p_task.id) and exists (
    select from public.wizard_steps where workspace_id = w.workspace_id and wizard_id = w.id and status in ('ready', 'running'))
  limit 1
$$;

create function public.preview_move(p_task uuid, p_workspace uuid) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  task constant public.tasks := private.task_to_move(p_task, p_workspace);
  origin constant uuid := task.workspace_id;
begin
  if origin = p_workspace then raise sqlstate 'PT409' using message = 'The task is in this workspace already.'; end if;
  return (
    with used as (
      select d.name, cardinality(u.others) > 0 as copied, jsonb_build_object('id', d.id, 'name', d.name, 'rows', d.row_count,
        'used_by', array(select name from public.tasks where id = any (u.others) order by name)) as dataset
      from private.datasets_to_move(task) u join public.datasets d on d.id = u.dataset_id)
    select jsonb_build_object(
      'variants', (select count(*) from public.variants where workspace_id = origin and task_id = task.id),
      'evaluators', (select count(*) from public.evaluators where workspace_id = origin and task_id = task.id),
      'sessions', count(r.id), 'share_links', count(s.token),
      'moved_datasets', array(select dataset from used where not copied order by name),
      'copied_datasets', array(select dataset from used where copied order by name),
      'saved_prompts', array(
        select jsonb_build_object('id', id, 'title', title) from public.saved_prompts
        where id in (select saved_prompt_id from public.saved_prompt_versions where workspace_id = origin and task_id = task.id)
        order by title),
      -- A token that only runs saved prompts never reached the task.
      'tokens', array(
        select jsonb_build_object('name', name, 'user_id', user_id, 'last_used_at', last_used_at) from public.api_tokens
        where workspace_id = origin and scope = 'full' order by created_at),
      'obstacle', private.move_obstacle(task))
    from public.runs r left join public.run_shares s on s.workspace_id = origin and s.run_id = r.id
    where r.workspace_id = origin and r.task_id = task.id and not r.is_search);
end $$;
call private.allow_only('public.preview_move', 'authenticated');

-- Leaves the task with datasets that no other task uses. A task keeps its own samples, and whoever else gets the copy.
create function private.separate_datasets(p_task public.tasks) returns void
language plpgsql set search_path = '' as $$
declare
  shared record;
  copy uuid;
  takers uuid[];
begin
  for shared in
    select d.*, u.others from private.datasets_to_move(p_task) u join public.datasets d on d.id = u.dataset_id
    where cardinality(u.others) > 0
  loop
    copy := public.duplicate_dataset(shared.id);
    takers := case when shared.task_id = p_task.id then shared.others else array[p_task.id] end;
    update public.tasks set dataset_id = copy where id = any (takers) and dataset_id = shared.id;
    update public.runs set dataset_id = copy
    where workspace_id = p_task.workspace_id and dataset_id = shared.id and task_id = any (takers);
  end loop;
end $$;

-- Copied, since other rows may use them too. The sweep takes those that are left unused.
create function private.copy_task_files(p_task public.tasks, p_to uuid) returns void
language sql set search_path = '' as $$
  insert into public.files (workspace_id, hash, type, bytes, width, height, pages, text_bytes, data)
  select p_to, hash, type, bytes, width, height, pages, text_bytes, data from public.files
  where workspace_id = p_task.workspace_id and hash in (
    select unnest(private.file_hashes(variable_values)) from (
      select variable_values from public.dataset_rows where dataset_id in (select dataset_id from private.datasets_to_move(p_task))
      union all
      select variable_values from public.run_rows
      where run_id in (select id from public.runs where workspace_id = p_task.workspace_id and task_id = p_task.id)
      union all
      select p_task.variables) used
    where variable_values::text like '%assay-file:%')
  on conflict (workspace_id, hash) do update set unused_since = null
$$;

-- One statement, because foreign keys are checked at its end. A table that is missing here makes it fail whole.
create function private.move_rows(p_task public.tasks, p_to uuid) returns void
language plpgsql set search_path = '' set jit = off set plan_cache_mode = force_custom_plan as $$
declare
  origin constant uuid := p_task.workspace_id;
  data_ids constant uuid[] := array(select dataset_id from private.datasets_to_move(p_task));
  variant_ids constant uuid[] := array(select id from public.variants where workspace_id = origin and task_id = p_task.id);
  wizard_ids constant uuid[] := array(select id from public.wizards where workspace_id = origin and task_id = p_task.id);
  run_ids constant uuid[] := array(select id from public.runs where workspace_id = origin and task_id = p_task.id);
  config_ids constant uuid[] := array(select id from public.run_configs where workspace_id = origin and run_id = any (run_ids));
  evaluator_ids constant uuid[] := array(select id from public.run_evaluators where workspace_id = origin and run_id = any (run_ids));
begin
  with tasks as (update public.tasks set workspace_id = p_to where id = p_task.id),
  variants as (update public.variants set workspace_id = p_to where id = any (variant_ids) returning created_by, updated_by),
  versions as (
    update public.variant_versions set workspace_id = p_to where workspace_id = origin and variant_id = any (variant_ids)
    returning created_by),
  evaluators as (update public.evaluators set workspace_id = p_to where workspace_id = origin and task_id = p_task.id),
  datasets as (update public.datasets set workspace_id = p_to where id = any (data_ids)),
  dataset_rows as (update public.dataset_rows set workspace_id = p_to where dataset_id = any (data_ids)),
  chunks as (update public.import_chunks set workspace_id = p_to where workspace_id = origin and dataset_id = any (data_ids)),
  wizards as (update public.wizards set workspace_id = p_to where id = any (wizard_ids)),
  steps as (update public.wizard_steps set workspace_id = p_to where workspace_id = origin and wizard_id = any (wizard_ids)),
  runs as (update public.runs set workspace_id = p_to where id = any (run_ids) returning created_by, started_by),
  prompts as (update public.run_prompts set workspace_id = p_to where workspace_id = origin and run_id = any (run_ids)),
  configs as (update public.run_configs set workspace_id = p_to where id = any (config_ids)),
  run_evaluators as (update public.run_evaluators set workspace_id = p_to where id = any (evaluator_ids)),
  run_rows as (update public.run_rows set workspace_id = p_to where run_id = any (run_ids)),
  copies as (update public.run_copies set workspace_id = p_to where workspace_id = origin and run_id = any (run_ids)),
  results as (update public.results set workspace_id = p_to where config_id = any (config_ids) returning commented_by),
  imported as (update public.imported_results set workspace_id = p_to where config_id = any (config_ids) returning commented_by),
  scores as (update public.scores set workspace_id = p_to where evaluator_id = any (evaluator_ids)),
  grades as (update public.grades set workspace_id = p_to where run_id = any (run_ids) returning graded_by),
  pair_verdicts as (update public.pair_verdicts set workspace_id = p_to where evaluator_id = any (evaluator_ids)),
  pair_grades as (update public.pair_grades set workspace_id = p_to where run_id = any (run_ids) returning graded_by),
  optimizations as (update public.optimizations set workspace_id = p_to where workspace_id = origin and task_id = p_task.id),
  jobs as (update public.jobs set workspace_id = p_to where workspace_id = origin and run_id = any (run_ids)),
  improvements as (update public.improvements set workspace_id = p_to where workspace_id = origin and run_id = any (run_ids)),
  comparisons as (update public.run_comparisons set workspace_id = p_to where workspace_id = origin and run_id = any (run_ids)),
  shares as (update public.run_shares set workspace_id = p_to where workspace_id = origin and run_id = any (run_ids))
  insert into public.authors (workspace_id, user_id, email, name)
  select p_to, user_id, email, name from public.authors where workspace_id = origin and user_id in (
    select unnest(array[created_by, updated_by]) from variants union select unnest(array[created_by, started_by]) from runs
    union table versions union table results union table imported union table grades union table pair_grades)
  on conflict do nothing;
end $$;

-- Moving a task to where it is changes nothing, so a client can repeat a request that got no answer.
create function public.move_task(p_task uuid, p_workspace uuid) returns void
language plpgsql security definer set search_path = '' set statement_timeout = '120s' as $$
declare
  task public.tasks := private.task_to_move(p_task, p_workspace);
  obstacle text;
begin
  -- With these locks nothing new can attach itself to the task, and none of its runs can start.
  perform 1 from public.variants where workspace_id = task.workspace_id and task_id = p_task for update;
  perform 1 from public.tasks where id = p_task for update;
  task := private.task_to_move(p_task, p_workspace);
  if task.workspace_id = p_workspace then return; end if;
  perform 1 from public.runs where workspace_id = task.workspace_id and task_id = p_task and status <> 'in_progress' for update;
  obstacle := private.move_obstacle(task);
  if obstacle is not null then raise sqlstate 'PT409' using message = obstacle; end if;
  perform 1 from public.datasets where id in (select dataset_id from private.datasets_to_move(task)) for update;

  perform set_config('assay.moving', 'on', true);
  perform private.separate_datasets(task);
  -- Production goes on calling its saved prompts with the tokens that it has, so they stay.
  update public.saved_prompt_versions set task_id = null, run_id = null, config_id = null
  where workspace_id = task.workspace_id and task_id = p_task;
  -- A program may have run one task's variant in another task's session.
  update public.run_prompts p set variant_id = null from public.runs r, public.variants v
  where p.workspace_id = task.workspace_id and r.id = p.run_id and v.id = p.variant_id and (r.task_id = p_task) <> (v.task_id = p_task);
  perform private.copy_task_files(task, p_workspace);
  perform private.move_rows(task, p_workspace);
  perform set_config('assay.moving', '', true);
end $$;
call private.allow_only('public.move_task', 'authenticated');
