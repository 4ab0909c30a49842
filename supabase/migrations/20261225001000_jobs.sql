-- One job is one model call that is still to be made. It is deleted when its result or score is stored.
create table public.jobs (
  id bigint generated always as identity primary key,
  workspace_id uuid not null,
  run_id uuid not null,
  row_id uuid not null,
  -- Jobs are taken in row order, so a row is judged before later rows are generated.
  row_position integer not null,
  config_id uuid not null,
  repeat integer not null,
  -- Both are set on a judging job, and neither on a generation.
  result_id uuid,
  evaluator_id uuid,
  provider text not null,
  model text not null,
  -- Bounds in tokens. The input's is a size in bytes; the worker raises it before the call if it is too low.
  input_bound integer not null,
  output_bound integer not null,
  attempts integer not null default 0,
  -- Set once a judge's reply was unreadable: what was wrong with it, and what that call cost.
  reask_problem text,
  reask_cost numeric,
  leased boolean not null default false,
  available_at timestamptz not null default now(),
  foreign key (workspace_id, run_id) references public.runs (workspace_id, id) on delete cascade
);
create index on public.jobs (workspace_id, run_id);
create index jobs_waiting on public.jobs (run_id, provider, row_position, id) where not leased;

-- How many calls at a time each worker may make on a connection. Together they never pass its concurrency.
create table public.connection_slots (
  worker_id uuid not null,
  connection text not null,
  slots integer not null,
  expires_at timestamptz not null,
  primary key (worker_id, connection)
);

-- Queues the cells of these rows that have no result.
create function private.queue_generations(p_run public.runs, p_from integer, p_until integer) returns void
language plpgsql set search_path = '' as $$
begin
  insert into public.jobs (workspace_id, run_id, row_id, row_position, config_id, repeat, provider, model, input_bound, output_bound)
  select p_run.workspace_id, p_run.id, r.id, r.position, c.id, n, c.provider, c.model,
    p.size_bytes + r.size_bytes + 200, (c.parameters ->> 'maxTokens')::integer
  from public.run_rows r
  join public.run_configs c on c.workspace_id = p_run.workspace_id and c.run_id = p_run.id
  join public.run_prompts p on p.id = c.prompt_id
  cross join generate_series(0, p_run.repeats - 1) n
  where r.workspace_id = p_run.workspace_id and r.run_id = p_run.id and r.position >= p_from and r.position < p_until
    and not exists (
      select 1 from public.results done
      where done.workspace_id = r.workspace_id and done.row_id = r.id and done.config_id = c.id and done.repeat = n)
  order by r.position, n, c.position;
end $$;

-- Queues the scores that these outputs lack.
create function private.queue_judging(p_results uuid[]) returns void
language plpgsql set search_path = '' as $$
begin
  insert into public.jobs (workspace_id, run_id, row_id, row_position, config_id, repeat, result_id, evaluator_id,
    provider, model, input_bound, output_bound)
  select o.workspace_id, o.run_id, o.row_id, r.position, o.config_id, o.repeat, o.id, e.id, e.provider, e.model,
    p.size_bytes + r.size_bytes + octet_length(o.output) + octet_length(e.name || e.goal || e.instructions) + 3000,
    (e.parameters ->> 'maxTokens')::integer
  from public.results o
  join public.run_rows r on r.id = o.row_id
  join public.run_configs c on c.id = o.config_id
  join public.run_prompts p on p.id = c.prompt_id
  join public.run_evaluators e on e.workspace_id = o.workspace_id and e.run_id = o.run_id
  where o.id = any (p_results) and o.output is not null
    and not exists (
      select 1 from public.scores s where s.workspace_id = o.workspace_id and s.result_id = o.id and s.evaluator_id = e.id);
end $$;

-- Keeps about 600 generations ahead of the finished work, so a large run never needs one long statement.
create function private.top_up_queue(p_run public.runs) returns void
language plpgsql set search_path = '' as $$
declare
  configs constant integer := (
    select count(*) from public.run_configs where workspace_id = p_run.workspace_id and run_id = p_run.id);
  finished_rows constant integer := p_run.finished_calls::bigint * p_run.row_count / p_run.total_calls;
  wanted_rows constant integer := least(p_run.row_count, finished_rows + 2 + 600 / (configs * p_run.repeats));
begin
  if wanted_rows > p_run.queued_rows then
    perform private.queue_generations(p_run, p_run.queued_rows, wanted_rows);
    update public.runs set queued_rows = wanted_rows where id = p_run.id;
  end if;
end $$;

call private.close_table('public.jobs');
call private.close_table('public.connection_slots');

revoke all on all routines in schema private from public;
