-- Users' own keys and servers.

-- A prompt names its provider; the user's enabled connection of that name serves it, else the platform's.
create table public.provider_connections (
  id uuid primary key default gen_random_uuid(),
  user_id uuid not null references auth.users on delete cascade,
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
  unique (user_id, provider)
);
create trigger touch before update on public.provider_connections for each row execute function private.touch();
call private.close_table('public.provider_connections');
grant select, insert, update, delete on public.provider_connections to service_role;
