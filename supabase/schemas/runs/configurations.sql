-- A run's copies of its prompts, and the configurations made from them.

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
  -- Under the provider '_code' this is the user's own code, and its messages only show what that is given.
  code_version text check (char_length(code_version) <= 100),
  -- The commit that it is from, when it is in the run only to be compared with.
  earlier_commit text check (char_length(earlier_commit) <= 100),
  -- Overrules the run's.
  reuse boolean,
  -- Its task's image and file variables by name, when there are any.
  variable_types jsonb check (jsonb_typeof(variable_types) = 'object' and octet_length(variable_types::text) <= 200000),
  takes_files boolean not null generated always as (
    variable_types is not null or messages @> '[{"role": "history"}]' or messages @> '[{"role": "turns"}]') stored,
  unique (workspace_id, id),
  unique (workspace_id, run_id, position),
  foreign key (workspace_id, run_id) references public.runs (workspace_id, id) on delete cascade,
  foreign key (workspace_id, variant_id) references public.variants (workspace_id, id) on delete set null (variant_id)
);
create index on public.run_prompts (workspace_id, variant_id);
call private.open_to_members('public.run_prompts', '{select}');

-- A prompt on one model with one set of parameters: a column of the results.
create table public.run_configs (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null,
  run_id uuid not null,
  prompt_id uuid not null,
  position integer not null constraint at_most_32_configurations check (position between 0 and 31),
  label text not null check (char_length(label) between 1 and 400),
  provider text not null check (provider ~ '^[a-z][a-z0-9-]{0,39}$' or provider = '_code'),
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
  -- Dollars charged, failed and replaced calls included. Null until a call with a known price has been.
  generation_spent numeric,
  judging_spent numeric,
  unique (workspace_id, id),
  unique (workspace_id, run_id, position),
  foreign key (workspace_id, run_id) references public.runs (workspace_id, id) on delete cascade,
  foreign key (workspace_id, prompt_id) references public.run_prompts (workspace_id, id) on delete cascade
);
create index on public.run_configs (workspace_id, prompt_id);
call private.open_to_members('public.run_configs', '{select}');
