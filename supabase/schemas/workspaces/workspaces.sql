create function private.my_workspaces() returns setof uuid
language sql stable security definer set search_path = '' as $$
  select workspace_id from public.workspace_members where user_id = (select auth.uid())
$$;
call private.allow_only('private.my_workspaces', 'authenticated');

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

create table public.workspace_members (
  workspace_id uuid not null references public.workspaces on delete cascade,
  user_id uuid not null references auth.users on delete cascade,
  role text not null default 'owner' check (role in ('owner', 'member')),
  primary key (workspace_id, user_id)
);
create index on public.workspace_members (user_id);
call private.open_to_members('public.workspace_members', '{select}');

create function private.personal_workspace() returns uuid
language sql stable security definer set search_path = '' as $$
  select id from public.workspaces where personal_of = (select auth.uid())
$$;
call private.allow_only('private.personal_workspace', 'authenticated');
