-- Datasets are the only store of samples. Every value is text.
create function private.are_row_values(value jsonb) returns boolean
language plpgsql immutable set search_path = '' as $$
begin
  return jsonb_typeof(value) = 'object' and octet_length(value::text) <= 5242880 and not exists (
    select 1 from jsonb_each(value) cell
    where jsonb_typeof(cell.value) <> 'string' or char_length(cell.key) not between 1 and 200
      or octet_length(cell.value #>> '{}') > 1048576);
end $$;
call private.allow_only('private.are_row_values', 'authenticated');

create function private.are_column_names(names text[]) returns boolean
language sql immutable set search_path = '' as $$
  select count(distinct name) filter (where char_length(name) between 1 and 200) = cardinality(names) from unnest(names) name
$$;
call private.allow_only('private.are_column_names', 'authenticated');

create table public.datasets (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default private.current_workspace() references public.workspaces on delete cascade,
  -- Set on the one dataset that holds a task's own samples.
  task_id uuid,
  name text not null check (btrim(name) <> '' and char_length(name) <= 300),
  description text not null default '' check (char_length(description) <= 10000),
  -- In display order. Writing a row adds its new keys; a row without one of these keys has an empty cell there.
  columns text[] not null default '{}'
    constraint at_most_200_columns check (cardinality(columns) <= 200)
    constraint distinct_column_names check (private.are_column_names(columns)),
  row_count integer not null default 0 constraint at_most_100000_rows check (row_count <= 100000),
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  unique (workspace_id, id),
  unique (workspace_id, task_id),
  foreign key (workspace_id, task_id) references public.tasks (workspace_id, id) on delete cascade
);
alter table public.tasks add foreign key (workspace_id, dataset_id)
  references public.datasets (workspace_id, id) on delete set null (dataset_id);
create trigger touch before update on public.datasets for each row execute function private.touch();
call private.open_to_members('public.datasets', '{select,insert,update,delete}');

create table public.dataset_rows (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null default private.inherited(),
  dataset_id uuid not null,
  -- Orders the rows; it has gaps.
  position bigint generated always as identity,
  variable_values jsonb not null constraint at_most_1_mb_of_text_a_cell_and_5_mb_a_row check (private.are_row_values(variable_values)),
  generated boolean not null default false,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  foreign key (workspace_id, dataset_id) references public.datasets (workspace_id, id) on delete cascade
);
call private.inherit_workspace('public.dataset_rows', 'dataset');
create index on public.dataset_rows (workspace_id, dataset_id);
create index on public.dataset_rows (dataset_id, position);
create trigger touch before update on public.dataset_rows for each row execute function private.touch();
call private.open_to_members('public.dataset_rows', '{select,insert,update,delete}');

create function private.track_written_rows() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  hidden constant int8multirange := private.hidden_positions();
begin
  update public.datasets d set
    row_count = d.row_count + case when tg_op = 'INSERT' then change.row_count else 0 end,
    columns = d.columns || array(
      select distinct key from written, jsonb_object_keys(written.variable_values) key
      where written.dataset_id = d.id and not position <@ hidden and key <> all (d.columns) order by key)
  from (select dataset_id, count(*) as row_count from written where not position <@ hidden group by dataset_id) change
  where d.id = change.dataset_id;
  return null;
end $$;
create trigger track_inserts after insert on public.dataset_rows
  referencing new table as written for each statement execute function private.track_written_rows();
create trigger track_updates after update on public.dataset_rows
  referencing new table as written for each statement execute function private.track_written_rows();

create function private.track_deleted_rows() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  hidden constant int8multirange := private.hidden_positions();
begin
  update public.datasets d set row_count = d.row_count - change.row_count
  from (select dataset_id, count(*) as row_count from deleted where not position <@ hidden group by dataset_id) change
  where d.id = change.dataset_id;
  return null;
end $$;
create trigger track_deletes after delete on public.dataset_rows
  referencing old table as deleted for each statement execute function private.track_deleted_rows();

-- The row limit rests on row_count, so only the triggers above and publish_import, which run as the owner, may change it.
create function private.protect_row_count() returns trigger
language plpgsql set search_path = '' as $$
begin
  new.row_count := case when tg_op = 'INSERT' then 0 else old.row_count end;
  return new;
end $$;
create trigger protect_row_count before insert or update on public.datasets
  for each row when (current_user in ('authenticated', 'service_role')) execute function private.protect_row_count();

create function private.keep_row_in_dataset() returns trigger
language plpgsql set search_path = '' as $$
begin
  raise sqlstate 'PT400' using message = 'A sample cannot be moved to another dataset.';
end $$;
create trigger keep_row_in_dataset before update on public.dataset_rows
  for each row when (new.dataset_id <> old.dataset_id) execute function private.keep_row_in_dataset();

-- A task always has its own samples. Only its deletion removes them, or sets them free.
create function private.keep_task_dataset() returns trigger
language plpgsql set search_path = '' as $$
begin
  if pg_trigger_depth() = 1 then
    raise sqlstate 'PT400' using message = 'This dataset holds a task''s own samples, and is deleted with that task.';
  end if;
  return case tg_op when 'DELETE' then old else new end;
end $$;
create trigger keep_on_delete before delete on public.datasets
  for each row when (old.task_id is not null) execute function private.keep_task_dataset();
create trigger keep_on_update before update on public.datasets
  for each row when (old.task_id is distinct from new.task_id) execute function private.keep_task_dataset();

-- Samples that another task uses outlive their own task, as an ordinary dataset.
create function private.spare_shared_dataset() returns trigger
language plpgsql set search_path = '' as $$
declare
  own uuid;
begin
  -- The lock waits for a task that is selecting the dataset just now.
  select id into own from public.datasets where workspace_id = old.workspace_id and task_id = old.id for update;
  if exists (select from private.dataset_uses(old.workspace_id) where dataset_id = own and task_id <> old.id) then
    update public.datasets set task_id = null where id = own;
  end if;
  return old;
end $$;
-- The condition leaves out a workspace's deletion, which takes every task along.
create trigger spare_shared_dataset before delete on public.tasks
  for each row when (pg_trigger_depth() = 0) execute function private.spare_shared_dataset();

create function private.add_task_dataset() returns trigger
language plpgsql set search_path = '' as $$
begin
  with dataset as (
    insert into public.datasets (workspace_id, task_id, name)
    values (new.workspace_id, new.id, new.name || ' Dataset ' || to_char(now() at time zone 'utc', 'YYYY-MM-DD HH24:MI'))
    returning id)
  update public.tasks t set dataset_id = dataset.id from dataset where t.id = new.id and t.dataset_id is null;
  return null;
end $$;
create trigger add_task_dataset after insert on public.tasks for each row execute function private.add_task_dataset();

-- Leaves the other cells as they are, which someone else may have edited meanwhile. `p_seen` names the cells that were
-- edited and not added, so that a stale page cannot bring back a column that was renamed or deleted.
create function public.set_sample_values(p_sample uuid, p_values jsonb, p_seen text[] default '{}') returns void
language plpgsql set search_path = '' as $$
declare
  gone constant text := (
    select name from public.dataset_rows r, unnest(p_seen) name where r.id = p_sample and not r.variable_values ? name limit 1);
begin
  if gone is not null then
    raise sqlstate 'PT409' using message = format('The column "%s" was renamed or deleted in the meantime.', gone);
  end if;
  update public.dataset_rows set variable_values = variable_values || p_values where id = p_sample;
  if not found then raise sqlstate 'PT404' using message = 'Sample not found'; end if;
end $$;
call private.allow_only('public.set_sample_values', 'authenticated');
