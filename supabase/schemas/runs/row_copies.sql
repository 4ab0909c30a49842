-- A large run's rows are copied in short steps, so that nobody waits long for the database. The run is hidden meanwhile.
create table public.run_copies (
  -- Only the request that began it knows this, so two with the same run id cannot go on with each other's.
  id uuid not null,
  workspace_id uuid not null,
  run_id uuid not null,
  -- The dataset's updated_at. Every change of a row moves it.
  dataset_version timestamptz not null,
  -- The dataset rows' positions, in the order that the run gives them.
  positions bigint[] not null,
  -- Where that order is shuffled, each row's place in the dataset.
  source_positions integer[],
  created_at timestamptz not null default now(),
  primary key (workspace_id, id),
  unique (workspace_id, run_id),
  foreign key (workspace_id, run_id) references public.runs (workspace_id, id) on delete cascade
);
call private.close_table('public.run_copies');

-- In the order that create_run gives a small run's rows.
create function private.begin_run_copy(p_copy uuid, p_run public.runs, p_dataset public.datasets) returns void
language plpgsql set search_path = '' as $$
begin
  insert into public.run_copies (id, workspace_id, run_id, dataset_version, positions, source_positions)
  select p_copy, p_run.workspace_id, p_run.id, p_dataset.updated_at, coalesce(array_agg(position), '{}'),
    array_agg(place) filter (where p_run.early_stop)
  from (
    select position, row_number() over (order by position) - 1 as place from private.published_rows where dataset_id = p_dataset.id
    order by case when p_run.early_stop then md5(p_run.id || ' ' || position) end, position) ordered;
end $$;

-- Answers 'more', 'done' or 'gone'. A run is dropped once its dataset has changed, since the copy would be a mixture.
create function public.copy_run_rows(p_copy uuid) returns text
language plpgsql security definer set search_path = '' set enable_seqscan = off set jit = off as $$
declare
  step_rows constant integer := 400;
  step_bytes constant integer := 1000000;
  copy public.run_copies;
  run public.runs;
  first integer;
  copied integer;
begin
  -- The task, the dataset and the run: the order in which moving or deleting them locks them.
  perform from public.tasks where id = (
    select r.task_id from public.run_copies c join public.runs r on r.id = c.run_id
    where c.workspace_id = any (array(select private.my_workspaces())) and c.id = p_copy limit 1) for key share;
  select * into copy from public.run_copies where workspace_id = any (array(select private.my_workspaces())) and id = p_copy;
  if not found then return 'gone'; end if;
  perform private.require_role(copy.workspace_id, 'editor');
  perform from public.datasets
  where id = (select dataset_id from public.runs where id = copy.run_id) and updated_at = copy.dataset_version for share;
  if not found then delete from public.runs where id = copy.run_id and is_search; end if;
  select * into run from public.runs where id = copy.run_id and is_search for no key update;
  if not found then return 'gone'; end if;

  select coalesce(max(position) + 1, 0) into first from public.run_rows where run_id = run.id and workspace_id = run.workspace_id;
  insert into public.run_rows (workspace_id, run_id, position, source_position, source_row_id, variable_values)
  select run.workspace_id, run.id, first + n - 1, source_position, id, variable_values from (
    select wanted.*, r.*, sum(bytes) over (order by n) - bytes as bytes_before
    from unnest(copy.positions[first + 1 : first + step_rows], copy.source_positions[first + 1 : first + step_rows])
      with ordinality wanted(place, source_position, n),
      lateral (
        select id, variable_values, pg_column_size(variable_values) as bytes
        from private.published_rows where dataset_id = run.dataset_id and position = place offset 0) r) sized
  where bytes_before < step_bytes;
  get diagnostics copied = row_count;
  if first + copied < run.row_count then
    if copied = 0 then raise sqlstate 'PT409' using message = 'The dataset changed while the session was created. Try again.'; end if;
    return 'more';
  end if;

  delete from public.run_copies where workspace_id = run.workspace_id and run_id = run.id;
  update public.runs set is_search = false where id = run.id returning * into run;
  if run.early_stop then perform private.begin_early_stopping(run); end if;
  return 'done';
end $$;
call private.allow_only('public.copy_run_rows', 'authenticated');

-- The runs whose request was cut short.
create function private.expire_run_copies() returns void
language plpgsql set search_path = '' as $$
begin
  delete from public.runs where is_search and id = any (array(
    select run_id from public.run_copies where created_at < now() - interval '1 hour' limit 1));
end $$;
