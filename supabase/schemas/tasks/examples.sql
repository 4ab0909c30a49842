-- Starter examples, which seed.sql fills and any account can copy.
create table public.examples (
  id text primary key,
  position integer not null,
  name text not null,
  description text not null,
  -- Further fields for create_task.
  task jsonb not null,
  -- A list of changes for save_variant.
  variants jsonb not null,
  columns text[] not null,
  -- A list of lists, each in the order of the columns. A cell that is not a string is stored as its JSON.
  samples jsonb not null
);
call private.close_table('public.examples');
grant select on public.examples to authenticated;
create policy "users select" on public.examples for select to authenticated using (true);

create function public.copy_example(p_example text, p_provider text, p_model text) returns uuid
language plpgsql set search_path = '' as $$
declare
  example public.examples;
  copy uuid;
  dataset uuid;
begin
  select * into example from public.examples where id = p_example;
  if not found then raise sqlstate 'PT404' using message = 'Example not found'; end if;

  copy := public.create_task(example.task || jsonb_build_object('name', example.name, 'description', example.description));
  perform public.save_variant(copy, variant || jsonb_build_object('provider', p_provider, 'model', p_model, 'position', n - 1))
  from jsonb_array_elements(example.variants) with ordinality item(variant, n);

  update public.datasets set columns = example.columns, name = example.name || ' samples' where task_id = copy returning id into dataset;
  insert into public.dataset_rows (dataset_id, variable_values)
  select dataset, jsonb_object(example.columns, array(select jsonb_array_elements_text(sample)))
  from jsonb_array_elements(example.samples) with ordinality item(sample, n) order by n;
  return copy;
end $$;
call private.allow_only('public.copy_example', 'authenticated');
