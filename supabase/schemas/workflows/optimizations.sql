-- The optimiser. Its search is in domain/optimizer. Each trial is queued in one hidden run, whose rows are the train, validation
-- and test rows in that order, so the queue's leases and caps hold for it. The test at the end is an ordinary run.
create table public.optimizations (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null,
  task_id uuid not null,
  run_id uuid not null,
  test_run_id uuid,
  -- Who pays.
  started_by uuid references auth.users on delete set null,
  status text not null default 'in_progress' check (status in ('in_progress', 'paused', 'cancelled', 'completed')),
  reason text,
  max_cost numeric check (max_cost > 0 and max_cost <= 1000000),
  max_calls integer check (max_calls between 1 and 500000),
  -- What it was asked, which never changes.
  plan jsonb not null check (octet_length(plan::text) <= 6000000),
  -- The samples' ids on each side, duplicates included.
  split jsonb not null,
  -- Hashes of the test rows' inputs, and how many earlier optimisations of the task were tested on some of them.
  test_keys text[] not null,
  earlier_tests integer not null,
  search jsonb,
  is_testing boolean not null default false,
  -- The test's {summary, cost, calls}, which outlast its run.
  outcome jsonb,
  attempts integer not null default 0,
  lease uuid unique,
  leased_until timestamptz,
  created_at timestamptz not null default now(),
  constraint an_optimization_needs_a_budget check (num_nonnulls(max_cost, max_calls) > 0),
  foreign key (workspace_id, task_id) references public.tasks (workspace_id, id) on delete cascade,
  foreign key (workspace_id, run_id) references public.runs (workspace_id, id) on delete cascade,
  foreign key (workspace_id, test_run_id) references public.runs (workspace_id, id) on delete set null (test_run_id)
);
create index on public.optimizations (workspace_id, task_id, created_at desc);
create index on public.optimizations (workspace_id, run_id);
create index on public.optimizations (workspace_id, test_run_id);
create index on public.optimizations (started_by);
create index optimizations_in_progress on public.optimizations (id) where status = 'in_progress';
call private.open_to_members('public.optimizations', '{select}');

-- Rows that give a prompt the same input have one key, whatever their case, spacing or other columns.
create function private.input_key(p_values jsonb, p_columns text[]) returns text
language sql immutable set search_path = '' as $$
  select md5(array(select lower(btrim(regexp_replace(coalesce(p_values ->> name, ''), '\s+', ' ', 'g'))) from unnest(p_columns) name order by name)::text)
$$;

-- Each input's side follows from the seed and its place among the others, so the same rows split the same way again.
create function private.split_rows(p_dataset uuid, p_columns text[], p_seed integer)
returns table (key text, row_ids uuid[], side text, turn bigint)
language sql stable set search_path = '' as $$
  select key, row_ids, (array['test', 'validation', 'train'])[place % 3 + 1], place / 3 from (
    select *, row_number() over (order by md5(p_seed || key)) - 1 as place from (
      select private.input_key(variable_values, p_columns) as key, array_agg(id order by position) as row_ids
      from private.published_rows where dataset_id = p_dataset group by 1) inputs) shuffled
$$;

create function private.earlier_tests(p_workspace uuid, p_task uuid, p_keys text[]) returns integer
language sql stable set search_path = '' as $$
  select count(*) from public.optimizations where workspace_id = p_workspace and task_id = p_task and is_testing and test_keys && p_keys
$$;

create function public.preview_split(p_task uuid, p_dataset uuid, p_columns text[], p_seed integer) returns jsonb
language sql stable security definer set search_path = '' set statement_timeout = '60s' as $$
  select jsonb_build_object('inputs', count(s.key), 'earlier_tests',
    private.earlier_tests(d.workspace_id, p_task, array_agg(s.key) filter (where s.side = 'test' and s.turn < 300)))
  from private.my_dataset(p_dataset) d left join private.split_rows(d.id, p_columns, p_seed) s on true group by d.workspace_id
$$;
call private.allow_only('public.preview_split', 'authenticated');

create function private.admit_optimization() returns void
language plpgsql set search_path = '' as $$
begin
  if (select count(*) from public.optimizations where started_by = auth.uid() and status = 'in_progress') >= 5 then
    raise sqlstate 'PT429' using message = 'You have 5 optimisations running, which is the limit. Wait for one, or cancel it.';
  end if;
end $$;

-- One row stands for its duplicates, which would otherwise count as separate evidence.
create function public.create_optimization(
  p_task uuid, p_dataset uuid, p_plan jsonb, p_evaluators jsonb, p_max_cost numeric default null, p_max_calls integer default null
) returns uuid
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  dataset constant public.datasets := private.my_dataset(p_dataset);
  run public.runs;
  created uuid;
