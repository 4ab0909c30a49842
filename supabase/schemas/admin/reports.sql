-- What the admin function reads. Only the secret key may call these; admins get no policy on anyone's rows.

-- The role must be in the JWT and still be on the account. Null when the session has ended.
create function public.check_admin(p_action text default null) returns boolean
language plpgsql security definer set search_path = '' as $$
begin
  if not private.jwt_is_current() then return null; end if;
  if auth.jwt() -> 'app_metadata' ->> 'role' is distinct from 'admin' or not private.is_admin(auth.uid()) then
    return false;
  end if;
  if p_action is not null then perform private.log_action(auth.uid(), p_action); end if;
  return true;
end $$;
call private.allow_only('public.check_admin', 'authenticated');

create function public.admin_daily_activity() returns table (date text, actions integer, users integer)
language sql stable security definer set search_path = '' as $$
  with by_user as (
    select private.day_of(created_at) as day, count(*) as actions from public.activity
    where created_at >= (private.day_of(now()) - 13)::timestamp at time zone 'utc' group by 1, user_id)
  select to_char(private.day_of(now()) - ago, 'YYYY-MM-DD'), coalesce(sum(b.actions), 0)::integer, count(b.day)::integer
  from generate_series(0, 13) ago left join by_user b on b.day = private.day_of(now()) - ago
  group by ago order by ago desc
$$;
call private.allow_only('public.admin_daily_activity', 'service_role');

-- A list answers {total, items}. This one puts the month's largest spenders first.
create function public.admin_user_stats(p_search text, p_limit integer, p_offset integer) returns jsonb
language sql stable security definer set search_path = '' as $$
  with matching as (
    select a.user_id, coalesce(u.email, '') as user_email, a.plan_id as package, a.limit_override,
      coalesce(a.limit_override, p.monthly_limit) as cost_limit, private.spent_this_month(a.user_id) as llm_cost_since_billing
    from public.accounts a join auth.users u on u.id = a.user_id join public.plans p on p.id = a.plan_id
    where strpos(lower(coalesce(u.email, '')), lower(p_search)) > 0
  ), page as (
    select m.*, usage.*, private.is_admin(m.user_id) as is_admin,
      (select count(*) from public.activity where user_id = m.user_id) as api_events
    from (select * from matching order by llm_cost_since_billing desc, user_email limit p_limit offset p_offset) m,
    lateral (
      select count(*) as llm_calls,
        coalesce(sum(cost) filter (where payer = 'platform'), 0) as llm_platform_cost,
        coalesce(sum(cost) filter (where payer <> 'simulated'), 0) as llm_total_cost
      from public.usage_records where user_id = m.user_id) usage
  )
  select jsonb_build_object('total', (select count(*) from matching),
    'items', coalesce(jsonb_agg(page order by llm_cost_since_billing desc, user_email), '[]'))
  from page
$$;
call private.allow_only('public.admin_user_stats', 'service_role');

create function public.admin_recent_actions(p_limit integer, p_offset integer) returns jsonb
language sql stable security definer set search_path = '' as $$
  with page as (
    select a.id, coalesce(u.email, '') as user_email, a.path as endpoint_path, a.created_at as "timestamp"
    from (select * from public.activity order by created_at desc, id desc limit p_limit offset p_offset) a
    join auth.users u on u.id = a.user_id)
  select jsonb_build_object('total', (select count(*) from public.activity),
    'items', coalesce(jsonb_agg(page order by "timestamp" desc, id desc), '[]'))
  from page
$$;
call private.allow_only('public.admin_recent_actions', 'service_role');

create function public.admin_upgrade_requests(p_limit integer, p_offset integer) returns jsonb
language sql stable security definer set search_path = '' as $$
  with page as (
    select r.id, coalesce(u.email, '') as user_email, r.plan_id as package, r.created_at,
      private.spent_this_month(r.user_id) as llm_cost_since_billing
    from public.upgrade_requests r join auth.users u on u.id = r.user_id
    where r.status = 'pending' order by r.created_at, r.id limit p_limit offset p_offset)
  select jsonb_build_object('total', (select count(*) from public.upgrade_requests where status = 'pending'),
    'items', coalesce(jsonb_agg(page order by created_at, id), '[]'))
  from page
$$;
call private.allow_only('public.admin_upgrade_requests', 'service_role');
