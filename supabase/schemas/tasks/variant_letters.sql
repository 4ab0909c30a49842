-- No two variants of a task have one letter. A clash is settled and not refused, because a program may reorder
-- variants one request at a time, and two tabs may both add "the next" one.

-- As variantTitle in domain/prompts: 0 is "Prompt A", 26 is "Prompt AA".
create function private.variant_title(place integer) returns text
language sql immutable set search_path = '' as $$
  select 'Prompt ' || case when place < 26 then '' when place < 702 then chr(64 + place / 26)
    else chr(64 + (place / 26 - 1) / 26) || chr(65 + (place / 26 - 1) % 26) end || chr(65 + place % 26)
$$;
call private.allow_only('private.variant_title', 'authenticated');

-- The wanted position if the task has it free, else its first free one.
create function private.free_position(p_task uuid, p_wanted integer) returns integer
language plpgsql set search_path = '' as $$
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
end $$;
call private.allow_only('private.free_position', 'authenticated');

-- A new variant whose letter is taken gets the first free one. A name that only says the letter follows it.
create function private.place_variant() returns trigger
language plpgsql set search_path = '' as $$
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
end $$;
create trigger place_new before insert on public.variants for each row execute function private.place_variant();
create trigger place_moved before update on public.variants
  for each row when (new.position <> old.position or new.task_id <> old.task_id) execute function private.place_variant();

-- A variant that is moved to a taken letter changes places with the one that had it.
create function private.swap_variants() returns trigger
language plpgsql set search_path = '' as $$
begin
  update public.variants set position = private.free_position(new.task_id, old.position)
  where workspace_id = new.workspace_id and task_id = new.task_id and position = new.position and id <> new.id
    and exists (select from public.variants moved where moved.id = new.id and moved.position = new.position);
  return null;
end $$;
create trigger swap after update on public.variants
  for each row when (new.position <> old.position or new.task_id <> old.task_id) execute function private.swap_variants();
