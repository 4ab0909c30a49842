-- Content belongs to a workspace: a user's personal one, or a team's.
create table public.workspaces (
  id uuid primary key default gen_random_uuid(),
  name text not null default 'Personal' check (char_length(name) between 1 and 200),
  personal_of uuid unique references auth.users on delete cascade,
  created_at timestamptz not null default now()
);
call private.close_table('public.workspaces');
grant select on public.workspaces to authenticated;
create policy "members select" on public.workspaces for select to authenticated
  using (id = any (array(select private.my_workspaces())));

-- The caller's, with their role in each: the personal one first, and then by name. With p_workspace, only that one.
create function public.list_workspaces(p_workspace uuid default null) returns jsonb
language sql stable set search_path = '' as $$
  select coalesce(jsonb_agg(jsonb_build_object('id', w.id, 'name', w.name, 'role', m.role, 'personal', w.personal_of is not null)
    order by w.personal_of is null, lower(w.name), w.id), '[]')
  from public.workspace_members m join public.workspaces w on w.id = m.workspace_id
  where m.user_id = (select auth.uid()) and w.id = coalesce(p_workspace, w.id)
$$;
call private.allow_only('public.list_workspaces', 'authenticated');

-- For whatever changes a workspace or its members. The ledger's lock comes before the role is read, so such changes
-- take turns with each other and with whatever starts a run. Gives the caller.
create function private.manage_workspace(p_workspace uuid, p_role text) returns uuid
language plpgsql set search_path = '' as $$
declare
  caller constant uuid := private.signed_in_user();
begin
  perform private.lock_ledger();
  perform private.require_role(p_workspace, p_role);
  return caller;
end $$;

create function private.add_member(p_workspace uuid, p_user uuid, p_role text) returns void
language plpgsql set search_path = '' as $$
begin
  -- Every query of a user's looks through their workspaces.
  if (select count(*) from public.workspace_members where user_id = p_user) >= 100 then
    raise sqlstate 'PT400' using message = 'You are in 100 workspaces, which is the limit. Leave one first.';
  end if;
  insert into public.workspace_members (workspace_id, user_id, role) values (p_workspace, p_user, p_role);
end $$;

-- Repeated with its id, it creates nothing more.
create function public.create_workspace(p_name text, p_id uuid default null) returns uuid
language plpgsql security definer set search_path = '' as $$
declare
  caller constant uuid := private.signed_in_user();
  workspace constant uuid := coalesce(p_id, gen_random_uuid());
begin
  perform private.lock_ledger();
  if private.role_in(workspace) = 'owner' then return workspace; end if;
  insert into public.workspaces (id, name) values (workspace, p_name);
  perform private.add_member(workspace, caller, 'owner');
  return workspace;
end $$;
call private.allow_only('public.create_workspace', 'authenticated');

create function public.rename_workspace(p_workspace uuid, p_name text) returns void
language plpgsql security definer set search_path = '' as $$
begin
  perform private.manage_workspace(p_workspace, 'owner');
  update public.workspaces set name = p_name where id = p_workspace;
end $$;
call private.allow_only('public.rename_workspace', 'authenticated');

create function public.delete_workspace(p_workspace uuid) returns void
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
begin
  -- The bulk goes first, since every user's calls wait for as long as the ledger is locked.
  perform private.signed_in_user();
  perform private.require_role(p_workspace, 'owner');
  delete from public.runs r where workspace_id = p_workspace and status <> 'in_progress'
    and not exists (select from public.leases where run_id = r.id)
    and exists (select from public.workspaces where id = p_workspace and personal_of is null);
  perform private.manage_workspace(p_workspace, 'owner');
  delete from public.workspaces where id = p_workspace and personal_of is null;
  if not found then raise sqlstate 'PT409' using message = 'A personal workspace is deleted only with its account.'; end if;
end $$;
call private.allow_only('public.delete_workspace', 'authenticated');
