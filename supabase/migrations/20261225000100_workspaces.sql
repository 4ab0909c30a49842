-- Workspaces own all content. Helpers live in a schema that the Data API does not expose.
create schema private;
grant usage on schema private to authenticated, service_role;

create table public.workspaces (
  id uuid primary key default gen_random_uuid(),
  name text not null default 'Personal' check (char_length(name) between 1 and 200),
  personal_of uuid unique references auth.users on delete cascade,
  created_at timestamptz not null default now()
);

create table public.workspace_members (
  workspace_id uuid not null references public.workspaces on delete cascade,
  user_id uuid not null references auth.users on delete cascade,
  role text not null default 'owner' check (role in ('owner', 'member')),
  primary key (workspace_id, user_id)
);
create index on public.workspace_members (user_id);

create function private.my_workspaces() returns setof uuid
language sql stable security definer set search_path = '' as $$
  select workspace_id from public.workspace_members where user_id = (select auth.uid())
$$;

create function private.personal_workspace() returns uuid
language sql stable security definer set search_path = '' as $$
  select id from public.workspaces where personal_of = (select auth.uid())
$$;

-- Turns row-level security on and takes away whatever the host grants by default.
create procedure private.close_table(target regclass)
language plpgsql set search_path = '' as $$
begin
  execute format('alter table %s enable row level security', target);
  execute format('revoke all on %s from public, anon, authenticated, service_role', target);
end $$;

-- Closes a content table, then opens the listed commands to the members of each row's workspace, and logs their writes.
-- "= any (array(...))" is evaluated once and uses the index; "in (select ...)" is some fifty times slower.
create procedure private.open_to_members(target regclass, commands text[])
language plpgsql set search_path = '' as $$
declare
  is_member constant text := '(workspace_id = any (array(select private.my_workspaces())))';
  command text;
begin
  call private.close_table(target);
  foreach command in array commands loop
    execute format('grant %s on %s to authenticated', command, target);
    execute format('create policy %I on %s for %s to authenticated %s',
      'members ' || command, target, command,
      case command
        when 'insert' then 'with check ' || is_member
        when 'update' then 'using ' || is_member || ' with check ' || is_member
        else 'using ' || is_member
      end);
    if command <> 'select' then call private.log_writes(target, command); end if;
  end loop;
end $$;

-- Functions are executable by everyone until that is revoked.
create procedure private.allow_only(target regproc, caller text)
language plpgsql set search_path = '' as $$
begin
  execute format('revoke all on function %s from public, anon, authenticated, service_role', target);
  execute format('grant execute on function %s to %I', target, caller);
end $$;

create function private.touch() returns trigger
language plpgsql set search_path = '' as $$
begin
  new.created_at := old.created_at;
  new.updated_at := now();
  return new;
end $$;

call private.close_table('public.workspaces');
grant select on public.workspaces to authenticated;
create policy "members select" on public.workspaces for select to authenticated
  using (id = any (array(select private.my_workspaces())));
call private.open_to_members('public.workspace_members', '{select}');

revoke all on all routines in schema private from public;
grant execute on function private.my_workspaces, private.personal_workspace to authenticated;
