-- A row that names no workspace takes its parent's.

-- A column's default, which lets a client leave the column out. One of the triggers below then fills it.
create function private.inherited() returns uuid
language sql immutable set search_path = '' as $$ select null::uuid $$;
call private.allow_only('private.inherited', 'authenticated');
grant execute on function private.inherited to service_role;

-- These two run as the caller, so a parent that is someone else's looks absent.
create function private.inherit_from_task() returns trigger
language plpgsql set search_path = '' as $$
begin
  select workspace_id into new.workspace_id from public.tasks where id = new.task_id;
  if not found then raise foreign_key_violation using message = 'Task not found'; end if;
  return new;
end $$;

create function private.inherit_from_dataset() returns trigger
language plpgsql set search_path = '' as $$
begin
  select workspace_id into new.workspace_id from public.datasets where id = new.dataset_id;
  if not found then raise foreign_key_violation using message = 'Dataset not found'; end if;
  return new;
end $$;

create function private.inherit_from_user() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  select id into new.workspace_id from public.workspaces where personal_of = new.user_id;
  return new;
end $$;

create procedure private.inherit_workspace(target regclass, parent text)
language plpgsql set search_path = '' as $$
begin
  execute format(
    'create trigger inherit_workspace before insert on %s for each row when (new.workspace_id is null) execute function private.%I()',
    target, 'inherit_from_' || parent);
end $$;
