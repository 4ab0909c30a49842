-- Generated from supabase/schemas by `npm run db:migration`.

set check_function_bodies = off;

CREATE OR REPLACE FUNCTION private.free_evaluator_name(p_task uuid, p_name text)
 RETURNS text
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  taken text[];
  free text := btrim(p_name);
  number integer := 1;
begin
  select array_agg(btrim(e.name)) into taken
  from public.tasks t join public.evaluators e on e.workspace_id = t.workspace_id and e.task_id = t.id where t.id = p_task;
  while free = any (taken) loop
    number := number + 1;
    free := format('%s (%s)', left(btrim(p_name), 193), number);
  end loop;
  return free;
end $function$;

CREATE OR REPLACE FUNCTION private.free_position(p_task uuid, p_wanted integer)
 RETURNS integer
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  taken integer[];
  free integer;
begin
  select coalesce(array_agg(v.position), '{}') into taken
  from public.tasks t join public.variants v on v.workspace_id = t.workspace_id and v.task_id = t.id where t.id = p_task;
  if p_wanted is null or p_wanted <> all (taken) then return p_wanted; end if;
  select min(place) into free from generate_series(0, 999) place where place <> all (taken);
  if free is null then raise sqlstate 'PT400' using message = 'A task can have 1,000 prompts.'; end if;
  return free;
end $function$;

CREATE OR REPLACE FUNCTION private.keep_task_dataset()
 RETURNS trigger
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  if pg_trigger_depth() = 1 then
    raise sqlstate 'PT400' using message = 'This dataset holds a task''s own samples, and is deleted with that task.';
  end if;
  return case tg_op when 'DELETE' then old else new end;
end $function$;

CREATE OR REPLACE FUNCTION private.lock_dataset(p_dataset uuid)
 RETURNS public.datasets
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  dataset public.datasets;
begin
  select * into dataset from public.datasets where id = p_dataset for no key update;
  if not found then raise sqlstate 'PT404' using message = 'Dataset not found'; end if;
  return dataset;
end $function$;

CREATE OR REPLACE FUNCTION private.number_evaluator()
 RETURNS trigger
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  perform 1 from public.tasks where id = new.task_id for no key update;
  if exists (
    select from public.evaluators other
    where other.workspace_id = new.workspace_id and other.task_id = new.task_id and other.id <> new.id
      and btrim(other.name) = btrim(new.name)
      and not (tg_op = 'INSERT' and other.created_at = new.created_at and other.position > new.position)
  ) then
    update public.evaluators set name = private.free_evaluator_name(new.task_id, new.name) where id = new.id;
  end if;
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.place_variant()
 RETURNS trigger
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  former constant integer := coalesce(old.position, new.position);
begin
  perform 1 from public.tasks where id = new.task_id for no key update;
  -- An upsert of a stored variant comes by here twice, and the second time is an update.
  if tg_op = 'INSERT' and not exists (select from public.variants where id = new.id) then
    new.position := private.free_position(new.task_id, new.position);
  end if;
  if new.position <> former and new.name = private.variant_title(former) then
    new.name := private.variant_title(new.position);
  end if;
  return new;
end $function$;

CREATE OR REPLACE FUNCTION private.spare_shared_dataset()
 RETURNS trigger
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  own uuid;
begin
  -- The lock waits for a task that is selecting the dataset just now.
  select id into own from public.datasets where workspace_id = old.workspace_id and task_id = old.id for update;
  if exists (select from public.tasks where workspace_id = old.workspace_id and dataset_id = own and id <> old.id) then
    update public.datasets set task_id = null where id = own;
  end if;
  return old;
end $function$;

CREATE OR REPLACE FUNCTION private.swap_variants()
 RETURNS trigger
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  update public.variants set position = private.free_position(new.task_id, old.position)
  where workspace_id = new.workspace_id and task_id = new.task_id and position = new.position and id <> new.id
    and exists (select from public.variants moved where moved.id = new.id and moved.position = new.position);
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.variant_title(place integer)
 RETURNS text
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$
  select 'Prompt ' || case when place < 26 then '' when place < 702 then chr(64 + place / 26)
    else chr(64 + (place / 26 - 1) / 26) || chr(65 + (place / 26 - 1) % 26) end || chr(65 + place % 26)
$function$;

CREATE OR REPLACE FUNCTION public.add_samples(p_dataset uuid, p_columns text[], p_rows jsonb)
 RETURNS jsonb
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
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
end $function$;

REVOKE ALL ON FUNCTION "public"."add_samples"(uuid, text[], jsonb) FROM "anon";

REVOKE ALL ON FUNCTION "public"."add_samples"(uuid, text[], jsonb) FROM "service_role";

CREATE OR REPLACE FUNCTION public.apply_rename(p_plan jsonb)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  changed constant text := 'A prompt, KPI or dataset was changed in the meantime, so nothing was renamed. Try again.';
  new_name constant text := p_plan ->> 'to';
  entry jsonb;
