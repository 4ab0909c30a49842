-- What a run's calls gave.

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
  -- A model's thinking is kept beside its output, and is never scored. It is null when the model showed none.
  thinking text,
  commented_by uuid,
  -- What the user's own code says that its answer is based on. Judges see it.
  context text,
  -- Of a conversation: what was said from the first reply on. The tokens, cost and latency are then sums over its calls.
  steps jsonb,
  check ((output is null) <> (error is null)),
  unique (workspace_id, id),
  unique (row_id, workspace_id, config_id, repeat),
  foreign key (workspace_id, row_id) references public.run_rows (workspace_id, id) on delete cascade,
  foreign key (workspace_id, config_id) references public.run_configs (workspace_id, id) on delete cascade
);
create index on public.results (config_id, workspace_id);
create index results_reusable on public.results (call_key, created_at) where output is not null;
call private.open_to_members('public.results', '{select}');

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
  -- The row has nothing for this judge to assert, so it passed with no call. There is no verdict to check.
  skipped boolean not null default false,
  -- Whether each expected field was right, for the extraction report.
  fields jsonb,
  check ((score is null) <> (error is null)),
  primary key (workspace_id, result_id, evaluator_id),
  foreign key (workspace_id, result_id) references public.results (workspace_id, id) on delete cascade,
  foreign key (workspace_id, evaluator_id) references public.run_evaluators (workspace_id, id) on delete cascade
);
create index on public.scores (evaluator_id, workspace_id);
create index scores_reusable on public.scores (call_key, created_at) where score is not null and call_key is not null;
call private.open_to_members('public.scores', '{select}');
