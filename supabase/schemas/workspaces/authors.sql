-- The names behind created_by and its like. A row outlives its member and their account, so no foreign key leads to either.
create table public.authors (
  workspace_id uuid not null references public.workspaces on delete cascade,
  user_id uuid not null,
  email text not null,
  -- The address, when the account has no name.
  name text not null,
  primary key (workspace_id, user_id)
);
call private.open_to_members('public.authors', '{select}');

-- Copies a user's address and name to each workspace that they are in now.
create function private.record_author(p_user uuid) returns void
language sql set search_path = '' as $$
  insert into public.authors as known (workspace_id, user_id, email, name)
  select m.workspace_id, u.id, coalesce(u.email, ''),
    coalesce(nullif(left(btrim(u.raw_user_meta_data ->> 'name'), 200), ''), u.email, '')
  from auth.users u join public.workspace_members m on m.user_id = u.id where u.id = p_user
  on conflict (workspace_id, user_id) do update set email = excluded.email, name = excluded.name
    where (known.email, known.name) <> (excluded.email, excluded.name)
$$;

create function private.record_new_member() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.record_author(new.user_id);
  return null;
end $$;
create trigger record_author after insert on public.workspace_members for each row execute function private.record_new_member();

create function private.record_changed_user() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.record_author(new.id);
  return null;
end $$;
-- It names no column, which would stand in the way of Auth's own migrations.
create trigger record_author after update on auth.users for each row execute function private.record_changed_user();

-- For a message about an edit: "by Ada", or "elsewhere" when it was the caller's own.
create function private.changed_by(p_workspace uuid, p_author uuid) returns text
language sql stable set search_path = '' as $$
  select coalesce(
    (select 'by ' || name from public.authors where workspace_id = p_workspace and user_id = p_author and user_id <> auth.uid()),
    'elsewhere')
$$;
call private.allow_only('private.changed_by', 'authenticated');
