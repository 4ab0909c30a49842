-- An import or a copy is written in short steps, so that nobody waits long for the database. Its rows stay hidden,
-- and count for nothing, for as long as their chunks exist. Deleting the chunks shows them all at once.
create table public.import_chunks (
  workspace_id uuid not null,
  dataset_id uuid not null,
  import_id uuid not null,
  -- How many of the import's rows come before this chunk.
  start integer not null,
  row_count integer not null check (row_count > 0),
  -- Its rows wait here while an earlier chunk is missing. Then they are written, at these positions and with these keys.
  rows jsonb,
  created_at timestamptz not null default now(),
  positions int8multirange,
  keys text[],
  -- Its dataset is a copy in the making, which is hidden too, and goes with its last chunk.
  of_copy boolean not null default false,
  primary key (workspace_id, dataset_id, import_id, start),
  foreign key (workspace_id, dataset_id) references public.datasets (workspace_id, id) on delete cascade
);
create index on public.import_chunks (created_at);
call private.close_table('public.import_chunks');

-- No two rows share a position, whatever their datasets.
create function private.hidden_positions() returns int8multirange
language plpgsql stable set search_path = '' as $$
begin
  return (select coalesce(range_agg(positions), '{}') from public.import_chunks);
end $$;

create function private.my_hidden_positions() returns int8multirange
language plpgsql stable security definer set search_path = '' as $$
begin
  return (select coalesce(range_agg(positions), '{}') from public.import_chunks where workspace_id = any (array(select private.my_workspaces())));
end $$;
call private.allow_only('private.my_hidden_positions', 'authenticated');

create policy "published only" on public.dataset_rows as restrictive for all to authenticated
  using (not position <@ (select private.my_hidden_positions()));

create function private.my_unfinished_copies() returns uuid[]
language plpgsql stable security definer set search_path = '' as $$
begin
  return array(select distinct dataset_id from public.import_chunks where of_copy and workspace_id = any (array(select private.my_workspaces())));
end $$;
call private.allow_only('private.my_unfinished_copies', 'authenticated');

create policy "finished only" on public.datasets as restrictive for all to authenticated
  using (id <> all ((select private.my_unfinished_copies())::uuid[]));

-- A definer routine is not bound by the rows' policy, so it reads this in place of the table.
create view private.published_rows with (security_invoker = true) as
  select * from public.dataset_rows where not position <@ (select private.hidden_positions());

-- The chunk has its positions before the rows are there, because their trigger asks.
create function private.write_chunk(p_chunk public.import_chunks, p_generated boolean[] default '{}') returns void
language plpgsql set search_path = '' as $$
declare
  counter constant regclass := pg_get_serial_sequence('public.dataset_rows', 'position');
  places constant bigint[] := array(select nextval(counter) from generate_series(1, p_chunk.row_count));
begin
  insert into public.import_chunks (workspace_id, dataset_id, import_id, start, row_count, of_copy, positions, keys)
  values (p_chunk.workspace_id, p_chunk.dataset_id, p_chunk.import_id, p_chunk.start, p_chunk.row_count, p_chunk.of_copy,
    (select range_agg(int8range(place, place + 1)) from unnest(places) place),
    array(select distinct jsonb_object_keys(value) from jsonb_array_elements(p_chunk.rows) where jsonb_typeof(value) = 'object'))
  on conflict (workspace_id, dataset_id, import_id, start) do update set rows = null, positions = excluded.positions, keys = excluded.keys;
  insert into public.dataset_rows (workspace_id, dataset_id, position, variable_values, generated) overriding system value
  select p_chunk.workspace_id, p_chunk.dataset_id, place, variable_values, coalesce(generated, false)
  from rows from (unnest(places), jsonb_array_elements(p_chunk.rows), unnest(p_generated)) given(place, variable_values, generated);
end $$;

create function private.drop_chunk(p_chunk public.import_chunks) returns void
language plpgsql set search_path = '' set enable_seqscan = off set jit = off as $$
begin
  delete from public.dataset_rows
  where dataset_id = p_chunk.dataset_id and position >= lower(p_chunk.positions) and position < upper(p_chunk.positions)
    and position <@ p_chunk.positions;
  delete from public.import_chunks
  where (workspace_id, dataset_id, import_id, start) = (p_chunk.workspace_id, p_chunk.dataset_id, p_chunk.import_id, p_chunk.start);
  delete from public.datasets d where p_chunk.of_copy and id = p_chunk.dataset_id
    and not exists (select from public.import_chunks where workspace_id = d.workspace_id and dataset_id = d.id and of_copy);
end $$;

-- The rows that a closed tab or a lost connection left behind. A dataset that is being deleted takes them along.
create function private.expire_chunks() returns void
language sql set search_path = '' as $$
  select private.drop_chunk(old) from unnest(array(
    select c from public.datasets d join public.import_chunks c on c.dataset_id = d.id
    where c.rows is null and c.created_at < now() - interval '1 hour' limit 100 for key share of d skip locked for update of c skip locked)) old
$$;
