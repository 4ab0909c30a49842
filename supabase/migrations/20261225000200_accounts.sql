-- Limits and provider connections belong to the user, not to a workspace. Money is in dollars.
create table public.plans (
  id text primary key,
  monthly_limit numeric not null check (monthly_limit >= 0),
  next_plan_id text references public.plans
);
create index on public.plans (next_plan_id);
insert into public.plans values ('paid', 50, null), ('free', 5, 'paid');

create table public.platform_settings (
  singleton boolean primary key default true check (singleton),
  -- Every new address gets credits, so the platform's key also has a cap over all users.
  monthly_cap numeric not null default 100 check (monthly_cap >= 0),
  invite_only boolean not null default false
);
insert into public.platform_settings default values;

create table public.accounts (
  user_id uuid primary key references auth.users on delete cascade,
  plan_id text not null default 'free' references public.plans,
  limit_override numeric check (limit_override >= 0),
  -- Whether the sign-up webhook has had its turn.
  announced boolean not null default false,
  created_at timestamptz not null default now()
);
create index on public.accounts (plan_id);
create index accounts_unannounced on public.accounts (user_id) where not announced;

-- A prompt names its provider; the user's enabled connection of that name serves it, else the platform's.
create table public.provider_connections (
  id uuid primary key default gen_random_uuid(),
  user_id uuid not null references auth.users on delete cascade,
  provider text not null check (provider ~ '^[a-z][a-z0-9-]{0,39}$' and provider <> 'sandbox'),
  name text not null check (char_length(name) between 1 and 60),
  dialect text not null check (dialect in ('openai', 'anthropic', 'google', 'azure', 'openrouter', 'compatible')),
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

-- The trigger's arguments are the most rows that a user may have, and what the rows are called.
create function private.limit_rows_of_user() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  held bigint;
begin
  execute format('select count(*) from %s where user_id = $1', tg_relid::regclass) into held using new.user_id;
  if held > tg_argv[0]::integer then
    raise sqlstate 'PT400' using message = format('You can have at most %s %s. Remove one first.', tg_argv[0], tg_argv[1]);
  end if;
  return null;
end $$;
create trigger limit_rows after insert on public.provider_connections
  for each row execute function private.limit_rows_of_user(20, 'provider connections');

create function private.set_up_user() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  insert into public.accounts (user_id) values (new.id);
  with workspace as (insert into public.workspaces (personal_of) values (new.id) returning id)
  insert into public.workspace_members (workspace_id, user_id) select id, new.id from workspace;
  return new;
end $$;
create trigger set_up_user after insert on auth.users for each row execute function private.set_up_user();

call private.close_table('public.plans');
grant select on public.plans to authenticated;
create policy "users select" on public.plans for select to authenticated using (true);

call private.close_table('public.platform_settings');

call private.close_table('public.accounts');
grant select on public.accounts to authenticated;
create policy "owner select" on public.accounts for select to authenticated using (user_id = (select auth.uid()));

call private.close_table('public.provider_connections');
grant select, insert, update, delete on public.provider_connections to service_role;

revoke all on all routines in schema private from public;
