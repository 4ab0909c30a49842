-- A run is complete once nothing is left of it. Its summary is stored then.

create function private.has_nothing_left(p_run public.runs) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  return p_run.status = 'in_progress' and not p_run.by_row and p_run.looked_rows is null
    and p_run.queued_rows >= least(p_run.row_count, p_run.open_rows)
    and not exists (select from public.jobs where run_id = p_run.id and workspace_id = p_run.workspace_id);
end $$;

-- A command that runs the user's own code changes the two that are left out as it waits.
create function private.run_version(p_run public.runs) returns text
language sql stable set search_path = '' as $$
  select md5((to_jsonb(p_run) - '{runner_until,updated_at}'::text[])::text)
$$;

-- One worker sums a run. It holds that as a slot of its own kind, which it takes anew after each assign_slots.
create function private.claim_summaries(p_worker uuid, p_runs uuid[], p_expires timestamptz) returns uuid[]
language plpgsql set search_path = '' as $$
declare
  free constant uuid[] := array(
    select run from unnest(p_runs) run where not exists (select from public.connection_slots where connection = 'summary:' || run));
begin
  insert into public.connection_slots (worker_id, connection, slots, expires_at)
  select p_worker, 'summary:' || run, 1, p_expires from unnest(free) run;
  return free;
end $$;

-- Summing a large run takes seconds, so the worker asks for it in parts, apart from its batches: each configuration,
-- and then the pairs, by ranges of rows. It is null for a run that has work left.
create function public.summary_part(p_run uuid, p_part integer) returns jsonb
language plpgsql stable security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  part_rows constant integer := 1500;
  run public.runs;
  configs integer[];
  first integer;
begin
  select * into run from public.runs r where id = p_run and private.has_nothing_left(r);
  if not found then return null; end if;
  configs := array(select position from public.run_configs where workspace_id = run.workspace_id and run_id = run.id order by position);
  first := (p_part - cardinality(configs)) * part_rows;
  return jsonb_build_object('version', private.run_version(run), 'is_last', first >= 0 and first + part_rows >= run.row_count) || case
    when first < 0 then jsonb_build_object('configs', private.config_sums(run.workspace_id, run.id, configs[p_part + 1]))
    else jsonb_build_object('pairs', private.pair_sums(run.workspace_id, run.id, first, first + part_rows)) end;
end $$;
call private.allow_only('public.summary_part', 'service_role');

-- p_sums has the parts that summary_part gave at p_version. The ledger is locked only after the summing, and a run that has
-- changed meanwhile is left for the next time.
create function public.complete_run(p_run uuid, p_sums jsonb default null, p_version text default null) returns void
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  run public.runs;
  sums jsonb;
begin
  if not pg_try_advisory_xact_lock(hashtext('assay.completion'), hashtext(p_run::text)) then return; end if;
  select * into run from public.runs r where id = p_run and private.has_nothing_left(r);
  if not found then return; end if;
  sums := case when p_sums is null then private.summarize_run(run.workspace_id, run.id)
    else p_sums || jsonb_build_object('meetings', private.meeting_counts(run.workspace_id, run.id)) end;
  perform private.lock_ledger();
  update public.runs r set status = 'completed', finished_at = clock_timestamp(), summary = sums
  where id = p_run and private.run_version(r) = coalesce(p_version, private.run_version(run)) and private.has_nothing_left(r);
end $$;
call private.allow_only('public.complete_run', 'service_role');