begin
  -- Variants come before their tasks, as in an autosave.
  for entry in select jsonb_array_elements(p_plan -> 'variants') loop
    update public.variants set messages = entry -> 'messages'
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
end $function$;

REVOKE ALL ON FUNCTION "public"."apply_rename"(jsonb) FROM "anon";

REVOKE ALL ON FUNCTION "public"."apply_rename"(jsonb) FROM "service_role";

CREATE OR REPLACE FUNCTION public.delete_column(p_dataset uuid, p_name text)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  dataset constant public.datasets := private.lock_dataset(p_dataset);
begin
  if array_position(dataset.columns, p_name) is null then raise sqlstate 'PT404' using message = 'Column not found'; end if;
  if cardinality(dataset.columns) = 1 and dataset.row_count > 0 then
    raise sqlstate 'PT400' using message = 'A dataset''s only column cannot be deleted. Delete or replace its samples instead.';
  end if;
  update public.dataset_rows set variable_values = variable_values - p_name where dataset_id = p_dataset and variable_values ? p_name;
  update public.datasets set columns = array_remove(columns, p_name) where id = p_dataset;
end $function$;

REVOKE ALL ON FUNCTION "public"."delete_column"(uuid, text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."delete_column"(uuid, text) FROM "service_role";

CREATE OR REPLACE FUNCTION public.duplicate_evaluator(p_evaluator uuid)
 RETURNS uuid
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  copy public.evaluators;
  siblings integer;
begin
  select * into copy from public.evaluators where id = p_evaluator;
  if not found then raise sqlstate 'PT404' using message = 'KPI not found'; end if;
  perform 1 from public.tasks where id = copy.task_id for no key update;
  select count(*), least(max(position) + 1, 999) into siblings, copy.position
  from public.evaluators where workspace_id = copy.workspace_id and task_id = copy.task_id;
  if siblings >= 20 then raise sqlstate 'PT400' using message = 'A task can have 20 KPIs.'; end if;

  copy.id := gen_random_uuid();
  copy.name := private.free_evaluator_name(copy.task_id, left(copy.name, 186) || ' (copy)');
  copy.created_at := now();
  copy.updated_at := now();
  insert into public.evaluators select (copy).*;
  return copy.id;
end $function$;

REVOKE ALL ON FUNCTION "public"."duplicate_evaluator"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."duplicate_evaluator"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.duplicate_task(p_task uuid, p_name text DEFAULT NULL::text)
 RETURNS uuid
 LANGUAGE plpgsql
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  original public.tasks;
  samples public.datasets;
  copy_id constant uuid := gen_random_uuid();
  copied_samples uuid;
begin
  select * into original from public.tasks where id = p_task;
  if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
  select * into samples from public.datasets where workspace_id = original.workspace_id and task_id = p_task;

  insert into public.tasks (id, workspace_id, name, description, category, tags, priority, status, assigned_to, due_date,
    variables, response_format, response_schema)
  select copy_id, workspace_id, coalesce(p_name, left(name, 193) || ' (copy)'), description, category, tags, priority, status,
    assigned_to, due_date, variables, response_format, response_schema
  from public.tasks where id = p_task;
  update public.tasks set dataset_id = original.dataset_id where id = copy_id and original.dataset_id is distinct from samples.id;

  insert into public.variants (workspace_id, task_id, position, name, description, notes, status, provider, model, messages,
    parameters, tools, response_format, response_schema)
  select workspace_id, copy_id, position, name, description, notes, status, provider, model, messages,
    parameters, tools, response_format, response_schema
  from public.variants where workspace_id = original.workspace_id and task_id = p_task;

  insert into public.evaluators (workspace_id, task_id, position, name, goal, instructions, type, options, expected_column,
    provider, model, weight, pass_threshold)
  select workspace_id, copy_id, least(row_number() over (order by position, created_at) - 1, 999), name, goal, instructions, type,
    options, expected_column, provider, model, weight, pass_threshold
  from public.evaluators where workspace_id = original.workspace_id and task_id = p_task;

  update public.datasets set columns = samples.columns, description = samples.description
  where workspace_id = original.workspace_id and task_id = copy_id returning id into copied_samples;
  insert into public.dataset_rows (workspace_id, dataset_id, variable_values, generated)
  select workspace_id, copied_samples, variable_values, generated from public.dataset_rows
  where dataset_id = samples.id order by position;
  return copy_id;
end $function$;

REVOKE ALL ON FUNCTION "public"."duplicate_task"(uuid, text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."duplicate_task"(uuid, text) FROM "service_role";

CREATE OR REPLACE FUNCTION public.save_variant(p_task uuid, p_changes jsonb, p_variant uuid DEFAULT NULL::uuid, p_revision integer DEFAULT NULL::integer)
 RETURNS jsonb
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  asked constant integer := p_changes ->> 'position';
  variant public.variants;
  workspace uuid;
begin
  -- The variant is locked before its task, as an autosave does it.
  select * into variant from public.variants where id = p_variant and task_id = p_task for no key update;
  if not found then
    if p_revision is not null then raise sqlstate 'PT404' using message = 'Variant not found'; end if;
    select workspace_id into workspace from public.tasks where id = p_task for no key update;
    if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
    insert into public.variants (id, workspace_id, task_id, position, name, provider, model)
    select coalesce(p_variant, gen_random_uuid()), workspace, p_task, place, private.variant_title(place),
      p_changes ->> 'provider', p_changes ->> 'model'
    from (
      select coalesce(asked, max(position) + 1, 0) as place
      from public.variants where workspace_id = workspace and task_id = p_task) next
    returning * into variant;
    -- It has its place now, which is another if the one that it asked for was taken.
    p_changes := p_changes - 'position';
    if p_changes ->> 'name' = private.variant_title(asked) then p_changes := p_changes - 'name'; end if;
  elsif variant.revision <> p_revision then
    raise sqlstate 'PT409' using message = 'The prompt was changed elsewhere in the meantime.';
  end if;

  update public.variants v set
    (position, name, description, notes, status, provider, model, messages, parameters, tools, response_format, response_schema) = (
      select position, name, description, notes, status, provider, model, messages, parameters, tools, response_format, response_schema
      from jsonb_populate_record(v, p_changes))
  where v.id = variant.id returning * into variant;
  perform private.snapshot_variant(variant.id);
  return private.describe_variant(variant);
end $function$;

CREATE OR REPLACE FUNCTION public.task_contents(p_task uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select jsonb_build_object(
    'prompts', (select count(*) from public.variants where workspace_id = t.workspace_id and task_id = t.id),
    'kpis', (select count(*) from public.evaluators where workspace_id = t.workspace_id and task_id = t.id),
    'sessions', runs.total,
    'running', runs.running,
    'samples', own.row_count,
    'dataset_name', own.name,
    'dataset_users', array(
      select name from public.tasks where workspace_id = t.workspace_id and dataset_id = own.id and id <> t.id order by name),
    'deployed', t.deployed_version_id is not null,
    'saved_prompts', (
      select count(distinct saved_prompt_id) from public.saved_prompt_versions where workspace_id = t.workspace_id and task_id = t.id))
  from public.tasks t
  join public.datasets own on own.workspace_id = t.workspace_id and own.task_id = t.id
  cross join lateral (
    select count(*) as total, count(*) filter (where status = 'in_progress') as running
    from public.runs where workspace_id = t.workspace_id and task_id = t.id) runs
  where t.id = p_task
$function$;

REVOKE ALL ON FUNCTION "public"."task_contents"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."task_contents"(uuid) FROM "service_role";

CREATE TRIGGER number_new AFTER INSERT ON public.evaluators FOR EACH ROW EXECUTE FUNCTION private.number_evaluator();

CREATE TRIGGER number_renamed AFTER UPDATE ON public.evaluators FOR EACH ROW WHEN (((new.name <> old.name) OR (new.task_id <> old.task_id))) EXECUTE FUNCTION private.number_evaluator();

CREATE TRIGGER spare_shared_dataset BEFORE DELETE ON public.tasks FOR EACH ROW WHEN ((pg_trigger_depth() = 0)) EXECUTE FUNCTION private.spare_shared_dataset();

CREATE TRIGGER place_moved BEFORE UPDATE ON public.variants FOR EACH ROW WHEN (((new."position" <> old."position") OR (new.task_id <> old.task_id))) EXECUTE FUNCTION private.place_variant();

CREATE TRIGGER place_new BEFORE INSERT ON public.variants FOR EACH ROW EXECUTE FUNCTION private.place_variant();

CREATE TRIGGER swap AFTER UPDATE ON public.variants FOR EACH ROW WHEN (((new."position" <> old."position") OR (new.task_id <> old.task_id))) EXECUTE FUNCTION private.swap_variants();

REVOKE ALL ON FUNCTION "private"."free_evaluator_name"(uuid, text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."free_evaluator_name"(uuid, text) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."free_position"(uuid, integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."free_position"(uuid, integer) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."lock_dataset"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."lock_dataset"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."number_evaluator"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."place_variant"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."spare_shared_dataset"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."swap_variants"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."variant_title"(integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."variant_title"(integer) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."add_samples"(uuid, text[], jsonb) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."add_samples"(uuid, text[], jsonb) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."apply_rename"(jsonb) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."apply_rename"(jsonb) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."delete_column"(uuid, text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."delete_column"(uuid, text) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."duplicate_evaluator"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."duplicate_evaluator"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."duplicate_task"(uuid, text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."duplicate_task"(uuid, text) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."task_contents"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."task_contents"(uuid) TO "authenticated";

reset check_function_bodies;
