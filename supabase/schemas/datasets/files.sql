-- Images and PDFs. A file never changes, and a workspace holds it once. A cell names it as assay-file:HASH/NAME.
create table public.files (
  workspace_id uuid not null references public.workspaces on delete cascade,
  hash text not null check (hash ~ '^[0-9a-f]{64}$'),
  type text not null,
  bytes integer not null,
  width bigint not null,
  height bigint not null,
  pages integer not null,
  text_bytes integer not null,
  -- Base64, which is how the Data API and providers both take it.
  data text not null,
  created_at timestamptz not null default now(),
  -- When the sweep last looked for its uses, and since when it has found none.
  checked_at timestamptz not null default now(),
  unused_since timestamptz,
  primary key (workspace_id, hash)
);
create index on public.files (checked_at);
call private.open_to_members('public.files', '{select}');

create function private.file_hashes(p_values jsonb) returns text[]
language sql immutable set search_path = '' as $$
  select array(select distinct found[1] from regexp_matches(p_values::text, 'assay-file:([0-9a-f]{64})', 'g') found)
$$;
call private.allow_only('private.file_hashes', 'authenticated');

-- These tell where a file is used, with no trigger to keep them true. A row of plain text is in none of them.
create index dataset_rows_files on public.dataset_rows using gin (private.file_hashes(variable_values))
  where variable_values::text like '%assay-file:%';
create index run_rows_files on public.run_rows using gin (private.file_hashes(variable_values))
  where variable_values::text like '%assay-file:%';
create index prompt_calls_files on public.prompt_calls using gin (private.file_hashes(variable_values))
  where variable_values::text like '%assay-file:%';

create function private.add_file(p_workspace uuid, p_file jsonb) returns void
language sql set search_path = '' as $$
  insert into public.files (workspace_id, hash, type, bytes, width, height, pages, text_bytes, data)
  select p_workspace, hash, type, bytes, width, height, pages, text_bytes, data from jsonb_populate_record(null::public.files, p_file)
  on conflict (workspace_id, hash) do update set unused_since = null
$$;

create function public.store_file(p_user uuid, p_workspace uuid, p_file jsonb) returns void
language sql security definer set search_path = '' as $$
  select private.require_role(p_workspace, 'editor', p_user);
  select private.add_file(p_workspace, p_file)
$$;
call private.allow_only('public.store_file', 'service_role');

-- Without their bytes. The secret key may ask about any workspace.
create function public.describe_files(p_workspace uuid, p_hashes text[]) returns jsonb
language sql stable security definer set search_path = '' as $$
  select coalesce(jsonb_agg(to_jsonb(facts)), '[]') from (
    select hash, type, bytes, width, height, pages, text_bytes from public.files
    where workspace_id = p_workspace and hash = any (p_hashes)
      and (current_setting('role') = 'service_role' or p_workspace = any (array(select private.my_workspaces())))) facts
$$;
call private.allow_only('public.describe_files', 'authenticated');
grant execute on function public.describe_files to service_role;

create function public.read_file(p_workspace uuid, p_hash text) returns jsonb
language sql stable security definer set search_path = '' as $$
  select to_jsonb(data) from public.files where workspace_id = p_workspace and hash = p_hash
$$;
call private.allow_only('public.read_file', 'service_role');

-- A file goes once nothing has used it for a day. That leaves time to use an upload, and to undo a removal.
create function private.sweep_files() returns void
language plpgsql set search_path = '' set enable_seqscan = off set jit = off as $$
declare
  file record;
  used boolean;
begin
  -- The workspace is compared as text, so that the planner goes by the hash and not through all of a workspace's rows.
  for file in select workspace_id, hash, unused_since from public.files order by checked_at limit 2000 for update skip locked loop
    used := exists (
      select from public.dataset_rows where variable_values::text like '%assay-file:%'
        and private.file_hashes(variable_values) @> array[file.hash] and workspace_id::text = file.workspace_id::text
      union all
      select from public.run_rows where variable_values::text like '%assay-file:%'
        and private.file_hashes(variable_values) @> array[file.hash] and workspace_id::text = file.workspace_id::text
      union all
      select from public.prompt_calls where variable_values::text like '%assay-file:%'
        and private.file_hashes(variable_values) @> array[file.hash] and workspace_id::text = file.workspace_id::text
      union all
      select from public.tasks where workspace_id = file.workspace_id and strpos(variables::text, file.hash) > 0);
    if not used and file.unused_since < now() - interval '1 day' then
      delete from public.files where (workspace_id, hash) = (file.workspace_id, file.hash);
    else
      update public.files set checked_at = clock_timestamp(), unused_since = case when not used then coalesce(unused_since, now()) end
      where (workspace_id, hash) = (file.workspace_id, file.hash);
    end if;
  end loop;
end $$;

-- For each column, its distinct cells that look like the name of an image or a PDF.
create function public.named_files(p_dataset uuid) returns jsonb
language sql stable set search_path = '' as $$
  select coalesce(jsonb_agg(to_jsonb(named)), '[]') from (
    select cell.key as name, array_agg(distinct cell.value) as cells
    from public.dataset_rows r, jsonb_each_text(r.variable_values) cell
    where r.dataset_id = p_dataset and char_length(cell.value) <= 1000 and cell.value ~* '\.(png|jpe?g|webp|gif|pdf)\s*$'
    group by cell.key) named
$$;
call private.allow_only('public.named_files', 'authenticated');

-- p_refs maps a cell's text to the reference that takes its place. Gives how many rows changed.
create function public.attach_files(p_dataset uuid, p_column text, p_refs jsonb) returns integer
language plpgsql set search_path = '' set statement_timeout = '60s' as $$
declare
  changed integer;
begin
  perform private.lock_dataset(p_dataset);
  update public.dataset_rows set variable_values = variable_values || jsonb_build_object(p_column, p_refs ->> (variable_values ->> p_column))
  where dataset_id = p_dataset and p_refs ? (variable_values ->> p_column);
  get diagnostics changed = row_count;
  return changed;
end $$;
call private.allow_only('public.attach_files', 'authenticated');
