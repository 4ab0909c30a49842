-- Calling a saved or deployed prompt takes two database requests: one to begin, and one to end.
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
  foreign key (workspace_id, saved_prompt_id) references public.saved_prompts (workspace_id, id) on delete cascade
);
create index on public.prompt_calls (workspace_id, saved_prompt_id, created_at desc);
create index on public.prompt_calls (created_at);
call private.open_to_members('public.prompt_calls', '{select}');

create function private.forget_call_texts() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.prompt_calls set variable_values = null, output = null, thinking = null
  where workspace_id = new.workspace_id and saved_prompt_id = new.id and variable_values is not null;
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

-- Admits the token (or takes the user whom the function has identified), reads the prompt, and reserves its call
-- for p_extra_bytes of input beyond the prompt's own. The reservation is null when it has to wait.
create function public.begin_prompt_call(
  p_kind text, p_id uuid, p_extra_bytes bigint, p_seconds integer, p_version integer default null,
  p_user uuid default null, p_hash text default null, p_rate integer default null, p_path text default null
) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  caller uuid := p_user;
  reach uuid;
  called record;
  input_bound bigint;
begin
  if p_hash is not null then
    select user_id, workspace_id into caller, reach
    from private.use_token(p_hash, p_rate, case p_kind when 'saved' then 'run' else 'full' end, p_path);
  end if;
  select * into called from private.callable_prompt(caller, reach, p_kind, p_id, p_version);
  input_bound := octet_length(called.prompt::text) + p_extra_bytes;
  return jsonb_build_object('user_id', caller, 'version', called.version, 'prompt', called.prompt, 'input_bound', input_bound,
    'workspace_id', called.workspace, 'task_id', called.task,
    'reservation', public.reserve_call(caller, called.workspace, 'api', called.prompt ->> 'provider', called.prompt ->> 'model',
      input_bound, (called.prompt #>> '{parameters,maxTokens}')::integer, p_seconds, called.task));
end $$;
call private.allow_only('public.begin_prompt_call', 'service_role');

-- Settles the call, records it if it is a saved prompt's, and gives its cost. A conversation's earlier calls
-- are settled already, and p_call has their cost.
create function public.end_prompt_call(p_charge jsonb, p_call jsonb) returns numeric
language plpgsql security definer set search_path = '' as $$
declare
  charged constant numeric := public.settle_call(p_charge);
begin
  insert into public.prompt_calls (workspace_id, saved_prompt_id, version, variable_values, output, error, stop_reason,
    cost, latency_ms, simulated, thinking)
  select s.workspace_id, s.id, c.version, case when s.keep_calls then c.variable_values end, case when s.keep_calls then c.output end,
    c.error, c.stop_reason, coalesce(charged + c.cost, charged, c.cost), c.latency_ms, coalesce(c.simulated, false), case when s.keep_calls then c.thinking end
  from jsonb_populate_record(null::public.prompt_calls, p_call) c join public.saved_prompts s on s.id = c.saved_prompt_id
  for share of s;
  perform private.add_file(s.workspace_id, file) from public.saved_prompts s, jsonb_array_elements(p_call -> 'files') file
  where s.id = (p_call ->> 'saved_prompt_id')::uuid and s.keep_calls;
  return charged;
end $$;
call private.allow_only('public.end_prompt_call', 'service_role');

-- Gives how many were added. It passes over a call that failed, one whose inputs were not kept, and inputs that the
-- dataset or a later chosen call has already, since a repeated row would count twice in every mean.
create function public.add_calls_to_dataset(p_saved uuid, p_calls jsonb, p_dataset uuid, p_output_column text default null)
returns integer
language plpgsql set search_path = '' as $$
declare
  added integer;
begin
  perform 1 from public.saved_prompts where id = p_saved;
  if not found then raise sqlstate 'PT404' using message = 'Saved prompt not found'; end if;
  perform private.refuse_reviewer(workspace_id) from public.datasets where id = p_dataset;
  perform 1 from public.datasets where id = p_dataset for no key update;
  if not found then raise sqlstate 'PT404' using message = 'Dataset not found'; end if;
  if exists (select 1 from public.prompt_calls where p_calls ? id::text and saved_prompt_id = p_saved and variable_values ? p_output_column) then
    raise sqlstate 'PT400' using message = format('"%s" is one of the inputs. Choose another column for the output.', p_output_column);
  end if;

  with chosen as materialized (
    select distinct on (variable_values) id, variable_values, output, created_at,
      (select key from jsonb_each_text(variable_values) order by length(value) desc, key limit 1) as longest
    from public.prompt_calls
    where id = any (array(select jsonb_array_elements_text(p_calls)::uuid)) and saved_prompt_id = p_saved
      and variable_values is not null and error is null
    order by variable_values, created_at desc
  ), known as materialized (
    -- Matching on one cell first lets this be a hash join, where containment alone would try every pair.
    select c.id from public.dataset_rows r
    cross join lateral jsonb_each_text(r.variable_values) cell
    join chosen c on c.longest = cell.key and c.variable_values ->> c.longest = cell.value
    where r.dataset_id = p_dataset and r.variable_values @> c.variable_values
  )
  insert into public.dataset_rows (workspace_id, dataset_id, variable_values)
  select d.workspace_id, d.id, c.variable_values
    || case when p_output_column is null then '{}' else jsonb_build_object(p_output_column, coalesce(c.output, '')) end
  from chosen c, public.datasets d
  where d.id = p_dataset and c.id not in (select id from known)
  order by c.created_at;
  get diagnostics added = row_count;
  return added;
end $$;
call private.allow_only('public.add_calls_to_dataset', 'authenticated');
