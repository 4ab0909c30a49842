-- An import is staged in chunks, which no reader sees, and then published by one statement. So it lands whole or not at all.
create table public.import_chunks (
  workspace_id uuid not null,
  dataset_id uuid not null,
  import_id uuid not null,
  -- How many of the import's rows come before this chunk.
  start integer not null,
  row_count integer not null check (row_count > 0),
  rows jsonb not null,
  created_at timestamptz not null default now(),
  primary key (workspace_id, dataset_id, import_id, start),
  foreign key (workspace_id, dataset_id) references public.datasets (workspace_id, id) on delete cascade
);
create index on public.import_chunks (created_at);
call private.close_table('public.import_chunks');

create function private.check_room(p_has integer, p_adds integer) returns void
language plpgsql set search_path = '' as $$
begin
  if p_has::bigint + p_adds > 100000 then
    raise sqlstate 'PT413' using message = format(
      'The dataset has %s rows, and this import would take it over the limit of 100,000 rows.', to_char(p_has, 'FM999,990'));
  end if;
end $$;

-- Sending a chunk twice stages it once.
create function public.stage_import(p_dataset uuid, p_import uuid, p_start integer, p_rows jsonb) returns void
language plpgsql security definer set search_path = '' as $$
declare
  dataset constant public.datasets := private.editable_dataset(p_dataset);
begin
  if jsonb_typeof(p_rows) <> 'array' or p_start < 0 or octet_length(p_rows::text) > 8388608 then
    raise sqlstate 'PT400' using message = 'A chunk of an import is a list of rows, of at most 8 MB.';
  end if;
  perform private.check_room(p_start, jsonb_array_length(p_rows));
  -- What a closed tab or a lost connection left behind.
  delete from public.import_chunks where created_at < now() - interval '1 hour';
  insert into public.import_chunks (workspace_id, dataset_id, import_id, start, row_count, rows)
  values (dataset.workspace_id, p_dataset, p_import, p_start, jsonb_array_length(p_rows), p_rows)
  on conflict do nothing;
end $$;
call private.allow_only('public.stage_import', 'authenticated');

create function public.discard_import(p_dataset uuid, p_import uuid) returns void
language plpgsql security definer set search_path = '' as $$
declare
  workspace constant uuid := (private.editable_dataset(p_dataset)).workspace_id;
begin
  delete from public.import_chunks where workspace_id = workspace and dataset_id = p_dataset and import_id = p_import;
end $$;
call private.allow_only('public.discard_import', 'authenticated');

-- Adds the staged rows after the dataset's own, or in their place.
create function public.publish_import(p_dataset uuid, p_import uuid, p_count integer, p_columns text[], p_replace boolean)
returns void language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  dataset public.datasets := private.editable_dataset(p_dataset);
  names text[];
begin
  select * into dataset from public.datasets where id = p_dataset for no key update;
  if p_count is distinct from (select sum(row_count) from public.import_chunks
    where workspace_id = dataset.workspace_id and dataset_id = p_dataset and import_id = p_import)
  then
    raise sqlstate 'PT409' using message = 'Part of the import did not arrive, so nothing was added. Import the file again.';
  end if;

  if p_replace then
    delete from public.dataset_rows where dataset_id = p_dataset;
    dataset.row_count := 0;
  end if;
  perform private.check_room(dataset.row_count, p_count);
  names := case when dataset.row_count = 0 then p_columns
    else dataset.columns || array(select name from unnest(p_columns) name where name <> all (dataset.columns)) end;
  if cardinality(names) > 200 then
    raise sqlstate 'PT413' using message = 'This import would take the dataset over the limit of 200 columns.';
  end if;
  update public.datasets set columns = names where id = p_dataset;

  insert into public.dataset_rows (workspace_id, dataset_id, variable_values)
  select dataset.workspace_id, p_dataset, jsonb_array_elements(chunk.rows)
  from (select rows from public.import_chunks
    where workspace_id = dataset.workspace_id and dataset_id = p_dataset and import_id = p_import order by start) chunk;
  perform public.discard_import(p_dataset, p_import);
end $$;
call private.allow_only('public.publish_import', 'authenticated');
