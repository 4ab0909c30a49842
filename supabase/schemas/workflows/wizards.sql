-- Create with AI. The worker takes each step under a lease; a wizard's state is that of its steps and of its run.
create table public.wizards (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null references public.workspaces on delete cascade,
  -- Who pays, and in whose name the content is written.
  started_by uuid not null references auth.users on delete cascade,
  -- A description, or a ready prompt.
  prompt text not null check (prompt ~ '\S' and char_length(prompt) <= 50000),
  -- Each is set once it exists.
  task_id uuid,
  run_id uuid,
  started_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  unique (workspace_id, id),
  foreign key (workspace_id, task_id) references public.tasks (workspace_id, id) on delete cascade,
  foreign key (workspace_id, run_id) references public.runs (workspace_id, id) on delete set null (run_id)
);
create index on public.wizards (started_by);
create index on public.wizards (workspace_id, task_id);
create index on public.wizards (workspace_id, run_id);
call private.open_to_members('public.wizards', '{select,delete}');

create table public.wizard_steps (
  workspace_id uuid not null,
  wizard_id uuid not null,
  step text not null,
  needs text[] not null,
  -- An optional step that fails is skipped, and the wizard goes on.
  optional boolean not null,
  status text not null default 'waiting' check (status in ('waiting', 'ready', 'running', 'done', 'skipped', 'failed')),
  -- The id of what the step creates, so that doing it twice creates one.
  object_id uuid not null default gen_random_uuid(),
  -- The model's answer. It is stored before anything is written from it.
  answer jsonb,
  error text,
  error_code text,
  attempts integer not null default 0,
  lease uuid unique,
  leased_until timestamptz,
  primary key (workspace_id, wizard_id, step),
  foreign key (workspace_id, wizard_id) references public.wizards (workspace_id, id) on delete cascade
);
create index wizard_steps_open on public.wizard_steps (workspace_id, wizard_id) where status in ('ready', 'running');
call private.open_to_members('public.wizard_steps', '{select}');

-- The caller holds the wizard's lock, so two steps that end together cannot each miss the other.
create function private.open_wizard_steps(wizard public.wizards) returns void
language sql set search_path = '' as $$
  update public.wizard_steps s set status = 'ready'
  where s.workspace_id = wizard.workspace_id and s.wizard_id = wizard.id and s.status = 'waiting' and not exists (
    select from public.wizard_steps needed
    where needed.workspace_id = s.workspace_id and needed.wizard_id = s.wizard_id and needed.step = any (s.needs)
      and needed.status not in ('done', 'skipped'))
$$;

create function private.admit_wizard() returns void
language plpgsql set search_path = '' as $$
begin
  perform pg_advisory_xact_lock(hashtext('assay.wizards'), hashtext(auth.uid()::text));
  if (
    select count(distinct w.id) from public.wizard_steps s join public.wizards w on w.id = s.wizard_id
    where s.status in ('ready', 'running') and w.started_by = auth.uid()
  ) >= 5 then
    raise sqlstate 'PT429' using message = 'You have 5 tasks being created, which is the limit. Wait for one to finish.';
  end if;
end $$;

create function public.create_wizard(p_prompt text) returns uuid
language plpgsql security definer set search_path = '' as $$
declare
  wizard public.wizards;
begin
  perform private.require_role(private.current_workspace(), 'editor');
  perform private.admit_wizard();
  insert into public.wizards (workspace_id, started_by, prompt) values (private.current_workspace(), auth.uid(), p_prompt)
  returning * into wizard;
  insert into public.wizard_steps (workspace_id, wizard_id, step, needs, optional)
  select wizard.workspace_id, wizard.id, step, needs::text[], optional from (values
    ('name', '{}', true),
    ('prompt', '{}', false),
    ('task', '{name,prompt}', false),
    ('variables', '{task}', false),
    ('alternative', '{variables}', true),
    ('schema', '{variables}', true),
    -- Which checks fit depends on the format, and the samples fill the column that a check compares with.
    ('goals', '{schema}', true),
    ('samples', '{goals}', true),
    ('session', '{alternative,schema,goals,samples}', false),
    ('evaluation', '{session}', false)) plan(step, needs, optional);
  perform private.open_wizard_steps(wizard);
  return wizard.id;
end $$;
call private.allow_only('public.create_wizard', 'authenticated');

-- Repeats what failed or was skipped, on the same task. Changes nothing while a step is under way.
create function public.retry_wizard(p_wizard uuid) returns void
language plpgsql security definer set search_path = '' as $$
declare
  wizard public.wizards;
  repeated text[];
