-- Which workspaces a request reaches, and in what role. Policies and definer routines all ask here.

create function private.request_header(p_name text) returns text
language sql stable set search_path = '' as $$
  select nullif(nullif(current_setting('request.headers', true), '')::jsonb ->> p_name, '')
$$;

-- Null for someone outside. The JWT that stands in for a token, or for a wizard, names the one workspace that it reaches.
create function private.role_in(p_workspace uuid, p_user uuid default auth.uid()) returns text
language plpgsql stable security definer set search_path = '' as $$
begin
  return (
    select role from public.workspace_members
    where workspace_id = p_workspace and user_id = p_user
      and p_workspace = coalesce((auth.jwt() ->> 'workspace_id')::uuid, p_workspace));
end $$;

-- Where lists look and creates land: the header's workspace, else the token's, else the personal one.
create function private.current_workspace() returns uuid
language plpgsql stable security definer set search_path = '' as $$
declare
  named constant text := coalesce(private.request_header('x-assay-workspace'), auth.jwt() ->> 'workspace_id');
begin
  if named is null then return (select id from public.workspaces where personal_of = auth.uid()); end if;
  if named ~* '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$' then
    if private.role_in(named::uuid) is not null then return named::uuid; end if;
  end if;
  raise sqlstate 'PT404' using message = 'Workspace not found', hint = 'workspace_not_found';
end $$;
call private.allow_only('private.current_workspace', 'authenticated');

-- What the caller may read. A policy cannot tell a list from a look-up by id, so a client's own request for a table
-- sees only the current workspace: a program that knows nothing of teams never lists, changes or deletes a team's rows.
create function private.my_workspaces() returns setof uuid
language plpgsql stable security definer set search_path = '' as $$
declare
  reach constant uuid := auth.jwt() ->> 'workspace_id';
begin
  if current_setting('request.headers', true) <> '' and private.request_header('x-assay-function') is null
    and coalesce(current_setting('request.path', true), '') !~ '(^|/)rpc/'
  then
    return next private.current_workspace();
  else
    return query select workspace_id from public.workspace_members
      where user_id = auth.uid() and workspace_id = coalesce(reach, workspace_id);
  end if;
end $$;
call private.allow_only('private.my_workspaces', 'authenticated');

-- For a routine that lists either what belongs to a named object, or everything.
create function private.listed_workspaces(p_names_an_object boolean) returns uuid[]
language sql stable set search_path = '' as $$
  select case when p_names_an_object then array(select private.my_workspaces()) else array[private.current_workspace()] end
$$;

create function private.editable_workspaces() returns setof uuid
language plpgsql stable security definer set search_path = '' as $$
begin
  return query select workspace_id from public.workspace_members
    where user_id = auth.uid() and role <> 'reviewer' and workspace_id = any (array(select private.my_workspaces()));
end $$;
call private.allow_only('private.editable_workspaces', 'authenticated');

create function private.require_role(p_workspace uuid, p_role text, p_user uuid default auth.uid()) returns void
language plpgsql stable set search_path = '' as $$
declare
  held constant text := private.role_in(p_workspace, p_user);
begin
  if held is null then
    raise sqlstate 'PT404' using message = 'Workspace not found', hint = 'workspace_not_found';
  elsif p_role = 'owner' and held <> 'owner' then
    raise sqlstate 'PT403' using message = 'Only an owner of this workspace can do this.', hint = 'role_too_low';
  elsif p_role = 'editor' and held = 'reviewer' then
    raise sqlstate 'PT403' using hint = 'role_too_low',
      message = 'You are a reviewer in this workspace: you can read, grade and comment. Ask an owner to make you an editor.';
  end if;
end $$;

-- Ends a policy's check. It is never true: it only tells a reviewer why.
create function private.refuse_reviewer(p_workspace uuid) returns boolean
language plpgsql stable security definer set search_path = '' as $$
begin
  if private.role_in(p_workspace) = 'reviewer' then perform private.require_role(p_workspace, 'editor'); end if;
  return false;
end $$;
call private.allow_only('private.refuse_reviewer', 'authenticated');

-- The workspace of an object, or with no id the current one, and the caller's role there. Null when they cannot see it.
create function public.locate(p_id uuid default null) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  wanted constant uuid := coalesce(p_id, private.current_workspace());
begin
  return (
    select jsonb_build_object('workspace_id', w.id, 'task_id', o.task_id, 'role', held, 'personal', w.personal_of is not null)
    from (
      select id as workspace_id, null::uuid as task_id from public.workspaces where id = wanted
      union all select workspace_id, id from public.tasks where id = wanted
      union all select workspace_id, task_id from public.variants where id = wanted
      union all select workspace_id, task_id from public.datasets where id = wanted
      union all select workspace_id, task_id from public.runs where id = wanted
      union all select r.workspace_id, r.task_id from public.run_configs c join public.runs r on r.id = c.run_id where c.id = wanted
      union all select workspace_id, task_id from public.optimizations where id = wanted
      union all select workspace_id, null from public.experiments where id = wanted
      union all select workspace_id, null from public.saved_prompts where id = wanted
      union all select workspace_id, task_id from public.wizards where id = wanted) o
    join public.workspaces w on w.id = o.workspace_id, private.role_in(w.id) held
    where held is not null limit 1);
end $$;
call private.allow_only('public.locate', 'authenticated');
