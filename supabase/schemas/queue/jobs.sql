-- One job is one model call or check that is still to be made. It is deleted when its result or score is stored.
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
  call_key uuid,
  attempts integer not null default 0,
  -- Set once a judge's reply was unreadable: what was wrong with it, and what that call cost.
  reask_problem text,
  reask_cost numeric,
  leased boolean not null default false,
  available_at timestamptz not null default now(),
  -- A conversation's job makes one call after another. This is its steps so far, and the sums of their calls.
  progress jsonb,
  -- About how many bytes of files the call sends, which input_bound leaves out.
  file_load integer not null default 0,
  -- Of a pairwise judge: the result that is shown second.
  rival_id uuid,
  foreign key (workspace_id, run_id) references public.runs (workspace_id, id) on delete cascade
);
create index on public.jobs (workspace_id, run_id, row_position);
create index jobs_waiting on public.jobs (run_id, provider, row_position, id) where not leased;
call private.close_table('public.jobs');

-- How many calls at a time each worker may make on a connection. Together they never pass its concurrency.
create table public.connection_slots (
  worker_id uuid not null,
  connection text not null,
  slots integer not null,
  expires_at timestamptz not null,
  primary key (worker_id, connection)
);
call private.close_table('public.connection_slots');
