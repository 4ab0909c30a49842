-- What the other files use to close a table or a routine, and to open it to those who need it.

-- Helpers live in a schema that the Data API does not expose.
create schema private;
grant usage on schema private to authenticated, service_role;

-- Turns row-level security on and takes away whatever the host grants by default.
create procedure private.close_table(target regclass)
language plpgsql set search_path = '' as $$
begin
  execute format('alter table %s enable row level security', target);
  execute format('revoke all on %s from public, anon, authenticated, service_role', target);
end $$;

-- Closes a content table, then opens it to the members of each row's workspace: select to all of them, and the other
-- listed commands to editors and owners. It logs their writes.
-- "= any (array(...))" is evaluated once and uses the index; "in (select ...)" is some fifty times slower.
create procedure private.open_to_members(target regclass, commands text[])
language plpgsql set search_path = '' as $$
declare
  is_member constant text := '(workspace_id = any (array(select private.my_workspaces())))';
  may_edit constant text :=
    '(workspace_id = any (array(select private.editable_workspaces())) or private.refuse_reviewer(workspace_id))';
  command text;
begin
  call private.close_table(target);
  foreach command in array commands loop
    execute format('grant %s on %s to authenticated', command, target);
    execute format('create policy %I on %s for %s to authenticated %s',
      'members ' || command, target, command,
      case command
        when 'insert' then 'with check ' || may_edit
        when 'update' then 'using ' || is_member || ' with check ' || may_edit
        else 'using ' || is_member
      end);
    if command <> 'select' then call private.log_writes(target, command); end if;
  end loop;
  if commands <> '{select}' then call private.guard_against_reviewers(target); end if;
end $$;

create function private.refuse_reviewers_write() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.require_role(m.workspace_id, 'editor') from public.workspace_members m
  where m.user_id = auth.uid() and m.role = 'reviewer' and exists (select from changed where workspace_id = m.workspace_id);
  return null;
end $$;

-- A policy that hid the row would turn a reviewer's update or delete into a silent nothing; this refuses it aloud.
-- Unlike a policy it also binds definer routines, so one that forgets to check the role still changes nothing here.
create procedure private.guard_against_reviewers(target regclass)
language plpgsql set search_path = '' as $$
declare
  command text;
begin
  foreach command in array '{insert,update,delete}'::text[] loop
    execute format(
      'create trigger %I after %s on %s referencing %s table as changed for each statement
       when (pg_trigger_depth() = 0 and current_setting(''role'') = ''authenticated'') execute function private.refuse_reviewers_write()',
      'guard_' || command, command, target, case command when 'insert' then 'new' else 'old' end);
  end loop;
end $$;

-- Functions are executable by everyone until that is revoked.
create procedure private.allow_only(target regproc, caller text)
language plpgsql set search_path = '' as $$
begin
  execute format('revoke all on function %s from public, anon, authenticated, service_role', target);
  execute format('grant execute on function %s to %I', target, caller);
end $$;

-- Moving a task to another workspace is no edit of its rows.
create function private.touch() returns trigger
language plpgsql set search_path = '' as $$
begin
  if current_setting('assay.moving', true) = 'on' then return new; end if;
  new.created_at := old.created_at;
  new.updated_at := now();
  return new;
end $$;

-- The browser writes tables directly. The api function logs its own requests, and marks its writes with a header.
create function private.log_write() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  method constant text := case tg_op when 'INSERT' then 'POST' when 'UPDATE' then 'PATCH' else tg_op end;
  action constant text := method || ' /rest/v1/' || tg_table_name;
begin
  if nullif(current_setting('request.headers', true), '')::jsonb ? 'x-assay-function' or not exists (select from changed) then
    return null;
  end if;
  -- An editor saves as its user types, so edits to one table count once a minute.
  if tg_op <> 'UPDATE' or not exists (
    select from public.activity where user_id = auth.uid() and created_at > now() - interval '1 minute' and path = action
  ) then
    perform private.log_action(auth.uid(), action);
  end if;
  return null;
end $$;

-- The condition is tested as the statement runs, so it leaves out cascades, other triggers and the worker.
create procedure private.log_writes(target regclass, command text)
language plpgsql set search_path = '' as $$
begin
  execute format(
    'create trigger %I after %s on %s referencing %s table as changed for each statement
     when (current_user = ''authenticated'' and pg_trigger_depth() = 0) execute function private.log_write()',
    'log_' || command, command, target, case command when 'delete' then 'old' else 'new' end);
end $$;
