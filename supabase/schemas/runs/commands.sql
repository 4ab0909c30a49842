-- What an editor can do with a run. Each command checks the role itself, since it runs as the owner.

create function private.lock_my_run(p_run uuid, p_statuses text[], p_action text) returns public.runs
language plpgsql set search_path = '' as $$
declare
  run public.runs;
begin
  perform private.lock_ledger();
  select * into run from public.runs
  where id = p_run and workspace_id = any (array(select private.my_workspaces())) and not is_search for no key update;
  if not found then raise sqlstate 'PT404' using message = 'Session not found'; end if;
  perform private.require_role(run.workspace_id, 'editor');
  if run.status <> all (p_statuses) then
    raise sqlstate 'PT409' using message = format('A session that is %s cannot be %s.', replace(run.status, '_', ' '), p_action);
  end if;
  return run;
end $$;

-- For whatever makes a running run cost more. Nobody else may do that to a member's own key or credits.
create function private.require_payer(p_run public.runs) returns void
language plpgsql stable set search_path = '' as $$
begin
  if p_run.status = 'in_progress' and p_run.started_by <> auth.uid() and exists (
    select from unnest(p_run.providers) p(provider), private.connection_for(p_run.started_by, p_run.workspace_id, p.provider) c
    where c.payer in ('own', 'platform')
  ) then
    raise sqlstate 'PT409' using hint = 'paid_by_colleague', message =
      'This session is running on a colleague''s own key or credits. Wait for it, or cancel it and resume it yourself.';
  end if;
end $$;

-- Every command that spends takes a new cost cap, since the old one may be what stands in its way.
create function private.change_cap(p_run uuid, p_max_cost numeric) returns void
language sql set search_path = '' as $$
  select private.require_payer(r) from public.runs r where id = p_run and p_max_cost > max_cost;
  update public.runs set max_cost = p_max_cost where id = p_run and p_max_cost is not null
$$;

-- Two members may each have a server of their own under one name. A run, and what is reused from it, must be of one.
create function private.require_same_servers(p_run public.runs) returns void
language plpgsql stable set search_path = '' as $$
declare
  other constant text := (
    select provider from unnest(p_run.providers) provider
    where (private.own_connection(p_run.created_by, p_run.workspace_id, provider)).base_url
      <> (private.own_connection(auth.uid(), p_run.workspace_id, provider)).base_url limit 1);
begin
  if other is not null then
    raise sqlstate 'PT409' using message = format(
      'Your "%s" is another server than that of the colleague who created this session. Start a new session.', other);
  end if;
end $$;

-- The caller becomes the payer. A run whose first call could not be paid for is refused, and stays as it was.
create function private.set_running(p_run uuid) returns void
language plpgsql set search_path = '' as $$
declare
  run public.runs;
begin
  -- Every batch visits every running run.
  if (select count(*) from public.runs where started_by = auth.uid() and status = 'in_progress' and id <> p_run) >= 20 then
    raise sqlstate 'PT429' using message = 'You have 20 sessions running, which is the limit. Wait for one, or cancel it.';
  end if;
  update public.runs set status = 'in_progress', started_by = auth.uid(),
    pause_code = null, pause_reason = null, finished_at = null, summary = null
  where id = p_run returning * into run;
  perform private.require_same_servers(run);
  run := private.top_up_queue(run, 1);
  perform private.refuse_for(code, reason) from private.run_obstacle(run);
end $$;

-- Goes through every row again, for whatever it lacks.
create function private.run_all_rows(p_run uuid) returns void
language plpgsql set search_path = '' as $$
begin
  update public.runs set by_row = false, queued_rows = 0 where id = p_run;
  perform private.set_running(p_run);
end $$;

create function private.require_samples(p_run uuid) returns void
language plpgsql stable set search_path = '' as $$
begin
  if not exists (select 1 from public.run_rows r, jsonb_each_text(r.variable_values) cell where r.run_id = p_run and cell.value <> '') then
    raise sqlstate 'PT400' using message = 'No samples with variable values found in dataset. Please add samples first.';
  end if;
end $$;

-- Starting or resuming a running run changes nothing, so a client can repeat a request that got no answer.
create function public.start_run(p_run uuid, p_max_cost numeric default null) returns void
language plpgsql security definer set search_path = '' as $$
declare
  run constant public.runs := private.lock_my_run(p_run, '{pending,created,not_started,in_progress}', 'started');
begin
  perform private.require_samples(run.id);
  perform private.change_cap(run.id, p_max_cost);
  if run.status <> 'in_progress' or run.by_row then perform private.run_all_rows(run.id); end if;
end $$;
call private.allow_only('public.start_run', 'authenticated');

create function public.resume_run(p_run uuid, p_max_cost numeric default null) returns void
language plpgsql security definer set search_path = '' as $$
declare
  run constant public.runs := private.lock_my_run(p_run, '{paused,cancelled,in_progress}', 'resumed');
begin
  perform private.require_samples(run.id);
  perform private.change_cap(run.id, p_max_cost);
  if run.status <> 'in_progress' then perform private.set_running(run.id); end if;
end $$;
call private.allow_only('public.resume_run', 'authenticated');

-- Calls in flight are still stored and charged, and the jobs stay, so the run can be resumed.
create function public.cancel_run(p_run uuid) returns void
language plpgsql security definer set search_path = '' as $$
begin
  perform private.lock_my_run(p_run, '{pending,created,not_started,in_progress,paused,cancelled}', 'cancelled');
  update public.runs set status = 'cancelled', pause_code = null, pause_reason = null where id = p_run;
end $$;
call private.allow_only('public.cancel_run', 'authenticated');

-- Generates only the outputs that failed, and judges only the scores that failed. Retired evaluators stay as they were.
-- A paused or cancelled run also goes on with what it had left.
create function public.retry_failed(p_run uuid, p_max_cost numeric default null) returns void
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  run constant public.runs := private.lock_my_run(p_run, '{completed,paused,cancelled}', 'retried');
begin
  if run.errors = 0 then return; end if;
  delete from public.scores where error is not null and evaluator_id = any (array(
    select id from public.run_evaluators where workspace_id = run.workspace_id and run_id = run.id and retired_at is null));
  delete from public.pair_verdicts where error is not null and evaluator_id = any (array(
    select evaluator_id from private.meetings(run.workspace_id, run.id)));
  delete from public.results where error is not null and config_id = any (array(
    select id from public.run_configs where workspace_id = run.workspace_id and run_id = run.id));
  perform private.recount_run(run.id);
  perform private.change_cap(run.id, p_max_cost);
  perform private.run_all_rows(run.id);
end $$;
call private.allow_only('public.retry_failed', 'authenticated');
