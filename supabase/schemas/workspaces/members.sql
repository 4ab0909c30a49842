-- An owner manages members and connections. An editor builds and runs. A reviewer reads, grades and comments.
create table public.workspace_members (
  workspace_id uuid not null references public.workspaces on delete cascade,
  user_id uuid not null references auth.users on delete cascade,
  role text not null default 'owner' check (role in ('owner', 'editor', 'reviewer')),
  primary key (workspace_id, user_id)
);
create index on public.workspace_members (user_id);
call private.open_to_members('public.workspace_members', '{select}');

-- Owners first. With p_user, only that one.
create function public.list_members(p_workspace uuid, p_user uuid default null) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
begin
  perform private.require_role(p_workspace, 'reviewer');
  return (
    select coalesce(jsonb_agg(to_jsonb(a) || to_jsonb(m) order by array_position('{owner,editor}', m.role), a.email), '[]')
    from public.workspace_members m join public.authors a using (workspace_id, user_id)
    where m.workspace_id = p_workspace and m.user_id = coalesce(p_user, m.user_id));
end $$;
call private.allow_only('public.list_members', 'authenticated');

create function public.set_member_role(p_workspace uuid, p_user uuid, p_role text) returns void
language plpgsql security definer set search_path = '' as $$
begin
  perform private.manage_workspace(p_workspace, 'owner');
  update public.workspace_members set role = p_role where workspace_id = p_workspace and user_id = p_user;
  if not found then raise sqlstate 'PT404' using message = 'Member not found'; end if;
end $$;
call private.allow_only('public.set_member_role', 'authenticated');

-- Anyone may leave. Their tokens and invitations go with the row that they point at.
create function public.remove_member(p_workspace uuid, p_user uuid) returns void
language plpgsql security definer set search_path = '' as $$
begin
  perform private.manage_workspace(p_workspace, case p_user when auth.uid() then 'reviewer' else 'owner' end);
  delete from public.workspace_members where workspace_id = p_workspace and user_id = p_user;
  if not found then raise sqlstate 'PT404' using message = 'Member not found'; end if;
end $$;
call private.allow_only('public.remove_member', 'authenticated');

-- Holds however the owner goes: by stepping down, by leaving, or with their account. Each of those has taken the
-- ledger's lock, so of two owners who go at once, the second sees that the first has gone.
create function private.keep_an_owner() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  orphaned constant text := (
    select name from public.workspaces w where id = old.workspace_id
      and (personal_of is null or exists (select from auth.users where id = w.personal_of))
      and not exists (select from public.workspace_members where workspace_id = w.id and role = 'owner'));
begin
  if orphaned is not null then
    raise sqlstate 'PT409' using hint = 'only_owner',
      message = format('The only owner of "%s" cannot leave or step down. Make another member an owner first.', orphaned);
  end if;
  return null;
end $$;
create trigger keep_an_owner after update or delete on public.workspace_members
  for each row when (old.role = 'owner') execute function private.keep_an_owner();

-- What a member set going stops when they may no longer do it. On a delete, new.role is null.
create function private.stop_work_of_member() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  -- The runs of a deleted workspace are on their way out, and changing them now would break their foreign keys.
  if not exists (select from public.workspaces where id = old.workspace_id) then return null; end if;
  if new.role is distinct from 'owner' then
    delete from public.invitations where workspace_id = old.workspace_id and invited_by = old.user_id and accepted_by is null;
  end if;
  if coalesce(new.role, 'reviewer') = 'reviewer' then
    -- Deleting an account may have cleared started_by already.
    perform private.pause_run(id, 'no_connection', 'The member who started this session can no longer run it. An editor can resume it.')
    from public.runs
    where status = 'in_progress' and workspace_id = old.workspace_id and coalesce(started_by, old.user_id) = old.user_id;
  end if;
  return null;
end $$;
create trigger stop_work after update or delete on public.workspace_members
  for each row execute function private.stop_work_of_member();

-- Said before an account is deleted, since Auth would pass on none of the trigger's words.
create function private.require_other_owners(p_user uuid) returns void
language plpgsql stable set search_path = '' as $$
declare
  names constant text := (
    select string_agg('"' || w.name || '"', ', ' order by w.name)
    from public.workspace_members m join public.workspaces w on w.id = m.workspace_id
    where m.user_id = p_user and m.role = 'owner' and w.personal_of is null and not exists (
      select from public.workspace_members where workspace_id = w.id and role = 'owner' and user_id <> p_user));
begin
  if names is not null then
    raise sqlstate 'PT409' using hint = 'only_owner', message = format(
      'This user is the only owner of %s. They must first make another member an owner, or delete the workspace.', names);
  end if;
end $$;
