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
    'account_limit', 'platform_cap', 'run_cap', 'unknown_price', 'no_connection', 'provider_quota', 'provider_key')),
  pause_reason text,
  -- Who pays, and whose connections are used.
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
  unique (workspace_id, id),
  foreign key (workspace_id, task_id) references public.tasks (workspace_id, id) on delete cascade,
  foreign key (workspace_id, dataset_id) references public.datasets (workspace_id, id) on delete set null (dataset_id)
);
create index on public.runs (workspace_id, task_id, created_at desc);
create index on public.runs (workspace_id, dataset_id);
create index on public.runs (started_by);
create index runs_in_progress on public.runs (id) where status = 'in_progress';
create trigger touch before update on public.runs for each row execute function private.touch();

create table public.run_prompts (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null,
  run_id uuid not null,
  position integer not null,
  label text not null check (char_length(label) between 1 and 100),
  variant_id uuid,
  version integer,
  provider text not null check (char_length(provider) between 1 and 40),
  model text not null check (char_length(model) between 1 and 200),
  messages jsonb not null check (private.is_json_list(messages, 200)),
  parameters jsonb not null check (private.are_parameters(parameters)),
  tools jsonb not null check (private.is_json_list(tools, 128)),
  response_format text not null check (response_format in ('text', 'json', 'schema')),
  response_schema text not null check (char_length(response_schema) <= 500000),
  -- The columns that it is filled from.
  variables text[] not null default '{}' check (private.are_column_names(variables)),
  size_bytes integer not null generated always as (
    octet_length(messages::text) + octet_length(tools::text) + octet_length(response_schema)) stored,
  unique (workspace_id, id),
  unique (workspace_id, run_id, position),
  foreign key (workspace_id, run_id) references public.runs (workspace_id, id) on delete cascade,
  foreign key (workspace_id, variant_id) references public.variants (workspace_id, id) on delete set null (variant_id)
);
create index on public.run_prompts (workspace_id, variant_id);

-- A prompt on one model with one set of parameters: a column of the results.
create table public.run_configs (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null,
  run_id uuid not null,
  prompt_id uuid not null,
  position integer not null constraint at_most_32_configurations check (position between 0 and 31),
  label text not null check (char_length(label) between 1 and 400),
  provider text not null check (provider ~ '^[a-z][a-z0-9-]{0,39}$'),
  model text not null check (char_length(model) between 1 and 200),
  parameters jsonb not null check (private.are_parameters(parameters)),
  -- As it is sent: null when the model takes none.
  temperature double precision check (temperature between 0 and 2),
  -- A hash of everything but the row that decides its calls.
  call_key text not null,
  -- Early stopping: it runs only this many rows, and how many it took for which rival to beat it.
  row_limit integer,
  dropped_at_row integer,
  beaten_by uuid,
  unique (workspace_id, id),
  unique (workspace_id, run_id, position),
  foreign key (workspace_id, run_id) references public.runs (workspace_id, id) on delete cascade,
  foreign key (workspace_id, prompt_id) references public.run_prompts (workspace_id, id) on delete cascade
);
create index on public.run_configs (workspace_id, prompt_id);

create table public.run_evaluators (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null,
  run_id uuid not null,
  position integer not null constraint at_most_20_evaluators check (position between 0 and 19),
  name text not null check (char_length(name) between 1 and 200),
  goal text not null check (char_length(goal) <= 20000),
  instructions text not null check (char_length(instructions) <= 20000),
  type text not null check (char_length(type) <= 40),
  options jsonb not null check (jsonb_typeof(options) = 'object' and octet_length(options::text) <= 600000),
  expected_column text check (char_length(expected_column) between 1 and 200),
  provider text check (provider ~ '^[a-z][a-z0-9-]{0,39}$'),
  model text check (char_length(model) between 1 and 200),
  parameters jsonb check (parameters is null or private.are_parameters(parameters)),
  -- A hash of everything that decides its scores.
  call_key text not null,
  -- Set when re-scoring replaces it. Its scores stay, but count in no mean.
  retired_at timestamptz,
  weight double precision not null check (weight between 0.001 and 1000),
  pass_threshold double precision not null check (pass_threshold between 0 and 1),
  created_at timestamptz not null default now(),
  constraint only_a_judge_has_a_model check (num_nonnulls(provider, model, parameters) = case type when 'judge' then 3 else 0 end),
  unique (workspace_id, id),
  unique (workspace_id, run_id, call_key),
  foreign key (workspace_id, run_id) references public.runs (workspace_id, id) on delete cascade
);

