-- An import or a copy is staged in chunks, and then published by one statement. So it lands whole or not at all.

create function private.check_room(p_has integer, p_adds integer) returns void
language plpgsql set search_path = '' as $$
begin
  if p_has::bigint + p_adds > 100000 then
    raise sqlstate 'PT413' using message = format(
      'The dataset has %s rows, and this import would take it over the limit of 100,000 rows.', to_char(p_has, 'FM999,990'));
  end if;
end $$;

-- The steps of one import take turns.
create function private.lock_import(p_dataset uuid, p_import uuid) returns public.datasets
language plpgsql set search_path = '' as $$
declare
  dataset constant public.datasets := private.editable_dataset(p_dataset);
begin
  perform pg_advisory_xact_lock(hashtext('assay.imports'), hashtext(p_import::text));
  return dataset;
end $$;

create function private.chunks_of(p_dataset public.datasets, p_import uuid) returns setof public.import_chunks
language sql stable set search_path = '' as $$
  select * from public.import_chunks
  where workspace_id = p_dataset.workspace_id and dataset_id = p_dataset.id and import_id = p_import order by start
$$;

create function private.written_rows(p_dataset public.datasets, p_import uuid) returns integer
language plpgsql stable set search_path = '' as $$
begin
  return coalesce((
    select start + row_count from public.import_chunks
    where workspace_id = p_dataset.workspace_id and dataset_id = p_dataset.id and import_id = p_import and rows is null
    order by start desc limit 1), 0);
end $$;

-- Sending a chunk twice stages it once.
create function public.stage_import(p_dataset uuid, p_import uuid, p_start integer, p_rows jsonb) returns void
language plpgsql security definer set search_path = '' as $$
declare
  dataset constant public.datasets := private.lock_import(p_dataset, p_import);
  chunk public.import_chunks;
begin
  if jsonb_typeof(p_rows) is distinct from 'array' or p_start < 0 or octet_length(p_rows::text) > 8388608 then
    raise sqlstate 'PT400' using message = 'A chunk of an import is a list of rows, of at most 8 MB.';
  end if;
  perform private.check_room(p_start, jsonb_array_length(p_rows));
  -- Abandoned chunks that were never written. The others are for expire_chunks.
  delete from public.import_chunks where rows is not null and created_at < now() - interval '1 hour';
  chunk := (dataset.workspace_id, p_dataset, p_import, p_start, jsonb_array_length(p_rows), p_rows, now(), null, null, false);
  if p_start = private.written_rows(dataset, p_import) then
    perform private.write_chunk(chunk);
  else
    insert into public.import_chunks select (chunk).* on conflict do nothing;
  end if;
end $$;
call private.allow_only('public.stage_import', 'authenticated');

-- Stages a dataset's next rows, up to 200 or about 400 KB, in a hidden copy. The first step makes that, and its id is the
-- import's too. Answers {copy, count, last}, as the next step's p_copy, p_start and p_after.
create function public.stage_copy(p_dataset uuid, p_copy uuid default null, p_start integer default 0, p_after bigint default 0) returns jsonb
language plpgsql security definer set search_path = '' set enable_sort = off set jit = off as $$
declare
  original constant public.datasets := private.editable_dataset(p_dataset);
  copy public.datasets;
  sample record;
  page jsonb[] := '{}';
  generated boolean[] := '{}';
  bytes bigint := 0;
