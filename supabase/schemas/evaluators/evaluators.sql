-- A task's evaluators, which are KPIs on screen and in the API. The browser writes them directly.

create table public.evaluators (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default private.inherited(),
  task_id uuid not null,
  position integer not null default 0 check (position between 0 and 999),
  name text not null check (btrim(name) <> '' and char_length(name) <= 200),
  goal text not null default '' check (char_length(goal) <= 20000),
  instructions text not null default '' check (char_length(instructions) <= 20000),
  -- The functions know the types, and refuse a run with any other. So a new check needs no migration.
  type text not null default 'judge' check (char_length(type) between 1 and 40),
  options jsonb not null default '{}' check (jsonb_typeof(options) = 'object' and octet_length(options::text) <= 600000),
  expected_column text check (char_length(expected_column) between 1 and 200),
  -- Null means the default model.
  provider text check (char_length(provider) between 1 and 40),
  model text check (char_length(model) between 1 and 200),
  weight double precision not null default 1 check (weight between 0.001 and 1000),
  pass_threshold double precision not null default 0.6 check (pass_threshold between 0 and 1),
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  unique (workspace_id, id),
  foreign key (workspace_id, task_id) references public.tasks (workspace_id, id) on delete cascade
);
call private.inherit_workspace('public.evaluators', 'task');
create index on public.evaluators (workspace_id, task_id, position);
create trigger touch before update on public.evaluators for each row execute function private.touch();
call private.open_to_members('public.evaluators', '{select,insert,update,delete}');
