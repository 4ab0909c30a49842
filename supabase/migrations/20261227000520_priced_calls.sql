-- Whatever reserves, settles or estimates asks for the price on the connection that serves the call.

-- Ends leases and charges for them, once: a lease that is already gone is passed over.
-- An outcome has a lease_id and either the call's usage, "lost": true (it may have been billed), or neither (free).
create or replace function private.settle_leases(p_outcomes jsonb)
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
  ), charges as materialized (
    select e.*, u.*, e.lost or u.input is not null as billed,
      case when e.lost then e.reserved else greatest(
        private.call_cost(
          private.price_of(e.provider, e.model, e.taken_at, e.connection), u.input, u.cached, u.cache_write, u.output),
        -- A router may have sent the call to a dearer host than the one whose price it lists.
        case when u.invoiced > 0 and private.catalogue_entry(e.provider, e.model) is null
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
  ), runs_charged as (
    update public.runs r set spent = r.spent + total.cost
    from (select run_id, sum(cost) as cost from charges where cost > 0 group by run_id) total where r.id = total.run_id
  )
  select job_id, payer, cost, outcome from charges;
end $$;

-- Gives the lease with the user's own connection and the model's catalogue entry, each if there is one.
-- Null means that only other calls' reservations are in the way, so the caller can wait and ask again.
create or replace function public.reserve_call(
  p_user uuid, p_purpose text, p_provider text, p_model text, p_input_bound bigint, p_output_bound integer, p_seconds integer
) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  cost numeric;
  route record;
  lease uuid;
begin
  select * into route from private.connection_for(p_user, p_provider);
  cost := private.worst_case_cost(p_provider, p_model, p_input_bound, p_output_bound, route.connection);
  if route.payer = 'platform' then
    perform private.lock_ledger();
    perform private.refuse_for(code, reason) from private.payment_obstacle(p_user, route.payer, p_model, cost);
    if (
      select cost > private.account_budget(p_user) - coalesce(sum(reserved) filter (where user_id = p_user), 0)
        or cost > private.platform_budget() - coalesce(sum(reserved), 0)
      from public.leases where payer = 'platform'
    ) then
      return null;
    end if;
  end if;

  insert into public.leases (user_id, connection, payer, purpose, provider, model, reserved, expires_at)
  values (p_user, route.connection, route.payer, p_purpose, p_provider, p_model, cost,
    clock_timestamp() + p_seconds * interval '1 second')
  returning id into lease;
  return jsonb_build_object(
    'lease_id', lease, 'provider', p_provider, 'model', p_model,
    'rules', private.catalogue_entry(p_provider, p_model),
    'own', (select to_jsonb(c) from public.provider_connections c where user_id = p_user and id::text = route.connection));
end $$;

-- Why a run cannot make its next call even if every reservation were released. Both are null when it can.
create or replace function private.run_obstacle(p_run public.runs, out code text, out reason text)
language plpgsql stable set search_path = '' as $$
declare
  next_call record;
begin
  for next_call in
    select j.model, c.payer, private.worst_case_cost(j.provider, j.model, j.input_bound, j.output_bound, c.connection) as cost
    from unnest(p_run.providers) p(provider), private.connection_for(p_run.started_by, p.provider) c,
    lateral (
      select * from public.jobs
      where run_id = p_run.id and provider = p.provider and not leased and available_at <= now()
      order by row_position, id limit 1) j
  loop
    if next_call.cost is null and p_run.max_cost is not null then
      code := 'unknown_price';
      reason := format('%s has no known price, so a cost cap cannot be kept.', next_call.model);
    elsif next_call.cost > p_run.max_cost - p_run.spent then
      code := 'run_cap';
      reason := format('The next call could pass this run''s cost cap of $%s.', trim_scale(p_run.max_cost));
    else
      select * into code, reason from private.payment_obstacle(p_run.started_by, next_call.payer, next_call.model, next_call.cost);
    end if;
    exit when code is not null;
  end loop;
end $$;

-- A worker may hold twice its slots, so that none idles while a batch is under way. Whoever has the fewest calls
-- in flight goes first. Work that only reservations block is left for a later batch.
create or replace function private.claim_jobs(p_worker uuid, p_take integer, p_expires timestamptz, p_platform jsonb) returns uuid[]
language plpgsql set search_path = '' as $$
declare
  max_batch_bytes constant integer := 8000000;
  claimed uuid[];
begin
  with held as materialized (
    select worker_id, connection, payer, user_id, run_id, count(*) as calls, coalesce(sum(reserved), 0) as reserved
    from public.leases group by 1, 2, 3, 4, 5
  ), lanes as materialized (
    select l.*,
      2 * private.free_slots(p_worker, l.connection, l.concurrency)
        - (select coalesce(sum(calls), 0) from held h where h.connection = l.connection and h.worker_id = p_worker) as room,
      (select coalesce(sum(calls), 0) from held h where h.connection = l.connection and h.user_id = l.user_id) as user_calls,
      (select coalesce(sum(calls), 0) from held h where h.connection = l.connection and h.run_id = l.run_id) as run_calls,
      l.run_budget - (select coalesce(sum(reserved), 0) from held h where h.run_id = l.run_id) as run_left,
      private.account_budget(l.user_id)
        - (select coalesce(sum(reserved), 0) from held h where h.payer = 'platform' and h.user_id = l.user_id) as account_left
    from private.lanes(p_platform) l where l.concurrency is not null
  ), candidates as materialized (
    select l.*, j.id, j.model, j.result_id, j.input_bound,
      private.worst_case_cost(l.provider, j.model, j.input_bound, j.output_bound, l.connection) as cost,
      l.run_calls + row_number() over (partition by l.run_id, l.provider order by j.row_position, j.id) as run_turn
    from lanes l, lateral (
      select * from public.jobs
      where run_id = l.run_id and provider = l.provider and not leased and available_at <= now()
      order by row_position, id limit greatest(0, least(l.room, p_take)) for update skip locked) j
  ), within_run_cap as (
    select * from (
      select *, sum(cost) over (partition by run_id order by run_turn, id) as run_total from candidates) c
    where run_left is null or (cost is not null and run_total <= run_left)
  ), within_account_limit as (
    select *, user_calls + row_number() over (partition by connection, user_id order by run_turn, id) as user_turn
    from (
      select *, sum(cost) filter (where payer = 'platform') over (partition by user_id order by run_turn, id) as account_total
      from within_run_cap) c
    where payer <> 'platform' or (cost is not null and account_total <= account_left)
  ), chosen as (
    select * from (
      select *, row_number() over (partition by connection order by user_turn, id) as place,
        sum(cost) filter (where payer = 'platform') over (order by user_turn, id) as platform_total,
        sum(input_bound) over (order by user_turn, id) - input_bound as bytes_before
      from within_account_limit) c
    where place <= room and bytes_before < max_batch_bytes and (payer <> 'platform' or platform_total <= (
      select private.platform_budget() - coalesce(sum(reserved), 0) from held where payer = 'platform'))
    order by user_turn, id limit p_take
  ), marked as (
    update public.jobs j set leased = true, attempts = j.attempts + 1 from chosen where j.id = chosen.id
  ), leased as (
    insert into public.leases (worker_id, job_id, run_id, user_id, connection, payer, purpose, provider, model, reserved, expires_at)
    select p_worker, id, run_id, user_id, connection, payer,
      case when result_id is null then 'generate' else 'judge' end, provider, model, cost, p_expires
    from chosen returning id)
  select coalesce(array_agg(id), '{}') into claimed from leased;
  return claimed;
end $$;

-- Each item is a number of alike calls with their mean tokens, expected and at most. Null when a price is unknown.
-- If the largest input reaches a model's long-context price, the worst case prices every call as that one.
create or replace function public.price_calls(p_calls jsonb) returns jsonb
language sql stable security definer set search_path = '' as $$
  select jsonb_build_object(
    'cost_expected', case when count(expected) = count(*) then trim_scale(coalesce(sum(expected), 0)) end,
    'cost_max', case when count(worst) = count(*) then trim_scale(sum(worst)) end)
  from (
    select c.calls * private.call_cost(price, c.input, 0, 0, c.output) as expected,
      c.max_calls * private.worst_case_cost(c.provider, c.model,
        case when c.largest_input > price.long_context_above then c.largest_input else c.max_input end,
        c.max_output, route.connection) as worst
    from jsonb_to_recordset(p_calls) as c(provider text, model text, calls bigint, input bigint, output bigint,
        max_calls bigint, max_input bigint, max_output bigint, largest_input bigint),
      private.connection_for(auth.uid(), c.provider) route,
      private.price_of(c.provider, c.model, now(), route.connection) price) priced
$$;
