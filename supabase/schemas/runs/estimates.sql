-- What an estimate needs from the database: the sizes of the rows, and the ledger's own prices.

-- Bytes by column, of a run's rows or else a dataset's.
create function public.column_sizes(p_dataset uuid default null, p_run uuid default null) returns jsonb
language sql stable set search_path = '' as $$
  select coalesce(jsonb_agg(to_jsonb(sizes)), '[]') from (
    select cell.key as name, sum(octet_length(cell.value)) as total, max(octet_length(cell.value)) as largest
    from (
      select variable_values from public.run_rows where run_id = p_run
      union all
      select variable_values from public.dataset_rows where dataset_id = p_dataset and p_run is null
    ) r, jsonb_each_text(r.variable_values) cell group by cell.key) sizes
$$;
call private.allow_only('public.column_sizes', 'authenticated');

-- Each item is a number of alike calls with their mean tokens, expected and at most. Null when a price is unknown.
-- If the largest input reaches a model's long-context price, the worst case prices every call as that one.
create function public.price_calls(p_calls jsonb, p_workspace uuid default null) returns jsonb
language sql stable security definer set search_path = '' as $$
  select jsonb_build_object(
    'cost_expected', case when count(expected) = count(*) then trim_scale(coalesce(sum(expected), 0)) end,
    'cost_max', case when count(worst) = count(*) then trim_scale(sum(worst)) end)
  from (
    select c.calls * private.call_cost(price, c.input, 0, 0, c.output) as expected,
      c.max_calls * private.worst_case_cost(c.provider, c.model,
        case when c.largest_input > price.long_context_above then c.largest_input else c.max_input end,
        c.max_output, route.connection) as worst
    from jsonb_to_recordset(p_calls) as c(provider text, model text, calls bigint, input bigint, output bigint,
        max_calls bigint, max_input bigint, max_output bigint, largest_input bigint),
      private.connection_for(auth.uid(), (select private.priced_workspace(p_workspace)), c.provider) route,
      private.price_of(c.provider, c.model, now(), route.connection) price) priced
$$;
call private.allow_only('public.price_calls', 'authenticated');

-- These columns of the first rows, up to about 4 MB.
create function public.first_cells(p_columns text[], p_limit integer, p_dataset uuid default null, p_run uuid default null) returns jsonb
language plpgsql stable security definer set search_path = '' set enable_sort = off set jit = off as $$
declare
  workspace constant uuid := case when p_run is null then (private.my_dataset(p_dataset)).workspace_id else (private.my_run(p_run)).workspace_id end;
  whole jsonb;
  cells jsonb;
  page jsonb[] := '{}';
  bytes bigint := 0;
begin
  for whole in
    (select variable_values from public.run_rows where run_id = p_run and workspace_id = workspace order by position limit least(p_limit, 2000))
    union all
    (select variable_values from private.published_rows where dataset_id = p_dataset and p_run is null order by position limit least(p_limit, 2000))
  loop
    select coalesce(jsonb_object_agg(key, value), '{}') into cells from jsonb_each(whole) where normalize(key) = any (p_columns);
    page := page || cells;
    bytes := bytes + octet_length(cells::text);
    exit when bytes > 4194304;
  end loop;
  return to_jsonb(page);
end $$;
call private.allow_only('public.first_cells', 'authenticated');
