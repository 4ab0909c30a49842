-- A run is complete once nothing is left of it. Its summary is stored then.

create function private.has_nothing_left(p_run public.runs) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  return p_run.status = 'in_progress' and not p_run.by_row and p_run.looked_rows is null
    and p_run.queued_rows >= least(p_run.row_count, p_run.open_rows)
    and not exists (select from public.jobs where run_id = p_run.id and workspace_id = p_run.workspace_id);
end $$;

-- Summing a large run takes seconds, so the worker asks for it apart from its batches, and the ledger is locked only afterwards.
-- A run that has changed meanwhile is left for the next time.
create function public.complete_run(p_run uuid) returns void
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  -- A command that runs the user's own code changes these as it waits.
  heartbeat constant text[] := '{runner_until,updated_at}';
  run public.runs;
  sums jsonb;
begin
  if not pg_try_advisory_xact_lock(hashtext('assay.completion'), hashtext(p_run::text)) then return; end if;
  select * into run from public.runs r where id = p_run and private.has_nothing_left(r);
  if not found then return; end if;
  sums := private.summarize_run(run.workspace_id, run.id);
  perform private.lock_ledger();
  update public.runs r set status = 'completed', finished_at = clock_timestamp(), summary = sums
  where id = p_run and to_jsonb(r) - heartbeat = to_jsonb(run) - heartbeat and private.has_nothing_left(r);
end $$;
call private.allow_only('public.complete_run', 'service_role');
