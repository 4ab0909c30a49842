-- A JWT stays valid for an hour, whatever becomes of its session. So what is sensitive asks Auth's own tables.

-- A JWT that names no session was signed with the project's key, not by Auth, and lasts as long as its user.
create function private.session_is_live() returns boolean
language sql stable set search_path = '' as $$
  select exists (select from auth.users where id = auth.uid()) and (
    auth.jwt() ->> 'session_id' is null or exists (
      select from auth.sessions
      where id = (auth.jwt() ->> 'session_id')::uuid and user_id = auth.uid() and (not_after is null or not_after > now())))
$$;

-- The test is not a "when" of the trigger, which would keep Auth's own migrations from altering the column.
create function private.note_password_change() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if old.encrypted_password is distinct from new.encrypted_password then
    update public.accounts set password_changed_at = now() where user_id = new.id;
  end if;
  return null;
end $$;
create trigger note_password_change after update on auth.users for each row execute function private.note_password_change();

-- Auth spares the session that changed the password, but a copy of its earlier JWT may be in other hands.
-- A JWT's time is in whole seconds, so within the second of the change its session's times decide.
create function private.jwt_is_current() returns boolean
language sql stable set search_path = '' as $$
  select private.session_is_live() and not exists (
    select from public.accounts a, to_timestamp((auth.jwt() ->> 'iat')::double precision) issued
    where a.user_id = auth.uid() and issued <= a.password_changed_at and not (
      issued > a.password_changed_at - interval '1 second' and exists (
        select from auth.sessions s
        where s.id = (auth.jwt() ->> 'session_id')::uuid and greatest(s.created_at, s.refreshed_at) > a.password_changed_at)))
$$;

-- The guard of whatever manages tokens, keys or members. Gives the caller's id, or refuses.
create function private.signed_in_user() returns uuid
language plpgsql stable set search_path = '' as $$
begin
  if not private.jwt_is_current() then
    raise sqlstate 'PT401' using message = 'Session expired. Please login again.';
  elsif auth.jwt() ? 'token_id' then
    raise sqlstate 'PT403' using message = 'A token cannot do this. Sign in to do it.';
  end if;
  return auth.uid();
end $$;

-- The same guard, for a function that goes on to use the secret key.
create function public.require_sign_in() returns uuid
language sql stable security definer set search_path = '' as $$
  select private.signed_in_user()
$$;
call private.allow_only('public.require_sign_in', 'authenticated');

-- The signed-in user, whose request is recorded if it has a path. Null for a JWT that has outlived its session,
-- and for one that stands in for a token, which must not pass for a sign-in.
create function public.current_account(p_path text default null) returns uuid
language plpgsql security definer set search_path = '' as $$
declare
  account constant uuid := (select auth.uid() where private.session_is_live() and auth.jwt() -> 'token_id' is null);
begin
  if p_path is not null then perform private.log_action(account, p_path); end if;
  return account;
end $$;
call private.allow_only('public.current_account', 'authenticated');
