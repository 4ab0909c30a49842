-- Exports read a run in pages, so that no statement is long.

-- The samples at the first of these positions, with the results of one configuration or of all: about 4 MB of them,
-- or 20 ms of work, since on PGlite everyone else waits meanwhile.
-- A position that has no sample any more gives null.
create function public.export_run_rows(p_run uuid, p_positions integer[], p_config uuid default null) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  run constant public.runs := private.my_run(p_run);
  items jsonb[] := '{}';
  at integer;
  next_row jsonb;
  bytes bigint := 0;
  began constant timestamptz := clock_timestamp();
begin
  foreach at in array p_positions[1:250] loop
    next_row := private.describe_rows(run, array[at], p_config) -> 0;
    items := array_append(items, next_row);
    bytes := bytes + coalesce(octet_length(next_row::text), 0);
    exit when bytes > 4194304 or clock_timestamp() > began + interval '20 ms';
  end loop;
  return to_jsonb(items);
end $$;
call private.allow_only('public.export_run_rows', 'authenticated');

-- The positions of all the rows that run_results would page through, in its order.
create function public.find_run_rows(
  p_run uuid, p_config uuid default null, p_filter text default 'all', p_search text default '', p_sort text default 'position'
) returns jsonb
language sql stable security definer set search_path = '' as $$
  select to_jsonb(private.find_rows(private.my_run(p_run), p_config, p_filter, p_search, p_sort))
$$;
call private.allow_only('public.find_run_rows', 'authenticated');
