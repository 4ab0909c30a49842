-- Tasks with their prompt variants and evaluators. The browser writes these directly, so bounds are constraints.
-- Children point at parents by (workspace_id, id), because foreign keys ignore row-level security.
create function private.is_json_list(value jsonb, max_items integer) returns boolean
language sql immutable set search_path = '' as $$
  select case when jsonb_typeof(value) = 'array'
    then jsonb_array_length(value) <= max_items and octet_length(value::text) <= 2000000 else false end
$$;

-- maxTokens is required, because it bounds what a call can cost.
create function private.are_parameters(value jsonb) returns boolean
language sql immutable set search_path = '' as $$
  select jsonb_typeof(value) = 'object' and octet_length(value::text) <= 10000
    and coalesce(jsonb_typeof(value -> 'maxTokens') = 'number' and value ->> 'maxTokens' ~ '^[1-9][0-9]{0,5}$', false)
    and not jsonb_path_exists(value, '$ ? (
      @.maxTokens > 128000 || @.temperature < 0 || @.temperature > 2 || @.topP < 0 || @.topP > 1
      || @.frequencyPenalty < 0 || @.frequencyPenalty > 2 || @.presencePenalty < 0 || @.presencePenalty > 2
      || @.seed < 0 || @.seed > 999999)')
$$;

create table public.tasks (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default private.personal_workspace() references public.workspaces on delete cascade,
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

create table public.variants (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default private.personal_workspace(),
  task_id uuid not null,
  -- 0 is A, 1 is B, and so on.
  position integer not null default 0 check (position between 0 and 999),
  name text not null check (btrim(name) <> '' and char_length(name) <= 100),
  description text not null default '' check (char_length(description) <= 10000),
  notes text not null default '' check (char_length(notes) <= 10000),
  status text not null default 'draft' check (status in ('draft', 'active', 'archived')),
  provider text not null check (char_length(provider) between 1 and 40),
  model text not null check (char_length(model) between 1 and 200),
  messages jsonb not null default '[]' check (private.is_json_list(messages, 200)),
  parameters jsonb not null
    default '{"temperature": 0.7, "maxTokens": 512, "topP": 1, "frequencyPenalty": 0, "presencePenalty": 0, "stopSequences": []}'
    check (private.are_parameters(parameters)),
  tools jsonb not null default '[]' check (private.is_json_list(tools, 128)),
  -- Null follows the task.
  response_format text check (response_format in ('text', 'json', 'schema')),
  response_schema text not null default '' check (char_length(response_schema) <= 500000),
  -- Rises with every update. An editor saves "where revision = the one it read", so it cannot overwrite another tab.
  revision integer not null default 1,
  created_by uuid,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  unique (workspace_id, id),
  foreign key (workspace_id, task_id) references public.tasks (workspace_id, id) on delete cascade
);
create index on public.variants (workspace_id, task_id, position);

create table public.variant_versions (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null,
  variant_id uuid not null,
  version integer not null,
  -- provider, model, messages, parameters, tools, response_format and response_schema.
  prompt jsonb not null,
  created_at timestamptz not null default now(),
  unique (workspace_id, id),
  unique (workspace_id, variant_id, version),
  foreign key (workspace_id, variant_id) references public.variants (workspace_id, id) on delete cascade
);

alter table public.tasks add foreign key (workspace_id, deployed_version_id)
  references public.variant_versions (workspace_id, id) on delete set null (deployed_version_id);
create index on public.tasks (workspace_id, deployed_version_id);

create table public.evaluators (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default private.personal_workspace(),
  task_id uuid not null,
  position integer not null default 0 check (position between 0 and 999),
  name text not null check (btrim(name) <> '' and char_length(name) <= 200),
  goal text not null default '' check (char_length(goal) <= 20000),
  instructions text not null default '' check (char_length(instructions) <= 20000),
  type text not null default 'judge'
    check (type in ('judge', 'exact', 'contains', 'regex', 'json', 'schema', 'json_fields', 'number', 'length')),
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
create index on public.evaluators (workspace_id, task_id, position);

create function private.stamp_variant() returns trigger
language plpgsql set search_path = '' as $$
begin
  new.revision := coalesce(old.revision, 0) + 1;
  new.created_by := case when tg_op = 'INSERT' then auth.uid() else old.created_by end;
  return new;
end $$;

create function private.touch_task() returns trigger
language plpgsql set search_path = '' as $$
begin
  update public.tasks set updated_at = now() where id = new.task_id and workspace_id = new.workspace_id;
  return null;
end $$;

create trigger touch before update on public.tasks for each row execute function private.touch();
create trigger touch before update on public.variants for each row execute function private.touch();
create trigger touch before update on public.evaluators for each row execute function private.touch();
create trigger stamp before insert or update on public.variants for each row execute function private.stamp_variant();
create trigger touch_task after insert or update on public.variants for each row execute function private.touch_task();

-- Gives each distinct prompt of a variant one version.
create function private.record_version(p_workspace uuid, p_variant uuid, p_prompt jsonb)
returns public.variant_versions
language plpgsql set search_path = '' as $$
declare
  recorded public.variant_versions;
begin
  -- Not a lock on the variant's row, which could deadlock with an editor that is saving it.
  perform pg_advisory_xact_lock(hashtext('assay.versions'), hashtext(p_workspace::text));
  perform 1 from public.variants where workspace_id = p_workspace and id = p_variant for key share;
  if not found then return null; end if;
  select * into recorded from public.variant_versions
  where workspace_id = p_workspace and variant_id = p_variant and prompt = p_prompt;
  if not found then
    insert into public.variant_versions (workspace_id, variant_id, version, prompt)
    select p_workspace, p_variant, coalesce(max(version), 0) + 1, p_prompt
    from public.variant_versions where workspace_id = p_workspace and variant_id = p_variant
    returning * into recorded;
  end if;
  return recorded;
end $$;

-- Gives a task its first variant and evaluator if it lacks them; the lock keeps two tabs from both doing so.
create function public.open_task(p_task uuid, p_provider text, p_model text) returns void
language plpgsql set search_path = '' as $$
declare
  workspace uuid;
begin
  select workspace_id into workspace from public.tasks where id = p_task for no key update;
  if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;

  insert into public.variants (workspace_id, task_id, name, provider, model, messages)
  select workspace, p_task, 'Prompt A', p_provider, p_model,
    jsonb_build_array(jsonb_build_object('id', gen_random_uuid(), 'role', 'user', 'content', ''))
  where not exists (select 1 from public.variants where task_id = p_task);

  insert into public.evaluators (workspace_id, task_id, name, goal)
  select workspace, p_task, 'Default KPI', 'rate the quality of the answer with a decimal number between 0.0 and 1.0'
  where not exists (select 1 from public.evaluators where task_id = p_task);
end $$;
call private.allow_only('public.open_task', 'authenticated');

call private.open_to_members('public.tasks', '{select,insert,update,delete}');
call private.open_to_members('public.variants', '{select,insert,update,delete}');
call private.open_to_members('public.evaluators', '{select,insert,update,delete}');
call private.open_to_members('public.variant_versions', '{select}');

revoke all on all routines in schema private from public;
grant execute on function private.is_json_list, private.are_parameters to authenticated;
