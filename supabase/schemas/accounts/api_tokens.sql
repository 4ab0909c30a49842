-- API tokens. Only a hash is looked up; the one platform token of each user is also kept encrypted, to be shown again.
create table public.api_tokens (
  id uuid primary key default gen_random_uuid(),
  user_id uuid not null references auth.users on delete cascade,
  name text not null check (char_length(name) between 1 and 100),
  scope text not null default 'full' check (scope in ('full', 'run')),
  token_hash text not null unique,
  masked_token text not null,
  encrypted_token text,
  last_used_at timestamptz,
  -- The rate limit's minute, and the requests counted in it.
  window_ends_at timestamptz not null default now(),
  window_requests integer not null default 0,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  -- The one workspace that it reaches, in the role that its user has there now. It ends when they leave.
  workspace_id uuid not null default private.inherited(),
  foreign key (workspace_id, user_id) references public.workspace_members (workspace_id, user_id) on delete cascade
);
call private.inherit_workspace('public.api_tokens', 'user');
create index on public.api_tokens (workspace_id, user_id);
create index on public.api_tokens (user_id);
create unique index one_platform_token on public.api_tokens (user_id) where encrypted_token is not null;
create trigger touch before update of name, scope, token_hash on public.api_tokens
  for each row execute function private.touch();
create trigger limit_rows after insert on public.api_tokens
  for each row when (new.encrypted_token is null) execute function private.limit_rows_of_user(100, 'tokens');
call private.close_table('public.api_tokens');
grant select, insert, update, delete on public.api_tokens to service_role;

-- Gives the user's platform token, encrypted. The offered one is stored when there is none, or in its place.
create function public.keep_platform_token(p_user uuid, p_hash text, p_masked text, p_encrypted text, p_replace boolean)
returns text
language plpgsql set search_path = '' as $$
begin
  insert into public.api_tokens (user_id, name, token_hash, masked_token, encrypted_token)
  values (p_user, 'Platform token', p_hash, p_masked, p_encrypted)
  on conflict (user_id) where encrypted_token is not null do update
    set token_hash = p_hash, masked_token = p_masked, encrypted_token = p_encrypted, last_used_at = null
    where p_replace;
  return (select encrypted_token from public.api_tokens where user_id = p_user and encrypted_token is not null);
end $$;
call private.allow_only('public.keep_platform_token', 'service_role');

-- Admits requests that need p_scope: checks the token, counts them against its rate, and records them.
-- A refusal for the rate has the seconds to wait as its detail.
create function private.use_token(p_hash text, p_rate integer, p_scope text, p_path text, p_count integer default 1) returns public.api_tokens
language plpgsql set search_path = '' as $$
declare
  token public.api_tokens;
begin
  update public.api_tokens set
    last_used_at = now(),
    window_requests = case when window_ends_at > now() then window_requests + p_count else p_count end,
    window_ends_at = case when window_ends_at > now() then window_ends_at else now() + interval '1 minute' end
  where token_hash = p_hash returning * into token;
  if not found then
    raise sqlstate 'PT401' using message = 'The token is not valid.';
  elsif token.scope not in ('full', p_scope) then
    raise sqlstate 'PT403' using message = 'This token can only run saved prompts.';
  elsif token.window_requests > p_rate then
    raise sqlstate 'PT429' using message = format('This token is over its limit of %s requests a minute.', p_rate),
      detail = least(60, ceil(extract(epoch from token.window_ends_at - now())))::integer;
  end if;
  perform private.log_action(token.user_id, p_path, p_count);
  return token;
end $$;

create function public.identify_token(p_hash text, p_rate integer, p_path text, p_scope text default 'full') returns jsonb
language sql security definer set search_path = '' as $$
  select jsonb_build_object('token_id', id, 'user_id', user_id, 'workspace_id', workspace_id)
  from private.use_token(p_hash, p_rate, p_scope, p_path)
$$;
call private.allow_only('public.identify_token', 'service_role');
