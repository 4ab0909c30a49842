-- Limits belong to the user, not to a workspace. Money is in dollars.
create table public.plans (
  id text primary key,
  monthly_limit numeric not null check (monthly_limit >= 0),
  next_plan_id text references public.plans
);
create index on public.plans (next_plan_id);
call private.close_table('public.plans');
grant select on public.plans to authenticated;
create policy "users select" on public.plans for select to authenticated using (true);

create table public.platform_settings (
  singleton boolean primary key default true check (singleton),
  -- Every new address gets credits, so the platform's key also has a cap over all users.
  monthly_cap numeric not null default 100 check (monthly_cap >= 0),
  invite_only boolean not null default false,
  -- How many unknown password links have been asked about, in the hour that ends at this time.
  link_misses integer not null default 0,
  link_misses_until timestamptz not null default '2000-01-01 00:00+00'
);
call private.close_table('public.platform_settings');

create table public.accounts (
  user_id uuid primary key references auth.users on delete cascade,
  plan_id text not null default 'free' references public.plans,
  limit_override numeric check (limit_override >= 0),
  -- Whether the sign-up webhook has had its turn.
  announced boolean not null default false,
  created_at timestamptz not null default now(),
  password_changed_at timestamptz,
  -- Set for the one account of `assay eval FILE`, whose own key the server runs on. No limit applies to it.
  owns_platform_key boolean not null default false
);
create index on public.accounts (plan_id);
create index accounts_unannounced on public.accounts (user_id) where not announced;
call private.close_table('public.accounts');
grant select on public.accounts to authenticated;
create policy "owner select" on public.accounts for select to authenticated using (user_id = (select auth.uid()));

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

create function private.set_up_user() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  insert into public.accounts (user_id) values (new.id);
  with workspace as (insert into public.workspaces (personal_of) values (new.id) returning id)
  insert into public.workspace_members (workspace_id, user_id) select id, new.id from workspace;
  return new;
end $$;
create trigger set_up_user after insert on auth.users for each row execute function private.set_up_user();
