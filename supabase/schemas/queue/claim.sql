-- Claiming: which jobs a worker gets, within concurrency and budgets, and fairly between users.

-- Why a run cannot make its next call even if every reservation were released. Both are null when it can.
create function private.run_obstacle(p_run public.runs, out code text, out reason text)
language plpgsql stable set search_path = '' as $$
declare
  next_call record;
begin
  for next_call in
    select j.provider, j.model, c.payer, private.worst_case_cost(j.provider, j.model, j.input_bound, j.output_bound, c.connection) as cost
    from unnest(p_run.providers) p(provider), private.connection_for(p_run.started_by, p_run.workspace_id, p.provider) c,
    lateral (
      select * from public.jobs
      where run_id = p_run.id and provider = p.provider and not leased and available_at <= now()
      order by row_position, id limit 1) j
  loop
    if next_call.provider = '_code' then
      continue when p_run.runner_until > now();
      code := 'no_runner';
      reason := format('This session runs your own code, which only the assay command can do. To go on, with the flags that it began with: assay eval %s --resume %s',
        coalesce(p_run.source ->> 'file', 'FILE'), p_run.id);
    elsif next_call.payer <> 'nobody' and p_run.made_calls >= p_run.max_calls then
      -- A call that is only held ready may still be given back.
      continue when exists (select from public.leases where run_id = p_run.id);
      code := 'run_cap';
      reason := 'The next call would pass the limit on calls.';
    elsif next_call.cost is null and p_run.max_cost is not null then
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

-- A lane is a running run's work for one provider. p_platform maps the platform's providers to their concurrency;
-- the concurrency is null where no connection serves the lane.
create function private.lanes(p_platform jsonb)
returns table (run_id uuid, user_id uuid, workspace_id uuid, task_id uuid, run_budget numeric, calls_left integer,
  provider text, connection text, payer text, concurrency integer)
language plpgsql stable set search_path = '' as $$
begin
  return query
  select r.id, r.started_by, r.workspace_id, r.task_id, r.max_cost - r.spent, r.max_calls - r.made_calls, p.provider, c.connection, c.payer,
    case when r.started_by is not null then coalesce(c.concurrency, (p_platform ->> p.provider)::integer) end
  from public.runs r, unnest(r.providers) p(provider), private.connection_for(r.started_by, r.workspace_id, p.provider) c
  where r.status = 'in_progress';
end $$;

create function private.free_slots(p_worker uuid, p_connection text, p_concurrency integer) returns integer
language plpgsql stable set search_path = '' as $$
begin
  return greatest(0, p_concurrency - (
    select coalesce(sum(slots), 0) from public.connection_slots where connection = p_connection and worker_id <> p_worker));
end $$;

-- A worker may hold twice its slots, so that none idles while a batch is under way; an eighth more than its slots on the
-- connections in p_slow, and six times as many on those in p_fast. Whoever has the fewest calls in flight goes first.
-- Work that only reservations block is left for a later batch.
create function private.claim_jobs(
  p_worker uuid, p_take integer, p_expires timestamptz, p_platform jsonb, p_slow jsonb, p_fast jsonb) returns uuid[]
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
      ceil(case when p_slow ? l.connection then 1.125 when p_fast ? l.connection then 6 else 2 end
        * private.free_slots(p_worker, l.connection, l.concurrency))::integer
        - (select coalesce(sum(calls), 0) from held h where h.connection = l.connection and h.worker_id = p_worker) as room,
      (select coalesce(sum(calls), 0) from held h where h.connection = l.connection and h.user_id = l.user_id) as user_calls,
      (select coalesce(sum(calls), 0) from held h where h.connection = l.connection and h.run_id = l.run_id) as run_calls,
      l.run_budget - (select coalesce(sum(reserved), 0) from held h where h.run_id = l.run_id) as run_left,
      private.account_budget(l.user_id)
        - (select coalesce(sum(reserved), 0) from held h where h.payer = 'platform' and h.user_id = l.user_id) as account_left
    from private.lanes(p_platform) l where l.concurrency is not null
  ), waiting as materialized (
    select l.*, j.id, j.model, j.result_id, j.input_bound, j.output_bound, j.file_load,
      l.run_calls + row_number() over (partition by l.run_id, l.provider order by j.row_position, j.id) as run_turn
    from lanes l, lateral (
      select * from public.jobs
      where run_id = l.run_id and provider = l.provider and not leased and available_at <= now()
      order by row_position, id limit greatest(0, least(l.room, p_take)) for update skip locked) j
  ), prices as materialized (
    select *, private.worst_case_price(provider, model, connection) as price
    from (select distinct provider, model, connection from waiting where payer <> 'nobody') used
  ), candidates as materialized (
    select w.*, case when w.payer = 'nobody' then 0 else private.call_cost((
      select price from prices p where (p.provider, p.model, p.connection) = (w.provider, w.model, w.connection)
    ), w.input_bound, 0, 0, w.output_bound) end as cost
    from waiting w
  ), within_run_cap as (
    select * from (
      select *, sum(cost) over (partition by run_id order by run_turn, id) as run_total,
        count(*) filter (where payer <> 'nobody') over (partition by run_id order by run_turn, id) as run_count from candidates) c
    where (run_left is null or (cost is not null and run_total <= run_left)) and (calls_left is null or payer = 'nobody' or run_count <= calls_left)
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
        sum(input_bound + file_load) over (order by user_turn, id) - input_bound - file_load as bytes_before
      from within_account_limit) c
    where place <= room and bytes_before < max_batch_bytes and (payer <> 'platform' or platform_total <= (
      select private.platform_budget() - coalesce(sum(reserved), 0) from held where payer = 'platform'))
    order by user_turn, id limit p_take
  ), marked as (
    update public.jobs j set leased = true, attempts = j.attempts + 1 from chosen where j.id = chosen.id
  ), counted as (
    update public.runs r set made_calls = r.made_calls + t.calls
    from (select run_id, count(*) as calls from chosen where calls_left is not null and payer <> 'nobody' group by run_id) t where r.id = t.run_id
  ), leased as (
    insert into public.leases (worker_id, job_id, run_id, user_id, for_workspace, for_task,
      connection, payer, purpose, provider, model, reserved, expires_at)
    select p_worker, id, run_id, user_id, workspace_id, task_id, connection, payer,
      case when result_id is null then 'generate' else 'judge' end, provider, model, cost, p_expires
    from chosen returning id)
  select coalesce(array_agg(id), '{}') into claimed from leased;
  return claimed;
end $$;

-- A worker keeps no more slots than it holds jobs, which frees the rest for other workers.
create function private.assign_slots(p_worker uuid, p_expires timestamptz, p_platform jsonb) returns jsonb
language plpgsql set search_path = '' as $$
declare
  assigned jsonb;
begin
  select coalesce(jsonb_object_agg(held.connection, least(held.calls, private.free_slots(
    p_worker, held.connection, coalesce(c.concurrency, (p_platform ->> held.provider)::integer, 1)))), '{}')
  into assigned
  from (
    select connection, provider, count(*) as calls
    from public.leases where worker_id = p_worker group by connection, provider) held
  left join public.provider_connections c on c.id = case when held.connection not like 'platform:%' then held.connection::uuid end;

  delete from public.connection_slots where worker_id = p_worker;
  insert into public.connection_slots (worker_id, connection, slots, expires_at)
  select p_worker, key, value::integer, p_expires from jsonb_each_text(assigned);
  return assigned;
end $$;
