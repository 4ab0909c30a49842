-- Reading and copying datasets of any size.
-- The readers check membership once and then follow the (dataset_id, position) index. Sorting is switched off
-- for them, because right after an import the planner still takes the table for small and would sort all of it.
create function private.my_dataset(p_dataset uuid) returns public.datasets
language plpgsql stable set search_path = '' as $$
declare
  dataset public.datasets;
begin
  select * into dataset from public.datasets
  where id = p_dataset and workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Dataset not found'; end if;
  return dataset;
end $$;

create function private.editable_dataset(p_dataset uuid) returns public.datasets
language plpgsql stable set search_path = '' as $$
declare
  dataset constant public.datasets := private.my_dataset(p_dataset);
begin
  perform private.require_role(dataset.workspace_id, 'editor');
  return dataset;
end $$;

-- Answers {total, items}. Each item has its number in the dataset, which a search does not change.
create function public.dataset_page(p_dataset uuid, p_limit integer, p_offset integer, p_search text default '')
returns jsonb language plpgsql stable security definer set search_path = '' set enable_sort = off set jit = off as $$
declare
  total integer := (private.my_dataset(p_dataset)).row_count;
  page_size constant integer := least(p_limit, 1000);
  needle constant text := lower(p_search);
  positions bigint[];
  numbers bigint[];
begin
  if needle <> '' then
    select count(*), array_agg(position), array_agg(number) into total, positions, numbers
    from (select position, variable_values, row_number() over (order by position) as number
      from private.published_rows where dataset_id = p_dataset) numbered
    where exists (select from jsonb_each_text(variable_values) cell where strpos(lower(cell.value), needle) > 0);
    positions := positions[p_offset + 1:p_offset + page_size];
    numbers := numbers[p_offset + 1:p_offset + page_size];
  elsif p_offset <= total / 2 then
    positions := array(select position from private.published_rows where dataset_id = p_dataset
      order by position offset p_offset limit page_size);
  else
    -- From the end, so that the last page, where new samples are, costs as little as the first.
    positions := array(select position from (
      select position from private.published_rows where dataset_id = p_dataset order by position desc
      offset greatest(total - p_offset - page_size, 0) limit greatest(least(page_size, total - p_offset), 0)) page
      order by position);
  end if;

  return jsonb_build_object('total', total, 'items', to_jsonb(array(
    select (select to_jsonb(r) - '{workspace_id,position}'::text[] from public.dataset_rows r
        where r.dataset_id = p_dataset and r.position = page.position order by r.position limit 1)
      || jsonb_build_object('number', coalesce(numbers[page.place], p_offset + page.place))
    from unnest(positions) with ordinality page (position, place))));
end $$;
call private.allow_only('public.dataset_page', 'authenticated');

-- Answers {rows, last} for an export: the values after a position, up to 5,000 rows or about 4 MB.
create function public.dataset_rows_after(p_dataset uuid, p_after bigint) returns jsonb
language plpgsql stable security definer set search_path = '' set enable_sort = off set jit = off as $$
declare
  sample record;
  page jsonb[] := '{}';
  bytes bigint := 0;
  last_position bigint := p_after;
begin
  perform private.my_dataset(p_dataset);
  for sample in select position, variable_values from private.published_rows
    where dataset_id = p_dataset and position > p_after order by position limit 5000
  loop
    page := page || sample.variable_values;
    last_position := sample.position;
    bytes := bytes + octet_length(sample.variable_values::text);
    exit when bytes > 4194304;
  end loop;
  return jsonb_build_object('rows', to_jsonb(page), 'last', last_position);
end $$;
call private.allow_only('public.dataset_rows_after', 'authenticated');

create function private.empty_copy(p_original public.datasets) returns uuid
language sql set search_path = '' as $$
  insert into public.datasets (workspace_id, name, description, columns)
  values (p_original.workspace_id, left(p_original.name, 293) || ' (copy)', p_original.description, p_original.columns)
  returning id
$$;

-- In one statement. A large dataset is better copied in steps, by stage_copy.
create function public.duplicate_dataset(p_dataset uuid) returns uuid
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  copy_id constant uuid := private.empty_copy(private.editable_dataset(p_dataset));
begin
  insert into public.dataset_rows (workspace_id, dataset_id, variable_values, generated)
  select workspace_id, copy_id, variable_values, generated from private.published_rows
  where dataset_id = p_dataset order by position;
  return copy_id;
end $$;
call private.allow_only('public.duplicate_dataset', 'authenticated');
