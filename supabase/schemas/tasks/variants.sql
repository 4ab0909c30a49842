-- A task's prompts, and the versions of each that were run or saved.

create table public.variants (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default private.inherited(),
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
  -- A tool's parameters are JSON text, because jsonb sorts an object's keys and their order steers a model.
  tools jsonb not null default '[]' check (private.is_json_list(tools, 128)),
  -- Null follows the task.
  response_format text check (response_format in ('text', 'json', 'schema')),
  response_schema text not null default '' check (char_length(response_schema) <= 500000),
  -- Rises with every update. An editor saves "where revision = the one it read", so it overwrites no other tab or person.
  revision integer not null default 1,
  created_by uuid,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  updated_by uuid,
  unique (workspace_id, id),
  foreign key (workspace_id, task_id) references public.tasks (workspace_id, id) on delete cascade
);
call private.inherit_workspace('public.variants', 'task');
create index on public.variants (workspace_id, task_id, position);
create trigger touch before update on public.variants for each row execute function private.touch();
call private.open_to_members('public.variants', '{select,insert,update,delete}');

create table public.variant_versions (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null,
  variant_id uuid not null,
  version integer not null,
  -- provider, model, messages, parameters, tools, response_format and response_schema.
  prompt jsonb not null,
  created_at timestamptz not null default now(),
  created_by uuid default auth.uid(),
  unique (workspace_id, id),
  unique (workspace_id, variant_id, version),
  foreign key (workspace_id, variant_id) references public.variants (workspace_id, id) on delete cascade
);
alter table public.tasks add foreign key (workspace_id, deployed_version_id)
  references public.variant_versions (workspace_id, id) on delete set null (deployed_version_id);
call private.open_to_members('public.variant_versions', '{select}');

create function private.stamp_variant() returns trigger
language plpgsql set search_path = '' as $$
begin
  if current_setting('assay.moving', true) = 'on' then return new; end if;
  new.updated_by := coalesce(auth.uid(), old.updated_by);
  new.revision := coalesce(old.revision, 0) + 1;
  new.created_by := case when tg_op = 'INSERT' then auth.uid() else old.created_by end;
  return new;
end $$;
create trigger stamp before insert or update on public.variants for each row execute function private.stamp_variant();

create function private.touch_task() returns trigger
language plpgsql set search_path = '' as $$
begin
  if current_setting('assay.moving', true) = 'on' then return null; end if;
  update public.tasks set updated_at = now() where id = new.task_id and workspace_id = new.workspace_id;
  return null;
end $$;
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
