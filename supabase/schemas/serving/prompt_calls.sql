-- Calling a saved or deployed prompt takes two database requests, to begin and to end, which calls at the same time share.
create table public.prompt_calls (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null,
  saved_prompt_id uuid not null,
  version integer not null,
  -- Both are null when the saved prompt does not keep them.
  variable_values jsonb,
  output text,
  error text,
  stop_reason text,
  cost numeric,
  latency_ms integer,
  simulated boolean not null default false,
  created_at timestamptz not null default now(),
  thinking text,
  experiment_id uuid,
  -- A hash of the caller's user, in an experiment.
  subject text,
  -- The monitor's weighted mean, and each KPI's {name, score, reason}.
  score double precision,
  scores jsonb,
  feedback_score double precision check (feedback_score between 0 and 1),
  comment text,
  correction text,
  foreign key (workspace_id, saved_prompt_id) references public.saved_prompts (workspace_id, id) on delete cascade
);
create index on public.prompt_calls (workspace_id, saved_prompt_id, created_at desc);
call private.open_to_members('public.prompt_calls', '{select}');

create function private.without_reasons(p_scores jsonb) returns jsonb
language sql immutable set search_path = '' as $$
  select jsonb_agg(value - 'reason') from jsonb_array_elements(p_scores)
$$;

-- A provider's words may quote the call.
create function private.plain_error(p_error text) returns text
language sql immutable strict set search_path = '' as $$ select 'The call failed. Its reason is not kept, like its content.' $$;

create function private.forget_call_texts() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.prompt_calls set variable_values = null, output = null, thinking = null, comment = null, correction = null,
    error = private.plain_error(error), scores = private.without_reasons(scores)
  where workspace_id = new.workspace_id and saved_prompt_id = new.id and num_nonnulls(variable_values, comment, correction, scores) > 0;
  update public.monitors set problem = null where saved_prompt_id = new.id;
  return null;
end $$;
create trigger forget_call_texts after update on public.saved_prompts
  for each row when (old.keep_calls and not new.keep_calls) execute function private.forget_call_texts();

-- The prompt that a user may call under this id: a saved prompt's pinned or live version, or a task's deployed one.
-- A token reaches only p_reach.
create function private.callable_prompt(
  p_user uuid, p_reach uuid, p_kind text, p_id uuid, p_version integer,
  out version integer, out prompt jsonb, out workspace uuid, out task uuid)
language plpgsql stable set search_path = '' as $$
declare
  workspaces constant uuid[] := array(
    select workspace_id from public.workspace_members where user_id = p_user and workspace_id = coalesce(p_reach, workspace_id));
begin
  if p_kind = 'saved' then
    select v.version, v.prompt, s.workspace_id, v.task_id into version, prompt, workspace, task
    from public.saved_prompts s left join public.saved_prompt_versions v
      on v.workspace_id = s.workspace_id and v.saved_prompt_id = s.id and v.version = coalesce(p_version, s.live_version)
    where s.id = p_id and s.workspace_id = any (workspaces);
    if not found then raise sqlstate 'PT404' using message = 'Saved prompt not found'; end if;
    if prompt is null then raise sqlstate 'PT404' using message = format('This saved prompt has no version %s.', p_version); end if;
  else
    select v.version, v.prompt, t.workspace_id, t.id into version, prompt, workspace, task
    from public.tasks t left join public.variant_versions v on v.id = t.deployed_version_id
    where t.id = p_id and t.workspace_id = any (workspaces);
    if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
    if prompt is null then raise sqlstate 'PT409' using message = 'This task has no variant selected for deployment.'; end if;
  end if;
end $$;

-- Admits the token (or takes the user whom the function has identified), and reserves one call for each of p_subjects, with
-- p_extra_bytes of input beyond the prompt's own. It gives each version that they get, with the places of its calls from 0.
-- A reservation is null when it has to wait.
create function public.begin_prompt_calls(
  p_kind text, p_id uuid, p_subjects jsonb, p_extra_bytes bigint, p_seconds integer, p_version integer default null,
  p_output_bound integer default null, p_user uuid default null, p_hash text default null, p_rate integer default null, p_path text default null
) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  caller uuid := p_user;
  reach uuid;
  experiment public.experiments;
  share record;
  called record;
  input_bound bigint;
  begun jsonb := '[]';
