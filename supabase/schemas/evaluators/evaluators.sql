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

-- The name if no evaluator of the task has it, else "name (2)", "name (3)" and so on.
create function private.free_evaluator_name(p_task uuid, p_name text) returns text
language plpgsql set search_path = '' as $$
declare
  taken text[];
  free text := btrim(p_name);
  number integer := 1;
begin
  select array_agg(btrim(e.name)) into taken
  from public.tasks t join public.evaluators e on e.workspace_id = t.workspace_id and e.task_id = t.id where t.id = p_task;
  while free = any (taken) loop
    number := number + 1;
    free := format('%s (%s)', left(btrim(p_name), 193), number);
  end loop;
  return free;
end $$;
call private.allow_only('private.free_evaluator_name', 'authenticated');

-- Results are keyed by name, so a name that is taken gets a number. Programs have sent such names, so it is not refused.
-- This runs after the statement, which may be exchanging two names. Of several new ones, the first keeps its name.
create function private.number_evaluator() returns trigger
language plpgsql set search_path = '' as $$
begin
  perform 1 from public.tasks where id = new.task_id for no key update;
  if exists (
    select from public.evaluators other
    where other.workspace_id = new.workspace_id and other.task_id = new.task_id and other.id <> new.id
      and btrim(other.name) = btrim(new.name)
      and not (tg_op = 'INSERT' and other.created_at = new.created_at and other.position > new.position)
  ) then
    update public.evaluators set name = private.free_evaluator_name(new.task_id, new.name) where id = new.id;
  end if;
  return null;
end $$;
create trigger number_new after insert on public.evaluators for each row execute function private.number_evaluator();
create trigger number_renamed after update on public.evaluators
  for each row when (new.name <> old.name or new.task_id <> old.task_id) execute function private.number_evaluator();

-- The copy comes last among its task's evaluators.
create function public.duplicate_evaluator(p_evaluator uuid) returns uuid
language plpgsql set search_path = '' as $$
declare
  copy public.evaluators;
  siblings integer;
begin
  select * into copy from public.evaluators where id = p_evaluator;
  if not found then raise sqlstate 'PT404' using message = 'KPI not found'; end if;
  perform 1 from public.tasks where id = copy.task_id for no key update;
  select count(*), least(max(position) + 1, 999) into siblings, copy.position
  from public.evaluators where workspace_id = copy.workspace_id and task_id = copy.task_id;
  if siblings >= 20 then raise sqlstate 'PT400' using message = 'A task can have 20 KPIs.'; end if;

  copy.id := gen_random_uuid();
  copy.name := private.free_evaluator_name(copy.task_id, left(copy.name, 186) || ' (copy)');
  copy.created_at := now();
  copy.updated_at := now();
  insert into public.evaluators select (copy).*;
  return copy.id;
end $$;
call private.allow_only('public.duplicate_evaluator', 'authenticated');
