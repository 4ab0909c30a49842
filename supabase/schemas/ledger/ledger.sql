-- The ledger. A call is made only under a lease, which reserves its worst-case cost; settling the lease charges it.
-- The payer is 'platform' (counts against limits), 'own' (the user's key), 'workspace' (a team's key) or 'simulated' (the sandbox).
-- A check that is not made along with its output goes through the queue like a call, under the provider '_check' and the payer 'nobody'.
-- So does a call of the user's own code, under '_code'.

-- A lease outlives its run, its job and even its user, so deleting them never escapes a charge.
create table public.leases (
  id uuid primary key default gen_random_uuid(),
  worker_id uuid,
  job_id bigint,
  run_id uuid,
  user_id uuid references auth.users on delete set null,
  connection text not null,
  payer text not null,
  purpose text not null,
  provider text not null,
  model text not null,
  reserved numeric,
  taken_at timestamptz not null default now(),
  expires_at timestamptz not null,
  -- Whose spending it counts towards. Either may be gone by the time it is settled.
  for_workspace uuid,
  for_task uuid
);
create index on public.leases (user_id);
call private.close_table('public.leases');

create table public.usage_records (
  id bigint generated always as identity primary key,
  user_id uuid not null references auth.users on delete cascade,
  run_id uuid,
  payer text not null check (payer in ('platform', 'own', 'workspace', 'simulated')),
  purpose text not null,
  provider text not null,
  model text not null,
  input_tokens integer,
  cached_tokens integer,
  cache_write_tokens integer,
  output_tokens integer,
  reasoning_tokens integer,
  -- Null when the price is unknown.
  cost numeric,
  -- The attempt was lost, or the provider reported no usage.
  estimated boolean not null default false,
  created_at timestamptz not null default now()
);
create index on public.usage_records (user_id, created_at);
call private.close_table('public.usage_records');
grant select on public.usage_records to authenticated;
create policy "owner select" on public.usage_records for select to authenticated using (user_id = (select auth.uid()));

-- Running totals of what the platform's key has paid, so that checking a limit reads one row.
create table public.account_spend (
  user_id uuid not null references auth.users on delete cascade,
  month date not null,
  cost numeric not null,
  primary key (user_id, month)
);
call private.close_table('public.account_spend');
grant select on public.account_spend to authenticated;
create policy "owner select" on public.account_spend for select to authenticated using (user_id = (select auth.uid()));

create table public.platform_spend (month date primary key, cost numeric not null);
call private.close_table('public.platform_spend');

create function private.month_of(p_at timestamptz) returns date
language plpgsql immutable set search_path = '' as $$
begin
  return date_trunc('month', p_at at time zone 'utc');
end $$;

-- Whatever reserves or settles takes this first, so two transactions cannot both spend the last dollar.
create function private.lock_ledger() returns void
language sql set search_path = '' as $$
  select pg_advisory_xact_lock(hashtext('assay.ledger'))
$$;

-- What is left this month, before reservations.
create function private.account_budget(p_user uuid) returns numeric
language plpgsql stable set search_path = '' as $$
begin
  return (
    select coalesce(a.limit_override, p.monthly_limit) - coalesce(s.cost, 0)
    from public.accounts a join public.plans p on p.id = a.plan_id
    left join public.account_spend s on s.user_id = a.user_id and s.month = private.month_of(now())
    where a.user_id = p_user);
end $$;

create function private.platform_budget() returns numeric
language plpgsql stable set search_path = '' as $$
begin
  return (select monthly_cap from public.platform_settings)
    - coalesce((select cost from public.platform_spend where month = private.month_of(now())), 0);
end $$;

-- The workspace's enabled connection for a provider, else the user's own. Null when there is neither.
create function private.own_connection(p_user uuid, p_workspace uuid, p_provider text) returns public.provider_connections
language plpgsql stable set search_path = '' as $$
declare
  chosen public.provider_connections;
begin
  select * into chosen from public.provider_connections where workspace_id = p_workspace and provider = p_provider and enabled;
  if not found then
    select * into chosen from public.provider_connections where user_id = p_user and provider = p_provider and enabled;
  end if;
  return chosen;
end $$;

-- Whose key serves a user's calls to a provider. The concurrency of the platform's connections is a setting.
create function private.connection_for(
  p_user uuid, p_workspace uuid, p_provider text, out connection text, out payer text, out concurrency integer)
