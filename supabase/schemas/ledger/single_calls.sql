-- A call that someone is waiting for skips the queue, but not the ledger: one request reserves, and one settles.

-- Why this cost could not be paid even if every reservation were released. Both are null when it could.
create function private.payment_obstacle(
  p_user uuid, p_payer text, p_model text, p_cost numeric, out code text, out reason text)
language plpgsql stable set search_path = '' as $$
begin
  if p_payer <> 'platform' then
    return;
  elsif p_cost is null then
    code := 'unknown_price';
    reason := format('%s has no known price, so it cannot run on the shared key. Use your own key, or ask an administrator to add its price.', p_model);
  elsif p_cost > coalesce(private.account_budget(p_user), 0) then
    code := 'account_limit';
    reason := 'Account limit reached. Please visit your account page to upgrade or manage your limits.';
  elsif p_cost > private.platform_budget() then
    code := 'platform_cap';
    reason := 'The monthly cap of this server''s shared key is reached. Use your own key, or ask an administrator to raise it.';
  end if;
end $$;

create function private.refuse_for(p_code text, p_reason text) returns void
language plpgsql set search_path = '' as $$
begin
  if p_code in ('account_limit', 'platform_cap') then
    raise sqlstate 'PT403' using message = p_reason, hint = p_code || '_reached';
  elsif p_code = 'run_cap' then
    raise sqlstate 'PT400' using message = p_reason, hint = 'run_cap_reached';
  elsif p_code is not null then
    raise sqlstate 'PT400' using message = p_reason;
  end if;
end $$;

-- Gives the lease with the stored connection and the model's catalogue entry, each if there is one.
-- Null means that only other calls' reservations are in the way, so the caller can wait and ask again.
-- With p_count, it is all of that many leases or none.
create function public.reserve_call(
  p_user uuid, p_workspace uuid, p_purpose text, p_provider text, p_model text,
  p_input_bound bigint, p_output_bound integer, p_seconds integer, p_task uuid default null, p_count integer default 1
) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  cost numeric;
  route record;
  taken uuid[];
begin
  perform private.require_role(p_workspace, 'editor', p_user);
  select * into route from private.connection_for(p_user, p_workspace, p_provider);
  cost := private.worst_case_cost(p_provider, p_model, p_input_bound, p_output_bound, route.connection);
  if route.payer = 'platform' then
    perform private.lock_ledger();
    perform private.refuse_for(code, reason) from private.payment_obstacle(p_user, route.payer, p_model, cost);
    if (
      select p_count * cost > private.account_budget(p_user) - coalesce(sum(reserved) filter (where user_id = p_user), 0)
        or p_count * cost > private.platform_budget() - coalesce(sum(reserved), 0)
      from public.leases where payer = 'platform'
    ) then
      return null;
    end if;
  end if;

  with inserted as (
    insert into public.leases (user_id, for_workspace, for_task, connection, payer, purpose, provider, model, reserved, expires_at)
    select p_user, p_workspace, p_task, route.connection, route.payer, p_purpose, p_provider, p_model, cost,
      clock_timestamp() + p_seconds * interval '1 second' from generate_series(1, p_count)
    returning id)
  select array_agg(id) into taken from inserted;
  return jsonb_build_object(
    'lease_id', taken[1], 'lease_ids', taken, 'reserved', cost, 'provider', p_provider, 'model', p_model,
    'rules', private.catalogue_entry(p_provider, p_model),
    'own', (select to_jsonb(c) from public.provider_connections c
      where c.id = case when route.connection not like 'platform:%' then route.connection::uuid end));
end $$;
call private.allow_only('public.reserve_call', 'service_role');

-- Gives the call's cost: null when the price is unknown or nothing was billed.
create function public.settle_call(p_charge jsonb) returns numeric
language plpgsql security definer set search_path = '' as $$
begin
  perform private.lock_ledger();
  return (select cost from private.settle_leases(jsonb_build_array(p_charge)));
end $$;
call private.allow_only('public.settle_call', 'service_role');