begin
  select * into wizard from public.wizards
  where id = p_wizard and workspace_id = any (array(select private.my_workspaces())) for no key update;
  if not found then raise sqlstate 'PT404' using message = 'Wizard not found'; end if;
  perform private.require_role(wizard.workspace_id, 'editor');
  if exists (select from public.wizard_steps where wizard_id = wizard.id and status in ('ready', 'running')) then return; end if;
  perform private.admit_wizard();

  with reset as (
    update public.wizard_steps set status = 'waiting', attempts = 0, error = null, error_code = null
    where workspace_id = wizard.workspace_id and wizard_id = wizard.id and status in ('failed', 'skipped') returning step)
  select array(select step from reset) into repeated;

  -- A run is a snapshot, so what is added now needs a new one.
  if wizard.run_id is null or repeated && '{alternative,schema,goals,samples}' then
    update public.wizard_steps set status = 'waiting', attempts = 0, object_id = gen_random_uuid()
    where workspace_id = wizard.workspace_id and wizard_id = wizard.id and step in ('session', 'evaluation');
    wizard.run_id := null;
  end if;
  perform public.resume_run(id) from public.runs where id = wizard.run_id and status in ('paused', 'cancelled');
  update public.wizards set run_id = wizard.run_id, started_by = auth.uid(), started_at = now(), updated_at = now()
  where id = wizard.id;
  perform private.open_wizard_steps(wizard);
end $$;
call private.allow_only('public.retry_wizard', 'authenticated');

-- Takes the steps that are ready, and those whose worker has died.
create function public.claim_wizard_steps(p_lease_seconds integer) returns jsonb
language sql security definer set search_path = '' as $$
  with due as (
    select workspace_id, wizard_id, step from public.wizard_steps
    where status in ('ready', 'running') and (status = 'ready' or leased_until < clock_timestamp())
    limit 32 for update skip locked
  ), claimed as (
    update public.wizard_steps s set status = 'running', attempts = attempts + 1, lease = gen_random_uuid(),
      leased_until = clock_timestamp() + p_lease_seconds * interval '1 second'
    from due where (s.workspace_id, s.wizard_id, s.step) = (due.workspace_id, due.wizard_id, due.step)
    returning s.*)
  select coalesce(jsonb_agg(to_jsonb(c) || jsonb_build_object(
    'user_id', w.started_by, 'prompt', w.prompt, 'task_id', w.task_id, 'run_id', w.run_id,
    'answers', (
      select jsonb_object_agg(step, answer) from public.wizard_steps
      where workspace_id = w.workspace_id and wizard_id = w.id and step in ('name', 'prompt', 'goals')))), '[]')
  from claimed c join public.wizards w on w.id = c.wizard_id
$$;
call private.allow_only('public.claim_wizard_steps', 'service_role');

-- Renews a lease, and stores the answer if one is given. False when the step has passed to another worker or is gone.
create function public.hold_wizard_step(p_lease uuid, p_lease_seconds integer, p_answer jsonb default null) returns boolean
language plpgsql security definer set search_path = '' as $$
begin
  update public.wizard_steps
  set leased_until = clock_timestamp() + p_lease_seconds * interval '1 second', answer = coalesce(answer, p_answer)
  where lease = p_lease;
  return found;
end $$;
call private.allow_only('public.hold_wizard_step', 'service_role');

-- An error with a code is a spending limit, which every later step would meet too, so it is never skipped.
create function public.finish_wizard_step(p_lease uuid, p_error text default null, p_error_code text default null) returns void
language plpgsql security definer set search_path = '' as $$
declare
  wizard public.wizards;
  ended public.wizard_steps;
begin
  select * into wizard from public.wizards
  where id = (select wizard_id from public.wizard_steps where lease = p_lease) for no key update;
  update public.wizard_steps set lease = null, leased_until = null, error = p_error, error_code = p_error_code,
    status = case when p_error is null then 'done' when optional and p_error_code is null then 'skipped' else 'failed' end
  where lease = p_lease returning * into ended;
  if not found then return; end if;

  -- Without its samples there is nothing to run, but the task is made and its user can add some.
  if ended.step = 'session' and ended.status = 'failed'
    and exists (select from public.wizard_steps where wizard_id = wizard.id and step = 'samples' and status = 'skipped')
    and exists (select from public.datasets where workspace_id = wizard.workspace_id and task_id = wizard.task_id and row_count = 0)
  then
    update public.wizard_steps set status = 'skipped', error = p_error
    where workspace_id = wizard.workspace_id and wizard_id = wizard.id and step in ('session', 'evaluation');
  elsif ended.step = 'task' then
    select id into wizard.task_id from public.tasks where workspace_id = wizard.workspace_id and id = ended.object_id;
  elsif ended.step = 'session' then
    select id into wizard.run_id from public.runs where workspace_id = wizard.workspace_id and id = ended.object_id;
  end if;
  update public.wizards set task_id = wizard.task_id, run_id = wizard.run_id, updated_at = now() where id = wizard.id;
  perform private.open_wizard_steps(wizard);
end $$;
call private.allow_only('public.finish_wizard_step', 'service_role');
