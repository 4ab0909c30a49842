-- The few changes that a member can make to a run, its samples and its results.

-- The ledger's lock keeps the worker from claiming anything until the change is committed.
create function private.lock_idle_run(p_run uuid) returns public.runs
language plpgsql set search_path = '' as $$
declare
  run constant public.runs := private.lock_my_run(
    p_run, '{pending,created,not_started,paused,cancelled,completed}', 'changed');
begin
  if run.early_stop then
    raise sqlstate 'PT409' using message = 'A session that stops early keeps the samples and results that it decided by.';
  end if;
  if exists (select 1 from public.leases where run_id = run.id) then
    raise sqlstate 'PT409' using message = 'Calls of this session are still in flight. Try again when they have ended.';
  end if;
  return run;
end $$;

-- After something was taken out. A completed run that now lacks a result waits to be started again.
create function private.settle_run(p_run uuid) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.recount_run(p_run);
  update public.runs set status = case when finished_calls < total_calls then 'pending' else 'completed' end
  where id = p_run and (status = 'completed' or status = 'pending' and finished_calls > 0)
    and not exists (select 1 from public.jobs j where j.workspace_id = runs.workspace_id and j.run_id = p_run);
  update public.runs set summary = private.summarize_run(workspace_id, id), finished_at = coalesce(finished_at, now())
  where id = p_run and status = 'completed';
end $$;

-- An absent argument changes nothing. The server owns the status, but for archiving.
create function public.update_run(
  p_run uuid, p_name text default null, p_description text default null, p_archived boolean default null
) returns void
language plpgsql security definer set search_path = '' as $$
begin
  perform private.editable_run(p_run);
  if p_archived then
    perform private.lock_my_run(p_run, '{pending,created,not_started,paused,cancelled,completed,archived}', 'archived');
    -- A finishing time is kept only where there is a completed run to come back to.
    update public.runs set status = 'archived', pause_code = null, pause_reason = null,
      finished_at = case status when 'completed' then finished_at end
    where id = p_run and status <> 'archived';
  elsif not p_archived then
    update public.runs set status = case when finished_at is null then 'pending' else 'completed' end
    where id = p_run and status = 'archived';
  end if;
  update public.runs set name = coalesce(p_name, name), description = coalesce(p_description, description) where id = p_run;
end $$;
call private.allow_only('public.update_run', 'authenticated');

-- A plain delete, with the time that a large run's results need.
create function public.delete_run(p_run uuid) returns void
language plpgsql set search_path = '' set statement_timeout = '60s' as $$
begin
  delete from public.runs where id = p_run;
  if not found then raise sqlstate 'PT404' using message = 'Session not found'; end if;
end $$;
call private.allow_only('public.delete_run', 'authenticated');

-- In one transaction, so a sample that cannot be paid for is not added.
create function public.add_and_evaluate_row(p_run uuid, p_values jsonb, p_id uuid default null) returns uuid
language plpgsql set search_path = '' as $$
declare
  added constant uuid := public.add_run_row(p_run, p_values, p_id);
begin
  perform public.evaluate_row(added);
  return added;
end $$;
call private.allow_only('public.add_and_evaluate_row', 'authenticated');

create function public.update_run_row(p_row uuid, p_values jsonb) returns void
language plpgsql security definer set search_path = '' as $$
declare
  sample public.run_rows := private.my_run_row(p_row);
begin
  perform private.require_role(sample.workspace_id, 'editor');
  if sample.variable_values = p_values then return; end if;
  perform private.lock_idle_run(sample.run_id);
  sample := private.my_run_row(p_row);
  if exists (select 1 from public.results where row_id = sample.id) then
    raise sqlstate 'PT409' using message = 'This sample has results for its present values. Add a new sample, or delete the results first.';
  end if;
  update public.run_rows set variable_values = p_values, source_row_id = null, updated_at = now() where id = sample.id;
  -- Its waiting jobs were sized and keyed for the old values, so they are made again.
  delete from public.jobs where workspace_id = sample.workspace_id and run_id = sample.run_id and row_id = sample.id;
  update public.runs set queued_rows = least(queued_rows, sample.position),
    columns = columns || array(select key from jsonb_object_keys(p_values) key where key <> all (columns))
  where id = sample.run_id;
end $$;
call private.allow_only('public.update_run_row', 'authenticated');

create function public.delete_run_row(p_row uuid) returns void
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  run constant public.runs := private.lock_idle_run((private.my_run_row(p_row)).run_id);
  gap integer;
begin
  delete from public.run_rows where id = p_row returning position into gap;
  if not found then raise sqlstate 'PT404' using message = 'Sample not found'; end if;
  delete from public.jobs where workspace_id = run.workspace_id and run_id = run.id and row_id = p_row;
  -- By way of negative numbers, because positions are checked for uniqueness one row at a time.
  update public.run_rows set position = -position where run_id = run.id and position > gap;
  update public.run_rows set position = -position - 1 where run_id = run.id and position < 0;
  update public.jobs set row_position = row_position - 1
  where workspace_id = run.workspace_id and run_id = run.id and row_position > gap;
  update public.runs set row_count = row_count - 1, queued_rows = queued_rows - (gap < queued_rows)::integer where id = run.id;
  perform private.settle_run(run.id);
end $$;
call private.allow_only('public.delete_run_row', 'authenticated');

-- Reviewers may comment too. With p_seen, the text that the caller was shown, a colleague's newer one is not overwritten.
create function public.comment_result(p_result uuid, p_comments text, p_seen text default null) returns void
language plpgsql security definer set search_path = '' as $$
declare
  mine constant uuid[] := array(select private.my_workspaces());
  stored record;
begin
  select workspace_id, comments, commented_by into stored from public.results
  where id = p_result and workspace_id = any (mine) for no key update;
  if not found then
    select workspace_id, comments, commented_by into stored from public.imported_results
    where id = p_result and workspace_id = any (mine) for no key update;
  end if;
  if not found then raise sqlstate 'PT404' using message = 'Result not found'; end if;
  if stored.comments = p_comments then return; end if;
  if stored.comments <> p_seen then
    raise sqlstate 'PT409' using hint = 'edit_conflict', message = format(
      'The comment was changed %s in the meantime.', private.changed_by(stored.workspace_id, stored.commented_by));
  end if;

  update public.results set comments = p_comments, commented_by = auth.uid(), updated_at = now()
  where id = p_result and workspace_id = stored.workspace_id;
  update public.imported_results set comments = p_comments where id = p_result and workspace_id = stored.workspace_id;
end $$;
call private.allow_only('public.comment_result', 'authenticated');

create function public.delete_result(p_result uuid) returns void
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  mine constant uuid[] := array(select private.my_workspaces());
  result public.results;
begin
  perform private.require_role(workspace_id, 'editor') from public.imported_results where id = p_result and workspace_id = any (mine);
  delete from public.imported_results where id = p_result and workspace_id = any (mine);
  if found then return; end if;
  select * into result from public.results where id = p_result and workspace_id = any (mine);
  if not found then raise sqlstate 'PT404' using message = 'Result not found'; end if;

  perform private.lock_idle_run(result.run_id);
  delete from public.jobs where workspace_id = result.workspace_id and run_id = result.run_id and result.id in (result_id, rival_id);
  delete from public.results where id = result.id;
  update public.runs set queued_rows = least(queued_rows, (select position from public.run_rows where id = result.row_id))
  where id = result.run_id;
  perform private.settle_run(result.run_id);
end $$;
call private.allow_only('public.delete_result', 'authenticated');
