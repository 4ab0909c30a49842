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
call private.close_table('public.activity');

-- A JWT outlives its user, so a deleted user is passed over.
create function private.log_action(p_user uuid, p_path text, p_times integer default 1) returns void
language plpgsql set search_path = '' as $$
begin
  insert into public.activity (user_id, path)
  select user_id, left(p_path, 300) from public.accounts, generate_series(1, p_times) where user_id = p_user;
end $$;
