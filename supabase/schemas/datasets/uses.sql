-- Which tasks depend on a dataset, for whatever would delete, replace or move it.

-- A task uses its own samples, the dataset that it has chosen, and those that its runs were made from.
create function private.dataset_uses(p_workspace uuid) returns table (dataset_id uuid, task_id uuid)
language sql stable set search_path = '' as $$
  select id, task_id from public.datasets where workspace_id = p_workspace and task_id is not null
  union select dataset_id, id from public.tasks where workspace_id = p_workspace and dataset_id is not null
  union select dataset_id, task_id from public.runs where workspace_id = p_workspace and dataset_id is not null
$$;
call private.allow_only('private.dataset_uses', 'authenticated');

create function public.dataset_users(p_dataset uuid) returns table (id uuid, name text)
language sql stable set search_path = '' as $$
  select t.id, t.name from public.datasets d, private.dataset_uses(d.workspace_id) u join public.tasks t on t.id = u.task_id
  where d.id = p_dataset and u.dataset_id = d.id order by t.name, t.id
$$;
call private.allow_only('public.dataset_users', 'authenticated');
