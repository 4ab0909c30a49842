-- What a user sees of their own account. Months and days are UTC, as in the ledger.
create function private.month_start() returns timestamptz
language sql stable set search_path = '' as $$
  select private.month_of(now())::timestamp at time zone 'utc'
$$;

create function private.day_of(p_at timestamptz) returns date
language sql immutable set search_path = '' as $$
  select (p_at at time zone 'utc')::date
$$;

create function private.is_admin(p_user uuid) returns boolean
language sql stable set search_path = '' as $$
  select exists (select from auth.users where id = p_user and raw_app_meta_data ->> 'role' = 'admin')
$$;

create function private.spent_this_month(p_user uuid) returns numeric
language sql stable set search_path = '' as $$
  select coalesce((select cost from public.account_spend where user_id = p_user and month = private.month_of(now())), 0)
$$;

create function public.account_summary() returns jsonb
language sql stable security definer set search_path = '' as $$
  select jsonb_build_object(
    'account_type', case when private.is_admin(a.user_id) then 'admin' else 'user' end,
    'package', a.plan_id,
    'cost_limit', coalesce(a.limit_override, plan.monthly_limit),
    'next_package', next_plan.id,
    'next_cost_limit', next_plan.monthly_limit,
    'llm_cost_since_billing', private.spent_this_month(a.user_id),
    'renews_on', (private.month_of(now()) + interval '1 month')::date,
    'upgrade_request', (select status from public.upgrade_requests where user_id = a.user_id order by created_at desc limit 1))
  from public.accounts a
  join public.plans plan on plan.id = a.plan_id
  left join private.upgrade_for(auth.uid()) next_plan on true
  where a.user_id = auth.uid()
$$;
call private.allow_only('public.account_summary', 'authenticated');

-- This month's calls: every day so far, and the 100 dearest models. What a team's key paid is in that team's spending.
create function public.account_usage() returns jsonb
language sql stable security definer set search_path = '' as $$
  with used as (
    select private.day_of(created_at) as day, provider, model, payer, count(*) as calls,
      count(*) filter (where cost is null and payer <> 'simulated') as unpriced_calls,
      coalesce(sum(input_tokens), 0) as input_tokens, coalesce(sum(output_tokens), 0) as output_tokens,
      coalesce(sum(cost) filter (where payer <> 'simulated'), 0) as cost
    from public.usage_records where user_id = auth.uid() and created_at >= private.month_start() and payer <> 'workspace'
    group by 1, 2, 3, 4
  ), days as (
    select private.month_of(now()) + n as date, coalesce(sum(calls), 0) as calls,
      coalesce(sum(cost) filter (where payer = 'platform'), 0) as platform_cost,
      coalesce(sum(cost) filter (where payer = 'own'), 0) as own_key_cost
    from generate_series(0, private.day_of(now()) - private.month_of(now())) n
    left join used on used.day = private.month_of(now()) + n
    group by n
  ), models as (
    select provider, model, payer, sum(calls) as calls, sum(unpriced_calls) as unpriced_calls,
      sum(input_tokens) as input_tokens, sum(output_tokens) as output_tokens, sum(cost) as cost
    from used group by provider, model, payer order by sum(cost) desc, sum(calls) desc limit 100
  )
  select jsonb_build_object(
    'own_key_cost', (select sum(own_key_cost) from days),
    'days', (select jsonb_agg(days order by date) from days),
    'models', (select coalesce(jsonb_agg(models order by cost desc, calls desc, model), '[]') from models))
$$;
call private.allow_only('public.account_usage', 'authenticated');
