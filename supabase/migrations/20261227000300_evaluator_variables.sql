-- A rubric, or the text of a check, may hold variables that are filled from the row.

-- The columns that it is filled from, apart from its expected column.
alter table public.run_evaluators
  add column variables text[] not null default '{}' check (private.are_column_names(variables));

-- Makes these the run's evaluators. One that would score exactly as before keeps its scores; the others retire.
-- Variables join the key only when there are some, so that the keys of stored evaluators still match.
create or replace function private.set_run_evaluators(p_run public.runs, p_evaluators jsonb) returns void
language plpgsql set search_path = '' as $$
begin
  update public.run_evaluators set retired_at = now()
  where workspace_id = p_run.workspace_id and run_id = p_run.id and retired_at is null;

  insert into public.run_evaluators (workspace_id, run_id, position, name, goal, instructions, type, options, expected_column,
    variables, provider, model, parameters, weight, pass_threshold, call_key)
  select p_run.workspace_id, p_run.id, n - 1, name, goal, instructions, type, coalesce(options, '{}'), expected_column,
    coalesce(variables, '{}'), provider, model, parameters, weight, pass_threshold, key || row_number() over (partition by key order by n)
  from (
    select item.n, e.*, private.call_key(e.provider,
      jsonb_build_array(e.name, e.goal, e.instructions, e.type, e.options, e.expected_column, e.model, e.parameters)
        || to_jsonb(coalesce(e.variables, '{}'))) as key
    from jsonb_array_elements(p_evaluators) with ordinality item(value, n),
      jsonb_populate_record(null::public.run_evaluators, item.value) e) given
  on conflict (workspace_id, run_id, call_key) do update
    set retired_at = null, position = excluded.position, weight = excluded.weight, pass_threshold = excluded.pass_threshold;
end $$;
