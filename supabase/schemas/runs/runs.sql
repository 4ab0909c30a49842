-- A run (an "evaluation session" on screen and in the API) holds a snapshot of its prompts, evaluators and rows,
-- so later edits never change it. Members can read and delete runs; only functions write them.
create table public.runs (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null,
  task_id uuid not null,
  dataset_id uuid,
  name text not null check (char_length(name) between 1 and 300),
  description text not null default '' check (char_length(description) <= 10000),
  status text not null default 'created' check (status in (
    'pending', 'created', 'not_started', 'in_progress', 'paused', 'cancelled', 'completed', 'archived')),
  pause_code text check (pause_code in (
    'account_limit', 'platform_cap', 'run_cap', 'unknown_price', 'no_connection', 'provider_quota', 'provider_key', 'no_runner')),
  pause_reason text,
  -- Who pays, and whose connections are used where the workspace has none.
  started_by uuid references auth.users on delete set null,
  providers text[] not null default '{}',
  simulated boolean not null default false,
  columns text[] not null default '{}' constraint at_most_200_columns check (cardinality(columns) <= 200),
  -- The models and temperatures that were asked for in place of the prompts' own.
  grid jsonb not null default '{"models": [], "temperatures": []}'
    check (private.is_json_list(grid -> 'models', 32) and private.is_json_list(grid -> 'temperatures', 32) and octet_length(grid::text) <= 50000),
  repeats integer not null default 1 check (repeats between 1 and 10),
  max_cost numeric check (max_cost > 0 and max_cost <= 1000000),
  -- Copy the workspace's identical earlier calls instead of making them again.
  reuse boolean not null default false,
  -- What was said before the run, such as parameters that a model does not take.
  warnings text[] not null default '{}' check (char_length(array_to_string(warnings, '')) <= 50000),
  spent numeric not null default 0,
  row_count integer not null default 0,
  queued_rows integer not null default 0,
  -- Only the rows that were asked for one by one are queued.
  by_row boolean not null default false,
  early_stop boolean not null default false,
  -- While the stopping rule is at work: how many rows it has seen, and its state.
  looked_rows integer,
  evidence jsonb,
  -- How many rows it lets be queued; null for all.
  open_rows integer,
  -- A hash of the evaluators that it went by.
  scoring_key text,
  -- Model calls; checks are not counted. A failed generation also finishes the judging that it would have had.
  total_calls integer not null default 0,
  finished_calls integer not null default 0,
  -- Results and scores that are errors.
  errors integer not null default 0,
  -- The aggregates of a completed run; see run_summary.
  summary jsonb,
  finished_at timestamptz,
  -- Until this holds, its verdict is provisional. An archived run has a finishing time only if it had completed.
  finished boolean not null generated always as (
    status = 'completed' or status = 'archived' and finished_at is not null) stored,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  -- What undo_rescore goes back to: the evaluators' settings, and how many errors the run had.
  earlier_scoring jsonb,
  -- A run may look for the cheapest configuration that is no worse than one of its own.
  baseline_position integer check (baseline_position between 0 and 31),
  margin double precision check (margin between 0 and 1),
  -- Counts the task's runs from 1. Most runs keep the default name, and this tells them apart.
  number integer not null default 0,
  created_by uuid default auth.uid(),
  -- {file, commit, branch, dirty}, for a run of an evaluation file.
  source jsonb check (jsonb_typeof(source) = 'object' and octet_length(source::text) <= 5000),
  -- A command that runs the user's own code is attached until then.
  runner_until timestamptz,
  -- An optimisation's workbench, or a run whose rows are still being copied. It is no session: users neither see nor command it.
  is_search boolean not null default false,
  -- A cap on attempts at model calls, which are counted only while there is one.
  max_calls integer,
  made_calls integer not null default 0,
  unique (workspace_id, id),
  foreign key (workspace_id, task_id) references public.tasks (workspace_id, id) on delete cascade,
  foreign key (workspace_id, dataset_id) references public.datasets (workspace_id, id) on delete set null (dataset_id),
  constraint a_baseline_goes_with_a_margin check ((baseline_position is null) = (margin is null))
);
create index on public.runs (workspace_id, task_id, created_at desc);
create index on public.runs (workspace_id, dataset_id);
create index on public.runs (started_by);
create index runs_in_progress on public.runs (id) where status = 'in_progress';
create trigger touch before update on public.runs for each row execute function private.touch();
call private.open_to_members('public.runs', '{select,delete}');
create policy "sessions only" on public.runs as restrictive for all to authenticated using (not is_search);

create function private.number_run() returns trigger
language plpgsql set search_path = '' as $$
begin
  perform pg_advisory_xact_lock(hashtext('assay.run_numbers'), hashtext(new.task_id::text));
  select coalesce(max(number), 0) + 1 into new.number from public.runs where workspace_id = new.workspace_id and task_id = new.task_id;
  return new;
end $$;
create trigger number before insert on public.runs for each row when (not new.is_search) execute function private.number_run();
create trigger number_when_shown before update of is_search on public.runs
  for each row when (old.is_search and not new.is_search) execute function private.number_run();
