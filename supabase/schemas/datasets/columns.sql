-- Adding, renaming and deleting columns. All run as their caller, under row-level security.

create function private.lock_dataset(p_dataset uuid) returns public.datasets
language plpgsql set search_path = '' as $$
declare
  dataset public.datasets;
begin
  select * into dataset from public.datasets where id = p_dataset for no key update;
  if not found then raise sqlstate 'PT404' using message = 'Dataset not found'; end if;
  return dataset;
end $$;
call private.allow_only('private.lock_dataset', 'authenticated');

-- jsonb forgets the order of a row's keys, so p_columns gives the order of those that are new to the dataset.
-- Each of p_rows is {variable_values, id?, generated?}. Answers the stored rows.
create function public.add_samples(p_dataset uuid, p_columns text[], p_rows jsonb) returns jsonb
language plpgsql set search_path = '' as $$
declare
  dataset constant public.datasets := private.lock_dataset(p_dataset);
  stored jsonb;
begin
  update public.datasets set columns = columns || array(
    select name from unnest(p_columns) with ordinality item(name, n) where name <> all (columns) order by n)
  where id = p_dataset and not p_columns <@ columns;

  with added as (
    insert into public.dataset_rows (id, workspace_id, dataset_id, variable_values, generated)
    select coalesce((sample ->> 'id')::uuid, gen_random_uuid()), dataset.workspace_id, p_dataset,
      sample -> 'variable_values', coalesce((sample ->> 'generated')::boolean, false)
    from jsonb_array_elements(p_rows) with ordinality item(sample, n) order by n
    returning *)
  select coalesce(jsonb_agg(to_jsonb(added) - '{workspace_id,position}'::text[] order by position), '[]') into stored from added;
  return stored;
end $$;
call private.allow_only('public.add_samples', 'authenticated');

create function public.delete_column(p_dataset uuid, p_name text) returns void
language plpgsql set search_path = '' set statement_timeout = '60s' as $$
declare
  dataset constant public.datasets := private.lock_dataset(p_dataset);
begin
  if array_position(dataset.columns, p_name) is null then raise sqlstate 'PT404' using message = 'Column not found'; end if;
  if cardinality(dataset.columns) = 1 and dataset.row_count > 0 then
    raise sqlstate 'PT400' using message = 'A dataset''s only column cannot be deleted. Delete or replace its samples instead.';
  end if;
  update public.dataset_rows set variable_values = variable_values - p_name where dataset_id = p_dataset and variable_values ? p_name;
  update public.datasets set columns = array_remove(columns, p_name) where id = p_dataset;
end $$;
call private.allow_only('public.delete_column', 'authenticated');

-- Stores a rename that domain/renaming has planned, since only it can read templates. Each entry of the plan holds
-- what it was planned on, so that an edit made meanwhile is never overwritten: the whole rename is refused instead.
create function public.apply_rename(p_plan jsonb) returns void
language plpgsql set search_path = '' set statement_timeout = '60s' as $$
declare
  changed constant text := 'A prompt, KPI or dataset was changed in the meantime, so nothing was renamed. Try again.';
  new_name constant text := p_plan ->> 'to';
  entry jsonb;
begin
  -- Variants come before their tasks, as in an autosave.
  for entry in select jsonb_array_elements(p_plan -> 'variants') loop
    update public.variants set messages = entry -> 'messages', tools = coalesce(entry -> 'tools', tools)
    where id = (entry ->> 'id')::uuid and revision = (entry ->> 'revision')::integer;
    if not found then raise sqlstate 'PT409' using message = changed; end if;
  end loop;

  for entry in select jsonb_array_elements(p_plan -> 'evaluators') loop
    update public.evaluators set goal = entry ->> 'goal', instructions = entry ->> 'instructions',
      options = options || (entry -> 'options'), expected_column = entry ->> 'expected_column'
    where id = (entry ->> 'id')::uuid and updated_at = (entry ->> 'updated_at')::timestamptz;
    if not found then raise sqlstate 'PT409' using message = changed; end if;
  end loop;

  -- In place, so that a default value keeps its every digit.
  for entry in select jsonb_array_elements(p_plan -> 'variables') loop
    update public.tasks set variables = jsonb_set(variables, array[entry ->> 'index', 'name'], to_jsonb(new_name))
    where id = (entry ->> 'task_id')::uuid and variables #>> array[entry ->> 'index', 'name'] = entry ->> 'from';
    if not found then raise sqlstate 'PT409' using message = changed; end if;
  end loop;

  for entry in select jsonb_array_elements(p_plan -> 'datasets') loop
    update public.datasets set columns = array_replace(columns, entry ->> 'from', new_name)
    where id = (entry ->> 'id')::uuid and entry ->> 'from' = any (columns) and new_name <> all (columns);
    if not found then raise sqlstate 'PT409' using message = changed; end if;
    update public.dataset_rows
    set variable_values = variable_values - (entry ->> 'from') || jsonb_build_object(new_name, variable_values -> (entry ->> 'from'))
    where dataset_id = (entry ->> 'id')::uuid and variable_values ? (entry ->> 'from');
  end loop;
end $$;
call private.allow_only('public.apply_rename', 'authenticated');