begin
  perform private.require_role(dataset.workspace_id, 'editor');
  perform 1 from public.tasks where id = p_task and workspace_id = dataset.workspace_id for key share;
  if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
  perform private.lock_ledger();
  perform private.admit_optimization();
  insert into public.runs (workspace_id, task_id, name, status, columns, is_search, by_row, total_calls, max_calls)
  values (dataset.workspace_id, p_task, 'Optimisation', 'pending', dataset.columns, true, true, 2e9, 0) returning * into run;
  perform private.set_run_evaluators(run, p_evaluators);

  with chosen as materialized (
    select *, row_number() over (order by array_position('{train,validation,test}', side), turn) - 1 as position
    from private.split_rows(dataset.id, array(select jsonb_array_elements_text(p_plan #> '{prompt,variables}')), (p_plan ->> 'seed')::integer)
    where turn < least(300, (p_plan -> 'rows' ->> side)::integer)
  ), copied as (
    insert into public.run_rows (workspace_id, run_id, position, source_row_id, variable_values)
    select run.workspace_id, run.id, c.position, r.id, r.variable_values from chosen c join public.dataset_rows r on r.id = c.row_ids[1]
  ), sides as (
    select side, count(distinct key) as inputs, jsonb_agg(id order by position) as ids from chosen, unnest(row_ids) id group by side
  ), tested as (select array(select key from chosen where side = 'test') as keys)
  insert into public.optimizations (workspace_id, task_id, run_id, started_by, max_cost, max_calls, plan, split, test_keys, earlier_tests)
  select run.workspace_id, p_task, run.id, auth.uid(), p_max_cost, p_max_calls,
    p_plan || jsonb_build_object('dataset_id', dataset.id, 'rows', (select jsonb_object_agg(side, inputs) from sides)),
    coalesce((select jsonb_object_agg(side, ids) from sides), '{}'), keys, private.earlier_tests(run.workspace_id, p_task, keys)
  from tested returning id into created;
  return created;
end $$;
call private.allow_only('public.create_optimization', 'authenticated');

create function private.describe_optimization(o public.optimizations) returns jsonb
language sql stable set search_path = '' as $$
  select to_jsonb(o) - 'lease' - 'test_keys' || jsonb_build_object(
    'cost', r.spent + coalesce((o.outcome ->> 'cost')::numeric, t.spent, 0),
    'calls', r.made_calls + coalesce((o.outcome ->> 'calls')::integer, t.made_calls, 0))
  from public.runs r left join public.runs t on t.id = o.test_run_id where r.id = o.run_id
$$;

create function private.my_optimization(p_optimization uuid) returns public.optimizations
language plpgsql stable set search_path = '' as $$
declare
  wanted public.optimizations;
begin
  select * into wanted from public.optimizations where id = p_optimization and workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Optimisation not found'; end if;
  return wanted;
end $$;

create function public.read_optimization(p_optimization uuid) returns jsonb
language sql stable security definer set search_path = '' as $$
  select private.describe_optimization(private.my_optimization(p_optimization))
$$;
call private.allow_only('public.read_optimization', 'authenticated');

create function private.lock_my_optimization(p_optimization uuid) returns public.optimizations
language plpgsql set search_path = '' as $$
begin
  perform private.require_role((private.my_optimization(p_optimization)).workspace_id, 'editor');
  perform private.lock_ledger();
  return (select o from public.optimizations o where id = p_optimization for no key update);
end $$;

create function public.cancel_optimization(p_optimization uuid) returns void
language plpgsql security definer set search_path = '' as $$
declare
  o constant public.optimizations := private.lock_my_optimization(p_optimization);
begin
  if o.status = 'completed' then raise sqlstate 'PT409' using message = 'An optimisation that is completed cannot be cancelled.'; end if;
  update public.optimizations set status = 'cancelled', reason = null, lease = null, leased_until = null where id = o.id;
  update public.runs set status = 'cancelled' where id in (o.run_id, o.test_run_id) and status = 'in_progress';
end $$;
call private.allow_only('public.cancel_optimization', 'authenticated');

-- The caller becomes the payer. A budget can only be raised.
create function public.resume_optimization(p_optimization uuid, p_max_cost numeric default null, p_max_calls integer default null) returns void
language plpgsql security definer set search_path = '' as $$
declare
  o public.optimizations := private.lock_my_optimization(p_optimization);
begin
  if o.status = 'completed' then raise sqlstate 'PT409' using message = 'An optimisation that is completed cannot be resumed.'; end if;
  if (o.max_cost is null and p_max_cost is not null) or (o.max_calls is null and p_max_calls is not null) then
    raise sqlstate 'PT400' using message = 'Only a limit that the optimisation started with can be raised.';
  end if;
  if o.status = 'in_progress' then return; end if;
  perform private.admit_optimization();
  perform private.require_same_servers(r) from public.runs r where id = o.run_id;
  update public.optimizations set status = 'in_progress', reason = null, attempts = 0, started_by = auth.uid(),
    max_cost = case when max_cost is not null then greatest(max_cost, p_max_cost) end,
    max_calls = case when max_calls is not null then greatest(max_calls, p_max_calls) end
  where id = o.id returning * into o;
  update public.runs t set max_cost = o.max_cost - r.spent, max_calls = coalesce(o.max_calls, 2e9) - r.made_calls
  from public.runs r where r.id = o.run_id and t.id = o.test_run_id and (o.max_cost > r.spent) is not false;
  update public.runs set status = 'in_progress', started_by = auth.uid(), pause_code = null, pause_reason = null
  where id = case when o.is_testing then o.test_run_id else o.run_id end and status in ('paused', 'cancelled');
end $$;
call private.allow_only('public.resume_optimization', 'authenticated');

-- Its test stays, as a session.
create function public.delete_optimization(p_optimization uuid) returns void
language plpgsql security definer set search_path = '' as $$
declare
  o constant public.optimizations := private.lock_my_optimization(p_optimization);
begin
  update public.runs set status = 'cancelled' where id = o.test_run_id and status = 'in_progress';
  delete from public.runs where id = o.run_id;
end $$;
call private.allow_only('public.delete_optimization', 'authenticated');
