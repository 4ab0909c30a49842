-- What users do, through the API or in the browser, for the admin's charts and recent actions.
create table public.activity (
  id bigint generated always as identity primary key,
  user_id uuid not null references auth.users on delete cascade,
  -- A method and a path, such as "POST /evaluation-sessions". Never a query string or a body.
  path text not null,
  created_at timestamptz not null default now()
);
create index on public.activity (user_id, created_at);
create index on public.activity (created_at);

-- A JWT outlives its user, so a deleted user is passed over.
create function private.log_action(p_user uuid, p_path text) returns void
language sql set search_path = '' as $$
  insert into public.activity (user_id, path)
  select user_id, left(p_path, 300) from public.accounts where user_id = p_user
$$;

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

call private.close_table('public.activity');

revoke all on all routines in schema private from public;