create table public.run_rows (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null,
  run_id uuid not null,
  -- From 0 with no gaps, so a page is a range of positions.
  position integer not null,
  -- The dataset row that this is a copy of; it may be gone.
  source_row_id uuid,
  variable_values jsonb not null constraint at_most_1_mb_of_text_a_cell_and_5_mb_a_row check (
    source_row_id is not null or private.are_row_values(variable_values)),
  -- Added to the run itself, or named by a client that adds its samples one by one.
  added boolean not null default false,
  size_bytes integer not null generated always as (octet_length(variable_values::text)) stored,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  unique (workspace_id, id),
  unique (run_id, workspace_id, position),
  foreign key (workspace_id, run_id) references public.runs (workspace_id, id) on delete cascade
);

-- An output or an error, never both. Scores are apart, so outputs can be scored again.
create table public.results (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null,
  run_id uuid not null,
  row_id uuid not null,
  config_id uuid not null,
  repeat integer not null,
  output text,
  error text,
  -- The provider's finish reason ("length" is an answer that was cut off), or "refusal".
  stop_reason text,
  -- The request's parameters as they were really sent.
  sent jsonb,
  input_tokens integer,
  output_tokens integer,
  reasoning_tokens integer,
  -- Null when the price is unknown or nothing was billed.
  cost numeric,
  latency_ms integer,
  -- Equal for identical calls. A reused result costs nothing; original_cost is what its call once did.
  call_key uuid,
  reused boolean not null default false,
  original_cost numeric,
  -- The weighted mean of the scores. Null until every evaluator has given one.
  score double precision,
  simulated boolean not null default false,
  comments text not null default '' check (char_length(comments) <= 10000),
  created_at timestamptz not null default now(),
  -- When its comments last changed.
  updated_at timestamptz not null default now(),
  check ((output is null) <> (error is null)),
  unique (workspace_id, id),
  unique (row_id, workspace_id, config_id, repeat),
  foreign key (workspace_id, row_id) references public.run_rows (workspace_id, id) on delete cascade,
  foreign key (workspace_id, config_id) references public.run_configs (workspace_id, id) on delete cascade
);
create index on public.results (config_id, workspace_id);
create index results_reusable on public.results (call_key, created_at) where output is not null;

-- A score or an error, never both: a failure must not count as 0.
create table public.scores (
  workspace_id uuid not null,
  run_id uuid not null,
  result_id uuid not null,
  evaluator_id uuid not null,
  score double precision check (score between 0 and 1),
  reason text,
  error text,
  -- What an exact match compared, for the confusion matrix.
  expected_label text,
  given_label text,
  cost numeric,
  latency_ms integer,
  call_key uuid,
  reused boolean not null default false,
  simulated boolean not null default false,
  created_at timestamptz not null default now(),
  check ((score is null) <> (error is null)),
  primary key (workspace_id, result_id, evaluator_id),
  foreign key (workspace_id, result_id) references public.results (workspace_id, id) on delete cascade,
  foreign key (workspace_id, evaluator_id) references public.run_evaluators (workspace_id, id) on delete cascade
);
create index on public.scores (evaluator_id, workspace_id);
create index scores_reusable on public.scores (call_key, created_at) where score is not null and call_key is not null;

call private.open_to_members('public.runs', '{select,delete}');
call private.open_to_members('public.run_prompts', '{select}');
call private.open_to_members('public.run_configs', '{select}');
call private.open_to_members('public.run_evaluators', '{select}');
call private.open_to_members('public.run_rows', '{select}');
call private.open_to_members('public.results', '{select}');
call private.open_to_members('public.scores', '{select}');