begin
  for sample in select * from private.published_rows where dataset_id = p_dataset and position > p_after order by position limit 200 loop
    page := page || sample.variable_values;
    generated := generated || sample.generated;
    p_after := sample.position;
    bytes := bytes + octet_length(sample.variable_values::text);
    exit when bytes > 400000;
  end loop;
  if cardinality(page) > 0 then
    if p_copy is null then p_copy := private.empty_copy(original); p_start := 0;
    elsif not exists (
      select from public.import_chunks where (workspace_id, dataset_id, import_id, start) = (original.workspace_id, p_copy, p_copy, 0) and of_copy)
    then raise sqlstate 'PT404' using message = 'Copy not found';
    end if;
    copy := private.lock_import(p_copy, p_copy);
    if p_start is distinct from private.written_rows(copy, p_copy) then
      raise sqlstate 'PT409' using message = 'Part of the copy is missing. Try again.';
    end if;
    perform private.check_room(p_start, cardinality(page));
    perform private.write_chunk((copy.workspace_id, p_copy, p_copy, p_start, cardinality(page), to_jsonb(page), now(), null, null, true), generated);
  end if;
  return jsonb_build_object('copy', p_copy, 'count', p_start + cardinality(page), 'last', p_after);
end $$;
call private.allow_only('public.stage_copy', 'authenticated');

-- Drops up to p_most chunks, or all. Answers whether some are left.
create function public.discard_import(p_dataset uuid, p_import uuid, p_most integer default null) returns boolean
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  dataset constant public.datasets := private.lock_import(p_dataset, p_import);
begin
  perform from public.datasets where id = p_dataset for key share;
  perform private.drop_chunk(chunk) from unnest(array(
    select c from public.import_chunks c
    where workspace_id = dataset.workspace_id and dataset_id = p_dataset and import_id = p_import limit p_most for update)) chunk;
  return exists (select from private.chunks_of(dataset, p_import));
end $$;
call private.allow_only('public.discard_import', 'authenticated');

-- Shows the staged rows after the dataset's own, or in their place.
create function public.publish_import(p_dataset uuid, p_import uuid, p_count integer, p_columns text[], p_replace boolean)
returns void language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  dataset public.datasets := private.lock_import(p_dataset, p_import);
  names text[];
  staged int8multirange;
begin
  select * into dataset from public.datasets where id = p_dataset for no key update;
  -- So that none expires once it has been counted.
  perform from public.import_chunks where workspace_id = dataset.workspace_id and dataset_id = p_dataset and import_id = p_import for key share;
  if coalesce(p_count <> (select sum(row_count) from private.chunks_of(dataset, p_import)), true) then
    raise sqlstate 'PT409' using message = 'Part of the import did not arrive, so nothing was added. Import the file again.';
  end if;
  perform private.write_chunk(chunk) from private.chunks_of(dataset, p_import) chunk where rows is not null;

  if p_replace then
    delete from private.published_rows where dataset_id = p_dataset;
    dataset.row_count := 0;
  end if;
  perform private.check_room(dataset.row_count, p_count);
  names := case when dataset.row_count = 0 then p_columns
    else dataset.columns || array(select name from unnest(p_columns) name where name <> all (dataset.columns)) end;
  names := names || array(
    select distinct key from private.chunks_of(dataset, p_import), unnest(keys) key where key <> all (names) order by key);
  if cardinality(names) > 200 then
    raise sqlstate 'PT413' using message = 'This import would take the dataset over the limit of 200 columns.';
  end if;

  select range_agg(positions) into staged from private.chunks_of(dataset, p_import);
  if exists (select from private.published_rows where dataset_id = p_dataset and position > lower(staged)) then
    -- Others have added rows meanwhile. The import goes behind them, in one piece, and its trigger counts it.
    update public.datasets set columns = names where id = p_dataset;
    with moved as (delete from public.dataset_rows where dataset_id = p_dataset and position <@ staged returning *)
    insert into public.dataset_rows (workspace_id, dataset_id, variable_values, generated)
    select workspace_id, dataset_id, variable_values, generated from moved order by position;
  else
    update public.datasets set columns = names, row_count = row_count + p_count where id = p_dataset;
  end if;
  delete from public.import_chunks where workspace_id = dataset.workspace_id and dataset_id = p_dataset and import_id = p_import;
end $$;
call private.allow_only('public.publish_import', 'authenticated');
