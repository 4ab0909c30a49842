-- An invitation's link works only for someone who is signed in with its address.

-- 244 random bits, for a link.
create function private.link_token() returns text
language sql volatile set search_path = '' as $$
  select replace(gen_random_uuid()::text || gen_random_uuid(), '-', '')
$$;

create table public.invitations (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null references public.workspaces on delete cascade,
  email text not null check (email = lower(email) and char_length(email) between 3 and 255),
  role text not null check (role in ('owner', 'editor', 'reviewer')),
  -- Kept as it is, so that an owner can copy the link again.
  token text not null unique default private.link_token(),
  invited_by uuid not null,
  -- An accepted one stays for as long as its member does, so that opening the link again does no harm.
  accepted_by uuid,
  expires_at timestamptz not null default now() + interval '7 days',
  created_at timestamptz not null default now(),
  unique (workspace_id, email),
  foreign key (workspace_id, accepted_by) references public.workspace_members (workspace_id, user_id) on delete cascade
);
create index on public.invitations (workspace_id, accepted_by);
create index on public.invitations (email);
call private.close_table('public.invitations');

create function private.describe_invitation(i public.invitations) returns jsonb
language sql stable set search_path = '' as $$
  select to_jsonb(i) || jsonb_build_object(
    'expired', i.expires_at <= now(), 'accepted', i.accepted_by is not null,
    'workspace_name', (select name from public.workspaces where id = i.workspace_id),
    'invited_by', (select email from public.authors where workspace_id = i.workspace_id and user_id = i.invited_by))
$$;

-- Inviting an address again keeps its link, and gives it the new role and a new week.
create function public.invite_member(p_workspace uuid, p_email text, p_role text) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  caller constant uuid := private.manage_workspace(p_workspace, 'owner');
  address constant text := lower(btrim(p_email));
  invitation public.invitations;
begin
  if exists (select from public.workspaces where id = p_workspace and personal_of is not null) then
    raise sqlstate 'PT409' using message = 'A personal workspace has no other members. Create a workspace for your team.';
  elsif exists (
    select from public.workspace_members m join auth.users u on u.id = m.user_id
    where m.workspace_id = p_workspace and lower(u.email) = address
  ) then
    raise sqlstate 'PT409' using message = format('%s is a member already.', address);
  elsif (select count(*) from public.invitations where workspace_id = p_workspace and accepted_by is null and email <> address) >= 100 then
    raise sqlstate 'PT400' using message = 'This workspace has 100 open invitations, which is the limit. Revoke one first.';
  -- Each such request may send a mail, and the log remembers those whose invitation was revoked since.
  elsif (
    select count(*) from public.activity
    where user_id = caller and created_at > now() - interval '1 day' and path like 'POST /workspaces/%/invitations'
  ) > 200 then
    raise sqlstate 'PT429' using message = 'You have sent 200 invitations in a day, which is the limit.';
  end if;

  insert into public.invitations (workspace_id, email, role, invited_by) values (p_workspace, address, p_role, caller)
  on conflict (workspace_id, email) do update
    set role = excluded.role, invited_by = caller, accepted_by = null, expires_at = excluded.expires_at
  returning * into invitation;
  return private.describe_invitation(invitation);
end $$;
call private.allow_only('public.invite_member', 'authenticated');

-- Those that nobody has accepted, newest first.
create function public.list_invitations(p_workspace uuid) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
begin
  perform private.signed_in_user();
  perform private.require_role(p_workspace, 'owner');
  return (
    select coalesce(jsonb_agg(private.describe_invitation(i) order by created_at desc, id), '[]')
    from public.invitations i where workspace_id = p_workspace and accepted_by is null);
end $$;
call private.allow_only('public.list_invitations', 'authenticated');

create function public.revoke_invitation(p_workspace uuid, p_invitation uuid) returns void
language plpgsql security definer set search_path = '' as $$
begin
  perform private.manage_workspace(p_workspace, 'owner');
  delete from public.invitations where workspace_id = p_workspace and id = p_invitation and accepted_by is null;
  if not found then raise sqlstate 'PT404' using message = 'Invitation not found'; end if;
end $$;
call private.allow_only('public.revoke_invitation', 'authenticated');

create function private.invitation_of(p_token text) returns public.invitations
language plpgsql stable set search_path = '' as $$
declare
  invitation public.invitations;
begin
  select * into invitation from public.invitations where token = p_token;
  if not found then
    raise sqlstate 'PT404' using message = 'This invitation was revoked, or its link is not whole. Ask for a new one.';
  elsif invitation.accepted_by is null and invitation.expires_at <= now() then
    raise sqlstate 'PT410' using message = 'This invitation has expired. Ask for a new one.', hint = 'invitation_expired';
  end if;
  return invitation;
end $$;

-- Reading spends nothing, so a mail scanner that opens the link does no harm.
create function public.read_invitation(p_token text) returns jsonb
language sql stable security definer set search_path = '' as $$
  select private.describe_invitation(private.invitation_of(p_token))
$$;
call private.allow_only('public.read_invitation', 'service_role');

-- Gives the workspace's id.
create function public.accept_invitation(p_token text) returns uuid
language plpgsql security definer set search_path = '' as $$
declare
  caller constant uuid := private.signed_in_user();
  invitation public.invitations;
begin
  perform private.lock_ledger();
  invitation := private.invitation_of(p_token);
  if invitation.accepted_by = caller then return invitation.workspace_id; end if;
  if invitation.accepted_by is not null or not exists (select from auth.users where id = caller and lower(email) = invitation.email) then
    raise sqlstate 'PT403' using hint = 'wrong_address',
      message = format('This invitation is for %s. Sign in with that address to accept it.', invitation.email);
  end if;
  if private.role_in(invitation.workspace_id) is null then
    perform private.add_member(invitation.workspace_id, caller, invitation.role);
  end if;
  update public.invitations set accepted_by = caller where id = invitation.id;
  return invitation.workspace_id;
end $$;
call private.allow_only('public.accept_invitation', 'authenticated');
