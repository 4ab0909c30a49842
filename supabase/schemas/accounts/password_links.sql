-- Whose reset or invitation link this is, or null if it is dead. Unlike Auth's own check, this does not spend it.
-- It could serve to guess a link, so it stops answering after 100 misses in an hour, whoever made them.
create function public.password_link_email(p_token text, p_is_invitation boolean) returns text
language plpgsql security definer set search_path = '' as $$
declare
  settings public.platform_settings;
  address text;
begin
  select * into settings from public.platform_settings for no key update;
  if settings.link_misses >= 100 and settings.link_misses_until > now() then
    raise sqlstate 'PT429' using message = 'Too many unknown links have been tried.',
      detail = ceil(extract(epoch from settings.link_misses_until - now()))::integer;
  end if;
  select email into address from auth.users where p_token <> '' and case
    when p_is_invitation then
      confirmation_token = p_token and confirmation_sent_at > now() - interval '1 hour' and email_confirmed_at is null
    else recovery_token = p_token and recovery_sent_at > now() - interval '1 hour' end;
  if not found then
    update public.platform_settings set
      link_misses = case when link_misses_until > now() then link_misses + 1 else 1 end,
      link_misses_until = case when link_misses_until > now() then link_misses_until else now() + interval '1 hour' end
    where singleton;
  end if;
  return address;
end $$;
call private.allow_only('public.password_link_email', 'service_role');
