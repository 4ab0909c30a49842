-- Adding samples to a run and evaluating them one at a time.

create table public.run_rows (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null,
  run_id uuid not null,
  -- From 0 with no gaps, so a page is a range of positions.
  position integer not null,
  -- The dataset row that this is a copy of; it may be gone.
  source_row_id uuid,
  variable_values jsonb not null constraint at_most_1_mb_of_text_a_cell_and_5_mb_a_row check (
    source_row_id is not null or private.are_row_values(variable_values)),
  -- Added to the run itself, or named by a client that adds its samples one by one.
  added boolean not null default false,
  size_bytes integer not null generated always as (octet_length(variable_values::text)) stored,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  -- Where early stopping has shuffled the rows, the position that this one would have had.
  source_position integer,
  unique (workspace_id, id),
  unique (run_id, workspace_id, position),
  foreign key (workspace_id, run_id) references public.runs (workspace_id, id) on delete cascade
);
call private.open_to_members('public.run_rows', '{select}');

create function private.my_run_row(p_row uuid) returns public.run_rows
language plpgsql stable set search_path = '' as $$
declare
  wanted public.run_rows;
begin
  select * into wanted from public.run_rows where id = p_row and workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Sample not found'; end if;
  return wanted;
end $$;

-- A client may add the dataset's samples itself, though the snapshot has them. Before the run is started, an equal
-- row of the snapshot then becomes that sample, so that nothing is run twice.
create function public.add_run_row(p_run uuid, p_values jsonb, p_id uuid default null) returns uuid
language plpgsql security definer set search_path = '' as $$
declare
  run constant public.runs := private.lock_my_run(
    p_run, '{pending,created,not_started,in_progress,paused,cancelled,completed}', 'given a sample');
  added_id uuid;
begin
  if not run.by_row then perform private.require_payer(run); end if;
  if run.queued_rows = 0 and run.status <> 'completed' then
    update public.run_rows set added = true, id = coalesce(p_id, id)
    where id = (
      select r.id from public.run_rows r
      where r.run_id = run.id and not r.added and r.variable_values = p_values
        and not exists (select 1 from public.results where row_id = r.id)
        and not exists (select 1 from public.jobs where workspace_id = run.workspace_id and run_id = run.id and row_position = r.position)
      order by r.position limit 1)
    returning id into added_id;
    if found then return added_id; end if;
  end if;

  if run.early_stop then
    raise sqlstate 'PT409' using message = 'A session that stops early has shuffled its samples. Add this one to the dataset, and create a new session.';
  end if;
  insert into public.run_rows (id, workspace_id, run_id, position, variable_values, added)
  values (coalesce(p_id, gen_random_uuid()), run.workspace_id, run.id, run.row_count, p_values, true)
  returning id into added_id;
  update public.runs set row_count = row_count + 1,
    columns = columns || array(select key from jsonb_object_keys(p_values) key where key <> all (columns)),
    status = case status when 'completed' then 'pending' else status end
  where id = run.id;
  perform private.recount_run(run.id);
  return added_id;
end $$;
call private.allow_only('public.add_run_row', 'authenticated');

-- Queues what this one row lacks. Other rows that were never asked for stay as they are.
create function public.evaluate_row(p_row uuid) returns void
language plpgsql security definer set search_path = '' as $$
declare
  wanted constant public.run_rows := private.my_run_row(p_row);
  run public.runs;
begin
  run := private.lock_my_run(wanted.run_id, '{pending,created,not_started,in_progress,completed}', 'run for one sample');
  if run.early_stop then
    raise sqlstate 'PT409' using message = 'A session that stops early runs its samples in a random order, not one by one.';
  end if;
  if run.by_row then perform private.require_payer(run); end if;
  perform private.queue_rows(run, wanted.position, wanted.position + 1);
  if run.status not in ('in_progress', 'completed') then
    update public.runs set by_row = true where id = run.id;
    perform private.set_running(run.id);
  end if;
end $$;
call private.allow_only('public.evaluate_row', 'authenticated');
