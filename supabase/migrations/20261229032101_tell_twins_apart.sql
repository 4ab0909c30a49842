-- Variants that shared a letter, and evaluators that shared a name. The one that is listed first keeps it.
do $$
declare
  twin uuid;
begin
  update public.variants set name = private.variant_title(position) where position >= 26 and name = 'Prompt ' || (position + 1);

  for twin in
    select id from (
      select id, position, created_at, row_number() over (partition by task_id, position order by created_at, id) as n,
        count(*) over (partition by task_id) as siblings
      from public.variants) numbered
    where n > 1 and siblings <= 1000 order by position, created_at
  loop
    update public.variants set position = private.free_position(task_id, position) where id = twin;
  end loop;

  for twin in
    select id from (
      select id, row_number() over (partition by task_id, btrim(name) order by position, created_at, id) as n
      from public.evaluators) numbered
    where n > 1 order by n
  loop
    update public.evaluators set name = private.free_evaluator_name(task_id, name) where id = twin;
  end loop;
end $$;