begin
  if p_hash is not null then
    select user_id, workspace_id into caller, reach
    from private.use_token(p_hash, p_rate, case p_kind when 'saved' then 'run' else 'full' end, p_path, jsonb_array_length(p_subjects));
  end if;
  if p_version is null then select * into experiment from public.experiments where saved_prompt_id = p_id and stopped_at is null; end if;
  for share in
    select coalesce(p_version, private.version_for(experiment, subject)) as version, array_agg(n - 1) as places
    from jsonb_array_elements_text(p_subjects) with ordinality given(subject, n) group by 1
  loop
    select * into called from private.callable_prompt(caller, reach, p_kind, p_id, share.version);
    input_bound := octet_length(called.prompt::text) + p_extra_bytes;
    begun := begun || jsonb_build_object('user_id', caller, 'version', called.version, 'prompt', called.prompt, 'input_bound', input_bound,
      'workspace_id', called.workspace, 'task_id', called.task, 'places', share.places, 'experiment_id', experiment.id,
      'monitor', (select jsonb_build_object('sample_rate', sample_rate, 'kpis', kpis) from public.monitors where saved_prompt_id = p_id and sample_rate > 0),
      'reservation', public.reserve_call(caller, called.workspace, 'api', called.prompt ->> 'provider', called.prompt ->> 'model', input_bound,
        coalesce(p_output_bound, (called.prompt #>> '{parameters,maxTokens}')::integer), p_seconds, called.task, cardinality(share.places)));
  end loop;
  return begun;
end $$;
call private.allow_only('public.begin_prompt_calls', 'service_role');

-- Each item is a charge, with the "call" to record if it is a saved prompt's. Gives the costs by lease.
-- A conversation's earlier calls are settled already, and its record has their cost.
create function public.end_prompt_calls(p_ends jsonb) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  costs jsonb;
begin
  perform private.lock_ledger();
  select coalesce(jsonb_object_agg(outcome ->> 'lease_id', cost), '{}') into costs
  from private.settle_leases((select jsonb_agg(value - 'call') from jsonb_array_elements(p_ends)));
  insert into public.prompt_calls (id, workspace_id, saved_prompt_id, version, variable_values, output, error, stop_reason,
    cost, latency_ms, simulated, thinking, experiment_id, subject)
  select c.id, s.workspace_id, s.id, c.version, case when s.keep_calls then c.variable_values end, case when s.keep_calls then c.output end,
    case when s.keep_calls then c.error else private.plain_error(c.error) end,
    c.stop_reason, coalesce(charged + c.cost, charged, c.cost), c.latency_ms, coalesce(c.simulated, false),
    case when s.keep_calls then c.thinking end, c.experiment_id, c.subject
  from jsonb_array_elements(p_ends) ended, jsonb_populate_record(null::public.prompt_calls, ended -> 'call') c
  join public.saved_prompts s on s.id = c.saved_prompt_id, cast(costs ->> (ended ->> 'lease_id') as numeric) charged
  for share of s
  on conflict (id) do nothing;
  -- Otherwise a version could win by failing on what is hard. Failures are sampled as the answers are.
  perform private.count_in_experiment(c, e.metric, 0)
  from jsonb_array_elements(p_ends) ended
  join public.prompt_calls c on c.id = (ended #>> '{call,id}')::uuid
  join public.experiments e on e.id = c.experiment_id
  left join public.monitors m on m.saved_prompt_id = c.saved_prompt_id
  where ended #>> '{call,error}' is not null
    and (e.metric = 'feedback' or ('x' || left(md5(c.id::text), 7))::bit(28)::integer < m.sample_rate * 2 ^ 28);
  perform private.add_file(s.workspace_id, file)
  from jsonb_array_elements(p_ends) ended, jsonb_array_elements(ended #> '{call,files}') file, public.saved_prompts s
  where s.id = (ended #>> '{call,saved_prompt_id}')::uuid and s.keep_calls;
  return costs;
end $$;
call private.allow_only('public.end_prompt_calls', 'service_role');
