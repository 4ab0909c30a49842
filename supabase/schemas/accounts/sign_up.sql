create function public.is_invite_only() returns boolean
language sql stable security definer set search_path = '' as $$
  select invite_only from public.platform_settings
$$;
call private.allow_only('public.is_invite_only', 'service_role');

create function private.require_invitation() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if public.is_invite_only() and exists (select 1 from auth.users where id = new.id and invited_at is null)
    and not exists (select from public.invitations where email = lower(new.email) and accepted_by is null and expires_at > now())
  then
    raise exception 'Sign-up is by invitation only.';
  end if;
  return null;
end $$;
-- Deferred to the commit, because Supabase Auth inserts an invited user first and sets invited_at afterwards.
create constraint trigger require_invitation after insert on auth.users
deferrable initially deferred for each row execute function private.require_invitation();

-- An address counts as signed up once it is confirmed.
create function private.unannounced_users() returns setof uuid
language sql stable set search_path = '' as $$
  select a.user_id from public.accounts a join auth.users u on u.id = a.user_id
  where not a.announced and u.email_confirmed_at is not null
$$;

-- Gives each new address to one caller, once.
create function public.take_sign_ups() returns text[]
language sql security definer set search_path = '' as $$
  with taken as (
    update public.accounts set announced = true
    where not announced and user_id in (select private.unannounced_users() limit 20)
    returning user_id
  )
  select array(select u.email::text from taken join auth.users u on u.id = taken.user_id)
$$;
call private.allow_only('public.take_sign_ups', 'service_role');
