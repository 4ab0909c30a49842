-- A user asks for the next plan, and an admin approves or declines.
create table public.upgrade_requests (
  id uuid primary key default gen_random_uuid(),
  user_id uuid not null references auth.users on delete cascade,
  plan_id text not null references public.plans,
  status text not null default 'pending' check (status in ('pending', 'approved', 'declined')),
  created_at timestamptz not null default now()
);
create index on public.upgrade_requests (user_id, created_at);
create index on public.upgrade_requests (plan_id);
create unique index one_pending_upgrade_request on public.upgrade_requests (user_id) where status = 'pending';
call private.close_table('public.upgrade_requests');
grant select on public.upgrade_requests to authenticated;
create policy "owner select" on public.upgrade_requests for select to authenticated using (user_id = (select auth.uid()));

-- The plan after the user's own, unless it would give them no more than they have.
create function private.upgrade_for(p_user uuid) returns setof public.plans
language sql stable set search_path = '' as $$
  select next_plan.* from public.accounts a
  join public.plans plan on plan.id = a.plan_id
  join public.plans next_plan on next_plan.id = plan.next_plan_id
  where a.user_id = p_user and next_plan.monthly_limit > coalesce(a.limit_override, plan.monthly_limit)
$$;

-- Asking again while a request is open changes nothing.
create function public.request_upgrade() returns void
language plpgsql security definer set search_path = '' as $$
declare
  next_plan constant text := (select id from private.upgrade_for(auth.uid()));
begin
  if next_plan is null then
    raise sqlstate 'PT409' using message = 'No package has a higher limit than yours. Ask an administrator for a higher limit.';
  end if;
  insert into public.upgrade_requests (user_id, plan_id) values (auth.uid(), next_plan) on conflict do nothing;
end $$;
call private.allow_only('public.request_upgrade', 'authenticated');
