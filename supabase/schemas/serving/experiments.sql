-- Splitting a saved prompt's traffic between versions. The rule is domain/stats/live/experiment.ts.
create table public.experiments (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null,
  saved_prompt_id uuid not null,
  versions integer[] not null constraint an_experiment_has_2_to_4_versions check (cardinality(versions) between 2 and 4),
  -- For each of them.
  calls bigint[] not null,
  -- "feedback", or the name of one of the monitor's KPIs.
  metric text not null check (char_length(metric) between 1 and 200),
  tally jsonb,
  created_at timestamptz not null default now(),
  stopped_at timestamptz,
  unique (workspace_id, id),
  foreign key (workspace_id, saved_prompt_id) references public.saved_prompts (workspace_id, id) on delete cascade
);
create index on public.experiments (workspace_id, saved_prompt_id, created_at desc);
create unique index one_running_experiment on public.experiments (saved_prompt_id) where stopped_at is null;
call private.open_to_members('public.experiments', '{select}');

-- The users whose one score has been counted, until it stops.
create table public.experiment_users (
  workspace_id uuid not null,
  experiment_id uuid not null,
  subject text not null,
  primary key (workspace_id, experiment_id, subject),
  foreign key (workspace_id, experiment_id) references public.experiments (workspace_id, id) on delete cascade
);
call private.close_table('public.experiment_users');

-- Null when there is no experiment.
create function private.version_for(e public.experiments, p_subject text) returns integer
language sql immutable set search_path = '' as $$
  select e.versions[1 + ('x' || left(md5(e.id || p_subject), 7))::bit(28)::integer % cardinality(e.versions)]
$$;

-- A user counts once, with their first score, so that the units are independent.
create function private.count_in_experiment(c public.prompt_calls, p_metric text, p_score double precision) returns void
language plpgsql set search_path = '' as $$
begin
  if c.experiment_id is null or p_score is null then return; end if;
  insert into public.experiment_users (workspace_id, experiment_id, subject)
  select workspace_id, id, c.subject from public.experiments where id = c.experiment_id and metric = p_metric and stopped_at is null
  on conflict do nothing;
  if not found then return; end if;
  insert into public.score_events (workspace_id, saved_prompt_id, experiment_id, version, score)
  values (c.workspace_id, c.saved_prompt_id, c.experiment_id, c.version, p_score);
end $$;

create function public.start_experiment(p_saved uuid, p_versions integer[], p_metric text) returns uuid
language plpgsql security definer set search_path = '' as $$
declare
  saved constant public.saved_prompts := private.my_saved_prompt(p_saved);
  started uuid;
begin
  perform private.require_role(saved.workspace_id, 'editor');
  if cardinality(p_versions) <> (
    select count(*) from public.saved_prompt_versions where workspace_id = saved.workspace_id and saved_prompt_id = saved.id and version = any (p_versions)
  ) then
    raise sqlstate 'PT400' using message = 'Name different versions that this saved prompt has.';
  end if;
  if p_metric <> 'feedback' and not exists (
    select from public.monitors where saved_prompt_id = saved.id and sample_rate > 0 and kpis @> jsonb_build_array(jsonb_build_object('name', p_metric))
  ) then
    raise sqlstate 'PT400' using message = format('The metric is "feedback" or a KPI that the monitor scores, and it scores no "%s".', p_metric);
  end if;
  insert into public.experiments (workspace_id, saved_prompt_id, versions, calls, metric)
  values (saved.workspace_id, saved.id, p_versions, array_fill(0, array[cardinality(p_versions)]), p_metric)
  on conflict do nothing returning id into started;
  if not found then raise sqlstate 'PT409' using message = 'This saved prompt has an experiment running. Stop that first.'; end if;
  return started;
end $$;
call private.allow_only('public.start_experiment', 'authenticated');

-- With the scores that its tally has not seen yet.
create function public.read_experiment(p_experiment uuid) returns jsonb
language sql stable security definer set search_path = '' as $$
  select to_jsonb(e) || jsonb_build_object('events', array(
    select to_jsonb(s) from public.score_events s where workspace_id = e.workspace_id and saved_prompt_id = e.saved_prompt_id and experiment_id = e.id order by id))
  from public.experiments e where id = p_experiment and workspace_id = any (array(select private.my_workspaces()))
$$;
call private.allow_only('public.read_experiment', 'authenticated');

create function private.stop_experiments(p_saved uuid) returns void
language sql set search_path = '' as $$
  with stopped as (update public.experiments set stopped_at = now() where saved_prompt_id = p_saved and stopped_at is null returning workspace_id, id)
  delete from public.experiment_users where (workspace_id, experiment_id) in (table stopped)
$$;

create function public.stop_experiment(p_experiment uuid) returns void
language plpgsql security definer set search_path = '' as $$
declare
  e public.experiments;
begin
  select * into e from public.experiments where id = p_experiment and workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Experiment not found'; end if;
  perform private.require_role(e.workspace_id, 'editor');
  if e.stopped_at is null then perform private.stop_experiments(e.saved_prompt_id); end if;
end $$;
call private.allow_only('public.stop_experiment', 'authenticated');

-- A rollback must take effect on the next call.
create function private.end_experiment_for_live_version() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.stop_experiments(new.id);
  return null;
end $$;
create trigger end_experiment after update on public.saved_prompts
  for each row when (new.live_version <> old.live_version) execute function private.end_experiment_for_live_version();
