-- A saved prompt is what production calls. It holds its own copy of everything, so it outlives its task and its run.
create table public.saved_prompts (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null references public.workspaces on delete cascade,
  title text not null check (btrim(title) <> '' and char_length(title) <= 200),
  live_version integer not null default 1,
  -- Whether the inputs and outputs of its calls are stored.
  keep_calls boolean not null default true,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  retention_days integer not null default 30 constraint keep_calls_for_1_to_365_days check (retention_days between 1 and 365),
  unique (workspace_id, id)
);
create trigger touch before update on public.saved_prompts for each row execute function private.touch();
call private.open_to_members('public.saved_prompts', '{select,update,delete}');

create table public.saved_prompt_versions (
  workspace_id uuid not null,
  saved_prompt_id uuid not null,
  version integer not null constraint at_most_1000_versions check (version <= 1000),
  -- As in variant_versions.
  prompt jsonb not null check (octet_length(prompt::text) <= 5000000 and private.are_parameters(prompt -> 'parameters')),
  selection_reason text not null check (char_length(selection_reason) <= 10000),
  task_id uuid,
  run_id uuid,
  config_id uuid,
  -- Its configuration's entry in the run's summary, when it was saved.
  measured jsonb,
  created_at timestamptz not null default now(),
  created_by uuid default auth.uid(),
  primary key (workspace_id, saved_prompt_id, version),
  foreign key (workspace_id, saved_prompt_id) references public.saved_prompts (workspace_id, id) on delete cascade,
  foreign key (workspace_id, task_id) references public.tasks (workspace_id, id) on delete set null (task_id),
  foreign key (workspace_id, run_id) references public.runs (workspace_id, id) on delete set null (run_id),
  foreign key (workspace_id, config_id) references public.run_configs (workspace_id, id) on delete set null (config_id)
);
create index on public.saved_prompt_versions (workspace_id, task_id);
create index on public.saved_prompt_versions (workspace_id, run_id);
create index on public.saved_prompt_versions (workspace_id, config_id);
call private.open_to_members('public.saved_prompt_versions', '{select}');

create function private.check_live_version() returns trigger
language plpgsql set search_path = '' as $$
begin
  if not exists (
    select 1 from public.saved_prompt_versions
    where workspace_id = new.workspace_id and saved_prompt_id = new.id and version = new.live_version
  ) then
    raise sqlstate 'PT400' using message = format('This saved prompt has no version %s.', new.live_version);
  end if;
  return new;
end $$;
create trigger check_live_version before update on public.saved_prompts
  for each row when (new.live_version <> old.live_version) execute function private.check_live_version();

-- Saves a new prompt or, under the id of an existing one, its next version. Gives the id.
-- A new one lands in the workspace of what it was made from, if it names any.
create function public.save_prompt(p_saved jsonb) returns uuid
language plpgsql security definer set search_path = '' as $$
declare
  saved public.saved_prompts;
  config public.run_configs;
  run public.runs;
  workspace uuid;
  next_version integer;
begin
  select * into saved from public.saved_prompts
  where id = (p_saved ->> 'id')::uuid and workspace_id = any (array(select private.my_workspaces())) for no key update;
  workspace := coalesce(saved.workspace_id,
    (public.locate(coalesce(p_saved ->> 'config_id', p_saved ->> 'run_id', p_saved ->> 'task_id')::uuid) ->> 'workspace_id')::uuid,
    private.current_workspace());
  perform private.require_role(workspace, 'editor');
  if saved.id is null then
    insert into public.saved_prompts (id, workspace_id, title)
    values (coalesce((p_saved ->> 'id')::uuid, gen_random_uuid()), workspace, p_saved ->> 'title')
    returning * into saved;
  end if;
  select * into config from public.run_configs where workspace_id = saved.workspace_id and id = (p_saved ->> 'config_id')::uuid;
  select * into run from public.runs where workspace_id = saved.workspace_id and id = coalesce(config.run_id, (p_saved ->> 'run_id')::uuid);

  insert into public.saved_prompt_versions (workspace_id, saved_prompt_id, version, prompt, selection_reason,
    task_id, run_id, config_id, measured)
  select saved.workspace_id, saved.id, coalesce(max(version), 0) + 1, p_saved -> 'prompt', coalesce(p_saved ->> 'selection_reason', ''),
    coalesce(run.task_id, (select id from public.tasks where workspace_id = saved.workspace_id and id = (p_saved ->> 'task_id')::uuid)),
    run.id,
    config.id,
    (select value || jsonb_build_object('simulated', run.simulated)
      from jsonb_array_elements(coalesce(run.summary, private.summarize_run(run.workspace_id, run.id)) -> 'configs')
      where value ->> 'id' = config.id::text)
  from public.saved_prompt_versions where workspace_id = saved.workspace_id and saved_prompt_id = saved.id
  returning version into next_version;

  update public.saved_prompts set title = coalesce(p_saved ->> 'title', title),
    live_version = case when (p_saved ->> 'make_live')::boolean then next_version else live_version end
  where id = saved.id;
  return saved.id;
end $$;
call private.allow_only('public.save_prompt', 'authenticated');

create view public.live_saved_prompts with (security_invoker = true) as
select v.*, s.id, s.title, s.keep_calls, s.created_at as first_saved_at, s.updated_at, (
  select max(version) from public.saved_prompt_versions where workspace_id = s.workspace_id and saved_prompt_id = s.id
) as latest_version, s.retention_days
from public.saved_prompts s
join public.saved_prompt_versions v on v.workspace_id = s.workspace_id and v.saved_prompt_id = s.id and v.version = s.live_version;
revoke all on public.live_saved_prompts from public, anon, authenticated, service_role;
grant select on public.live_saved_prompts to authenticated;

create function private.my_saved_prompt(p_saved uuid) returns public.saved_prompts
language plpgsql stable set search_path = '' as $$
declare
  wanted public.saved_prompts;
begin
  select * into wanted from public.saved_prompts where id = p_saved and workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Saved prompt not found'; end if;
  return wanted;
end $$;

-- For the OpenAI-compatible list of models, which a token with the scope "run" may read.
create function public.callable_prompts(p_user uuid, p_reach uuid default null) returns jsonb
language sql stable security definer set search_path = '' as $$
  select coalesce(jsonb_agg(jsonb_build_object('id', s.id, 'title', s.title, 'created_at', s.created_at) order by s.created_at), '[]')
  from public.workspace_members m join public.saved_prompts s on s.workspace_id = m.workspace_id
  where m.user_id = p_user and m.workspace_id = coalesce(p_reach, m.workspace_id)
$$;
call private.allow_only('public.callable_prompts', 'service_role');
