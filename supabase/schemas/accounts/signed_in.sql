create function private.signed_in_user() returns uuid
language plpgsql stable set search_path = '' as $$
begin
  if auth.jwt() ? 'token_id' then
    raise sqlstate 'PT403' using message = 'A token cannot do this. Sign in to do it.';
  end if;
  return auth.uid();
end $$;
