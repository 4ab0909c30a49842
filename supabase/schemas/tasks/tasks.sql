-- The browser writes tasks, variants and evaluators directly, so bounds are constraints.
-- Children point at parents by (workspace_id, id), because foreign keys ignore row-level security.

create function private.is_json_list(value jsonb, max_items integer) returns boolean
language sql immutable set search_path = '' as $$
  select case when jsonb_typeof(value) = 'array'
    then jsonb_array_length(value) <= max_items and octet_length(value::text) <= 2000000 else false end
$$;
call private.allow_only('private.is_json_list', 'authenticated');

-- maxTokens is required, because it bounds what a call can cost.
create function private.are_parameters(value jsonb) returns boolean
language sql immutable set search_path = '' as $$
  select jsonb_typeof(value) = 'object' and octet_length(value::text) <= 10000
    and coalesce(jsonb_typeof(value -> 'maxTokens') = 'number' and value ->> 'maxTokens' ~ '^[1-9][0-9]{0,5}$', false)
    and not jsonb_path_exists(value, '$ ? (
      @.maxTokens > 128000 || @.temperature < 0 || @.temperature > 2 || @.topP < 0 || @.topP > 1
      || @.frequencyPenalty < -2 || @.frequencyPenalty > 2 || @.presencePenalty < -2 || @.presencePenalty > 2
      || @.seed < -9007199254740991 || @.seed > 9007199254740991)')
$$;
call private.allow_only('private.are_parameters', 'authenticated');

create table public.tasks (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default private.current_workspace() references public.workspaces on delete cascade,
  name text not null check (btrim(name) <> '' and char_length(name) <= 200),
  description text not null default '' check (char_length(description) <= 10000),
  category text not null default '' check (char_length(category) <= 200),
  tags text[] not null default '{}' check (cardinality(tags) <= 50 and char_length(array_to_string(tags, '')) <= 5000),
  priority text not null default 'medium' check (priority in ('low', 'medium', 'high')),
  status text not null default 'active' check (status in ('draft', 'active', 'completed', 'archived')),
  assigned_to text not null default '' check (char_length(assigned_to) <= 320),
  due_date timestamptz default now() + interval '30 days',
  variables jsonb not null default '[]' check (private.is_json_list(variables, 200)),
  response_format text not null default 'text' check (response_format in ('text', 'json', 'schema')),
  response_schema text not null default '' check (char_length(response_schema) <= 500000),
  -- The dataset chosen in the playground; the task's own samples at first.
  dataset_id uuid,
  deployed_version_id uuid,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  unique (workspace_id, id)
);
create index on public.tasks (workspace_id, updated_at desc);
create index on public.tasks (workspace_id, deployed_version_id);
create trigger touch before update on public.tasks for each row execute function private.touch();
call private.open_to_members('public.tasks', '{select,insert,update,delete}');
create index on public.tasks (workspace_id, dataset_id);
