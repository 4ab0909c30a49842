-- Head to head: a pairwise judge sees two outputs of one row and repeat, once in each order.

-- One order of one pair. With neither a winner nor an error, one of the two outputs failed, and no call was made.
create table public.pair_verdicts (
  workspace_id uuid not null,
  run_id uuid not null,
  evaluator_id uuid not null,
  -- The results, as they were shown.
  first_id uuid not null,
  second_id uuid not null,
  winner text check (winner in ('first', 'second', 'tie')),
  reason text,
  error text,
  cost numeric,
  latency_ms integer,
  call_key uuid,
  reused boolean not null default false,
  check (winner is null or error is null),
  primary key (workspace_id, first_id, second_id, evaluator_id),
  foreign key (workspace_id, first_id) references public.results (workspace_id, id) on delete cascade,
  foreign key (workspace_id, second_id) references public.results (workspace_id, id) on delete cascade,
  foreign key (workspace_id, evaluator_id) references public.run_evaluators (workspace_id, id) on delete cascade
);
create index on public.pair_verdicts (second_id, workspace_id);
create index on public.pair_verdicts (evaluator_id, workspace_id);
create index pair_verdicts_reusable on public.pair_verdicts (call_key) where winner is not null;
call private.open_to_members('public.pair_verdicts', '{select}');

-- The configurations that meet under each pairwise judge of a run. The baseline is a, and is the first by default.
create function private.meetings(p_workspace uuid, p_run uuid) returns table (evaluator_id uuid, a uuid, b uuid, place integer)
language sql stable set search_path = '' as $$
  select e.id, a.id, b.id, (e.position * 32 + a.position) * 32 + b.position
  from public.run_evaluators e
  join public.runs r on r.id = e.run_id
  join public.run_configs a on a.workspace_id = e.workspace_id and a.run_id = e.run_id
  join public.run_configs b on b.workspace_id = e.workspace_id and b.run_id = e.run_id and b.id <> a.id
  where e.workspace_id = p_workspace and e.run_id = p_run and e.type = 'pairwise' and e.retired_at is null
    and case e.options ->> 'pairs' when 'all' then a.position < b.position else a.position = coalesce(r.baseline_position, 0) end
$$;
call private.allow_only('private.meetings', 'authenticated');

-- Queues both orders of every pair that these results complete.
create function private.queue_comparisons(p_results uuid[]) returns void
language plpgsql set search_path = '' as $$
declare
  run public.runs;
begin
  for run in
    select * from public.runs r where id = any (array(select distinct run_id from public.results where id = any (p_results))) and exists (
      select from public.run_evaluators where workspace_id = r.workspace_id and run_id = r.id and type = 'pairwise' and retired_at is null)
  loop
    with met as materialized (
      select evaluator_id, a as own, b as rival from private.meetings(run.workspace_id, run.id)
      union all
      select evaluator_id, b, a from private.meetings(run.workspace_id, run.id)
    ), orders as materialized (
      select distinct m.evaluator_id, shown.first_id, shown.second_id
      from public.results o join met m on m.own = o.config_id,
        lateral (
          select id from public.results
          where row_id = o.row_id and workspace_id = o.workspace_id and config_id = m.rival and repeat = o.repeat offset 0) other,
        lateral (values (o.id, other.id), (other.id, o.id)) shown(first_id, second_id)
      where o.id = any (p_results) and o.run_id = run.id
    ), lacking as materialized (
      select w.*, f.row_id, r.position, f.config_id, f.repeat, e.provider, e.model, (e.parameters ->> 'maxTokens')::integer as output_bound,
        f.output is null or s.output is null as is_void,
        case when p.takes_files then (private.row_load(p, r)).file_load else 0 end as file_load,
        -- The worker raises this if it is too low.
        p.size_bytes + case when p.takes_files then (private.row_load(p, r)).row_bytes else r.size_bytes end
          + octet_length(concat(f.output, s.output, f.steps, s.steps, f.context, s.context, e.name, e.goal, e.instructions)) + 3000 as input_bound,
        md5(concat(e.call_key, f.call_key, s.call_key, array[f.output, s.output, f.context, s.context], f.steps, s.steps, r.variable_values))::uuid as call_key
      from orders w
      join public.results f on f.id = w.first_id
      join public.results s on s.id = w.second_id
      join public.run_rows r on r.id = f.row_id
      join public.run_configs c on c.id = f.config_id
      join public.run_prompts p on p.id = c.prompt_id
      join public.run_evaluators e on e.id = w.evaluator_id
      where (
        select true from public.pair_verdicts
        where workspace_id = run.workspace_id and first_id = w.first_id and second_id = w.second_id and evaluator_id = w.evaluator_id
        union all
        select true from public.jobs
        where run_id = run.id and workspace_id = run.workspace_id and row_position = r.position
          and result_id = w.first_id and rival_id = w.second_id and evaluator_id = w.evaluator_id
        limit 1) is null
    ), placed as materialized (
      select l.*, case when run.reuse and not l.is_void then (
        select v from public.pair_verdicts v
        where v.call_key = l.call_key and v.winner is not null and v.workspace_id = run.workspace_id and v.run_id <> run.id limit 1) end as earlier
      from lacking l
    ), queued as (
      insert into public.jobs (workspace_id, run_id, row_id, row_position, config_id, repeat, result_id, rival_id, evaluator_id,
        provider, model, input_bound, output_bound, call_key, file_load)
      select run.workspace_id, run.id, row_id, position, config_id, repeat, first_id, second_id, evaluator_id,
        provider, model, input_bound, output_bound, call_key, file_load
      from placed where not is_void and (earlier).winner is null
    ), settled as (
      insert into public.pair_verdicts (workspace_id, run_id, evaluator_id, first_id, second_id, winner, reason, latency_ms, call_key, reused, cost)
      select run.workspace_id, run.id, evaluator_id, first_id, second_id, (earlier).winner, (earlier).reason, (earlier).latency_ms, call_key, not is_void, 0
      from placed where is_void or (earlier).winner is not null
      returning 1)
    update public.runs set finished_calls = finished_calls + (select count(*) from settled)
    where id = run.id and exists (select from settled);
  end loop;
end $$;

create function private.store_pair_verdicts(p_handed private.handed_job[]) returns void
language plpgsql set search_path = '' as $$
begin
  insert into public.pair_verdicts (workspace_id, run_id, evaluator_id, first_id, second_id, winner, reason, error, cost, latency_ms, call_key)
  select (h.job).workspace_id, (h.job).run_id, (h.job).evaluator_id, (h.job).result_id, (h.job).rival_id,
    h.outcome ->> 'winner', h.outcome ->> 'reason', h.outcome ->> 'error',
    coalesce(h.cost + (h.job).reask_cost, h.cost, (h.job).reask_cost), (h.outcome ->> 'latency_ms')::integer, (h.job).call_key
  from unnest(p_handed) h where h.kind in ('finished', 'failed') and (h.job).rival_id is not null;
end $$;
