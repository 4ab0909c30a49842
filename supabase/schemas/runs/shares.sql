-- A share link lets anyone read one run. The api function reads it for them, and picks the fields that they get.
create table public.run_shares (
  workspace_id uuid not null,
  run_id uuid not null,
  token text not null unique default private.link_token(),
  created_by uuid default auth.uid(),
  created_at timestamptz not null default now(),
  primary key (workspace_id, run_id),
  foreign key (workspace_id, run_id) references public.runs (workspace_id, id) on delete cascade
);
call private.close_table('public.run_shares');

-- A link outlasts any JWT, so one whose session has ended may neither make nor read it. A token may.
create function private.sharable_run(p_run uuid) returns public.runs
language plpgsql stable set search_path = '' as $$
begin
  if not private.jwt_is_current() then raise sqlstate 'PT401' using message = 'Session expired. Please login again.'; end if;
  return private.editable_run(p_run);
end $$;

-- The link's token, or null when the run has none. Whoever may see a link can pass it on, so reviewers may not.
create function public.share_token(p_run uuid) returns text
language sql stable security definer set search_path = '' as $$
  select token from private.sharable_run(p_run) r left join public.run_shares s on s.workspace_id = r.workspace_id and s.run_id = r.id
$$;
call private.allow_only('public.share_token', 'authenticated');

-- A run has one link, so asking again gives the same token.
create function public.share_run(p_run uuid) returns text
language sql security definer set search_path = '' as $$
  insert into public.run_shares (workspace_id, run_id) select workspace_id, id from private.sharable_run(p_run) on conflict do nothing;
  select public.share_token(p_run)
$$;
call private.allow_only('public.share_run', 'authenticated');

create function public.unshare_run(p_run uuid) returns void
language plpgsql security definer set search_path = '' as $$
declare
  run constant public.runs := private.editable_run(p_run);
begin
  delete from public.run_shares where workspace_id = run.workspace_id and run_id = run.id;
end $$;
call private.allow_only('public.unshare_run', 'authenticated');

create function private.run_shared_by(p_token text) returns public.runs
language plpgsql stable set search_path = '' as $$
declare
  run public.runs;
begin
  select r.* into run from public.run_shares s join public.runs r on r.id = s.run_id where s.token = p_token;
  if not found then raise sqlstate 'PT404' using message = 'This link was revoked, or is not whole.'; end if;
  return run;
end $$;

-- {run, summary}: the run with its prompts, configurations and evaluators, as a select with those embedded gives it.
create function public.shared_run(p_token text) returns jsonb
language sql stable security definer set search_path = '' as $$
  select jsonb_build_object('summary', public.run_summary(r.id) - 'graded' - 'graded_pairs', 'run', to_jsonb(r) || jsonb_build_object(
    'run_prompts', array(select to_jsonb(p) from public.run_prompts p where workspace_id = r.workspace_id and run_id = r.id),
    'run_configs', array(select to_jsonb(c) from public.run_configs c where workspace_id = r.workspace_id and run_id = r.id),
    'run_evaluators', array(select to_jsonb(e) from public.run_evaluators e where workspace_id = r.workspace_id and run_id = r.id)))
  from private.run_shared_by(p_token) r
$$;
call private.allow_only('public.shared_run', 'service_role');

-- {total, items}, as run_results gives them unfiltered.
create function public.shared_rows(p_token text, p_limit integer, p_offset integer) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  run constant public.runs := private.run_shared_by(p_token);
begin
  return jsonb_build_object('total', run.row_count,
    'items', private.describe_rows(run, array(select generate_series(p_offset, p_offset + least(p_limit, 100) - 1)), null));
end $$;
call private.allow_only('public.shared_rows', 'service_role');
