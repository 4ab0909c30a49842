-- A run's copies of its evaluators.

create table public.run_evaluators (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null,
  run_id uuid not null,
  position integer not null constraint at_most_20_evaluators check (position between 0 and 19),
  name text not null check (char_length(name) between 1 and 200),
  goal text not null check (char_length(goal) <= 20000),
  instructions text not null check (char_length(instructions) <= 20000),
  type text not null check (char_length(type) <= 40),
  options jsonb not null check (jsonb_typeof(options) = 'object' and octet_length(options::text) <= 600000),
  expected_column text check (char_length(expected_column) between 1 and 200),
  provider text check (provider ~ '^[a-z][a-z0-9-]{0,39}$'),
  model text check (char_length(model) between 1 and 200),
  parameters jsonb check (parameters is null or private.are_parameters(parameters)),
  -- A hash of everything that decides its scores.
  call_key text not null,
  -- Set when re-scoring replaces it. Its scores stay, but count in no mean.
  retired_at timestamptz,
  weight double precision not null check (weight between 0.001 and 1000),
  pass_threshold double precision not null check (pass_threshold between 0 and 1),
  created_at timestamptz not null default now(),
  -- The columns that it is filled from, apart from its expected column.
  variables text[] not null default '{}' check (private.are_column_names(variables)),
  -- What grades are filed under. It starts as the name, and passes to whichever evaluator takes this one's place.
  kpi text not null default '',
  -- The task's evaluator that this is a copy of; it may be gone.
  source_id uuid,
  -- An earlier release scored with it in a way that has been corrected since, so a re-score replaces it.
  outdated boolean not null default false,
  -- The outdated evaluator that this one repeats, unedited.
  replaces uuid,
  constraint only_a_judge_has_a_model check (num_nonnulls(provider, model, parameters) = case when type in ('judge', 'pairwise') then 3 else 0 end),
  unique (workspace_id, id),
  unique (workspace_id, run_id, call_key),
  foreign key (workspace_id, run_id) references public.runs (workspace_id, id) on delete cascade
);
call private.open_to_members('public.run_evaluators', '{select}');

-- The provider that its jobs are queued under.
create function private.scorer_of(e public.run_evaluators) returns text
language sql immutable set search_path = '' as $$
  select coalesce(e.provider, case e.type when 'code' then '_code' else '_check' end)
$$;

create function private.is_assertion(e public.run_evaluators) returns boolean
language sql immutable set search_path = '' as $$
  select e.type = 'assertions' or e.options @> '{"assertion": true}'
$$;
call private.allow_only('private.is_assertion', 'authenticated');

-- Makes these the run's evaluators. One that would score exactly as before keeps its scores; the others retire.
-- Variables join the key only when there are some, so that the keys of stored evaluators still match.
create function private.set_run_evaluators(p_run public.runs, p_evaluators jsonb) returns void
language plpgsql set search_path = '' as $$
begin
  update public.run_evaluators set retired_at = now()
  where workspace_id = p_run.workspace_id and run_id = p_run.id and retired_at is null;

  insert into public.run_evaluators (workspace_id, run_id, position, name, goal, instructions, type, options, expected_column,
    variables, provider, model, parameters, weight, pass_threshold, call_key)
  select p_run.workspace_id, p_run.id, n - 1, name, goal, instructions, type, coalesce(options, '{}'), expected_column,
    coalesce(variables, '{}'), provider, model, parameters, weight, pass_threshold, key || row_number() over (partition by key order by n)
  from (
    select item.n, e.*, private.call_key(p_run.workspace_id, e.provider,
      jsonb_build_array(e.name, e.goal, e.instructions, e.type, e.options, e.expected_column, e.model, e.parameters)
        || to_jsonb(coalesce(e.variables, '{}'))) as key
    from jsonb_array_elements(p_evaluators) with ordinality item(value, n),
      jsonb_populate_record(null::public.run_evaluators, item.value) e) given
  on conflict (workspace_id, run_id, call_key) do update
    set retired_at = null, position = excluded.position, weight = excluded.weight, pass_threshold = excluded.pass_threshold;
end $$;

create function private.task_evaluator_named(p_run uuid, p_name text) returns uuid
language sql stable set search_path = '' as $$
  select e.id from public.runs r join public.evaluators e on e.workspace_id = r.workspace_id and e.task_id = r.task_id
  where r.id = p_run and btrim(e.name) = p_name order by e.position, e.created_at limit 1
$$;

create function private.identify_kpi() returns trigger
language plpgsql set search_path = '' as $$
begin
  new.kpi := new.name;
  new.source_id := private.task_evaluator_named(new.run_id, new.name);
  return new;
end $$;
create trigger identify before insert on public.run_evaluators for each row execute function private.identify_kpi();

-- What a user sets that decides an evaluator's scores, but its name. A judge with no rubric has only its name to go by.
create function private.rubric_of(e public.run_evaluators) returns jsonb
language sql immutable set search_path = '' as $$
  select jsonb_build_array(e.type, e.goal, e.instructions, e.options, e.variables, e.expected_column, e.provider, e.model,
    case when e.model is not null and e.goal || e.instructions !~ '\S' then e.name end)
$$;
call private.allow_only('private.rubric_of', 'authenticated');
