-- Users' and teams' own keys and servers.

-- A prompt names its provider; connection_for says which connection of that name serves it.
create table public.provider_connections (
  id uuid primary key default gen_random_uuid(),
  -- Set on a personal workspace's connections, which serve their user in any workspace. A team's belong to no one person.
  user_id uuid references auth.users on delete cascade,
  provider text not null check (provider ~ '^[a-z][a-z0-9-]{0,39}$' and provider <> 'sandbox'),
  name text not null check (char_length(name) between 1 and 60),
  -- The id of an adapter. Only the functions write here, and they know which there are.
  dialect text not null check (dialect ~ '^[a-z][a-z0-9-]{0,39}$'),
  base_url text not null check (char_length(base_url) <= 2000),
  -- Null for a server that needs no key.
  encrypted_key text,
  key_hint text not null,
  -- Named by hand, in place of the provider's list: Azure's deployments, for one.
  models jsonb not null default '[]' check (jsonb_typeof(models) = 'array'),
  anthropic_workspace text not null default '',
  enabled boolean not null default true,
  concurrency integer not null default 16 check (concurrency between 1 and 256),
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  workspace_id uuid not null default private.inherited() references public.workspaces on delete cascade,
  unique (user_id, provider),
  unique (workspace_id, provider)
);
call private.inherit_workspace('public.provider_connections', 'user');
create trigger touch before update on public.provider_connections for each row execute function private.touch();
call private.close_table('public.provider_connections');
grant select, insert, update, delete on public.provider_connections to service_role;

create function private.limit_connections() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if (select count(*) from public.provider_connections where workspace_id = new.workspace_id) > 20 then
    raise sqlstate 'PT400' using message = 'You can have at most 20 provider connections. Remove one first.';
  end if;
  return null;
end $$;
create trigger limit_rows after insert on public.provider_connections for each row execute function private.limit_connections();

-- Without the team's key, its runs would go on at the expense of whoever started them, who never agreed to that.
create function private.pause_runs_of_connection() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if new.enabled or not exists (select from public.workspaces where id = old.workspace_id) then return coalesce(new, old); end if;
  perform private.lock_ledger();
  perform private.pause_run(id, 'no_connection', format(
    'The workspace''s %s key was switched off or removed. Whoever resumes this session pays with their own key or credits.', old.name))
  from public.runs where workspace_id = old.workspace_id and status = 'in_progress' and old.provider = any (providers);
  return coalesce(new, old);
end $$;
create trigger pause_runs before update or delete on public.provider_connections
  for each row when (old.enabled and old.user_id is null) execute function private.pause_runs_of_connection();