language plpgsql stable set search_path = '' as $$
begin
  select c.id::text, case when c.user_id is null then 'workspace' else 'own' end, c.concurrency into connection, payer, concurrency
  from private.own_connection(p_user, p_workspace, p_provider) c where c.id is not null;
  if not found then
    connection := 'platform:' || p_provider;
    payer := case p_provider when 'sandbox' then 'simulated' when '_check' then 'nobody' when '_code' then 'nobody' else 'platform' end;
    if payer = 'platform' and exists (select from public.accounts where user_id = p_user and owns_platform_key) then payer := 'own'; end if;
    concurrency := case p_provider when '_check' then 256 end;
  end if;
end $$;

-- Ends leases and charges for them, once: a lease that is already gone is passed over.
-- An outcome has a lease_id and either the call's usage, "lost": true (it may have been billed), or neither (free).
create function private.settle_leases(p_outcomes jsonb)
returns table (job_id bigint, payer text, cost numeric, outcome jsonb)
language plpgsql set search_path = '' as $$
#variable_conflict use_column
begin
  return query
  with ended as (
    delete from public.leases l
    using (select (value ->> 'lease_id')::uuid as lease_id, value as outcome from jsonb_array_elements(p_outcomes)) o
    where l.id = o.lease_id
    returning l.*, o.outcome, coalesce((o.outcome ->> 'lost')::boolean, false) as lost
  ), prices as materialized (
    select *, private.price_of(provider, model, taken_at, connection) as price
    from (select distinct provider, model, taken_at, connection from ended where payer <> 'nobody') used
  ), charges as materialized (
    select e.*, u.*, e.lost or u.input is not null as billed,
      case when e.lost then e.reserved when e.payer <> 'nobody' then greatest(
        private.call_cost((
          select price from prices p where (p.provider, p.model, p.taken_at, p.connection) = (e.provider, e.model, e.taken_at, e.connection)
        ), u.input, u.cached, u.cache_write, u.output),
        -- A router may have sent the call to a dearer host than the one whose price it lists.
        case when coalesce(u.invoiced, 0) > 0 and private.catalogue_entry(e.provider, e.model) is null
          then trim_scale(round(u.invoiced, 10)) end) end as cost
    from ended e, jsonb_to_record(coalesce(e.outcome -> 'usage', '{}'))
      as u(input integer, cached integer, cache_write integer, output integer, reasoning integer, estimated boolean,
        invoiced numeric)
  ), recorded as (
    insert into public.usage_records (user_id, run_id, payer, purpose, provider, model,
      input_tokens, cached_tokens, cache_write_tokens, output_tokens, reasoning_tokens, cost, estimated)
    select user_id, run_id, payer, purpose, provider, model,
      input, cached, cache_write, output, reasoning, cost, lost or estimated
    from charges where billed and payer <> 'nobody' and user_id is not null
  ), accounts_charged as (
    insert into public.account_spend as total (user_id, month, cost)
    select user_id, private.month_of(now()), sum(cost) from charges
    where payer = 'platform' and cost > 0 and user_id is not null group by user_id
    on conflict (user_id, month) do update set cost = total.cost + excluded.cost
  ), platform_charged as (
    insert into public.platform_spend as total (month, cost)
    select private.month_of(now()), sum(cost) from charges where payer = 'platform' and cost > 0 having count(*) > 0
    on conflict (month) do update set cost = total.cost + excluded.cost
  ), workspaces_charged as (
    insert into public.workspace_spend as total (workspace_id, month, spent_by, task_id, task_name, payer, calls, unpriced_calls, cost)
    select for_workspace, private.month_of(now()), user_id, for_task,
      (select name from public.tasks where id = for_task and workspace_id = for_workspace), payer,
      count(*), count(*) - count(cost), coalesce(sum(cost), 0)
    from charges where billed and payer not in ('nobody', 'simulated')
    group by for_workspace, user_id, for_task, payer having exists (select from public.workspaces where id = for_workspace)
    on conflict (workspace_id, month, spent_by, task_id, payer) do update set
      task_name = coalesce(excluded.task_name, total.task_name), calls = total.calls + excluded.calls,
      unpriced_calls = total.unpriced_calls + excluded.unpriced_calls, cost = total.cost + excluded.cost
  ), runs_charged as (
    update public.runs r set spent = r.spent + total.cost
    from (select run_id, sum(cost) as cost from charges where cost > 0 group by run_id) total where r.id = total.run_id
  )
  select job_id, payer, cost, outcome from charges;
end $$;
