-- Early stopping. The rule is domain/stats/stopping-rule.ts: worker_batch shows the worker the rows that have been
-- finished since the last look, and record_look stores what it found.

-- Tells whether a run is still scored as it was when its configurations were dropped.
-- An evaluator that has repeated every score of the one that it replaces counts as that one.
create function private.scoring_key(p_workspace uuid, p_run uuid) returns text
language sql stable set search_path = '' as $$
  select md5(coalesce(string_agg(concat_ws(' ', id, weight, threshold), ' ' order by id), '')) from (
    select weight, case when private.is_assertion(e) then pass_threshold end as threshold, case when replaces is null or exists (
      select result_id, score from public.scores where evaluator_id = e.replaces
      except
      select result_id, score from public.scores where evaluator_id = e.id) then id else replaces end as id
    from public.run_evaluators e where workspace_id = p_workspace and run_id = p_run and retired_at is null) scoring
$$;
call private.allow_only('private.scoring_key', 'authenticated');

-- Rows are let in only a little ahead of the rule, since whatever has begun by the time of a drop is paid for:
-- a quarter of the rows so far, but enough for 64 generations and never more than 1,000.
-- The rule is done when one configuration is left or every row has been seen.
create function private.open_next_rows(p_run public.runs, p_looked integer, p_evidence jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  running integer;
  last_limit integer;
  per_row numeric;
begin
  select count(*) filter (where row_limit is null), max(row_limit) into running, last_limit
  from public.run_configs where workspace_id = p_run.workspace_id and run_id = p_run.id;
  if running < 2 or p_looked >= p_run.row_count then
    update public.runs set looked_rows = null, evidence = null, open_rows = case running when 0 then last_limit end
    where id = p_run.id;
    return;
  end if;
  per_row := running * p_run.repeats;
  update public.runs set looked_rows = p_looked, evidence = p_evidence,
    open_rows = least(row_count, p_looked + ceil(greatest(64 / per_row, least(p_looked / 4, 1000 / per_row))))
  where id = p_run.id;
end $$;

create function private.begin_early_stopping(p_run public.runs) returns void
language plpgsql set search_path = '' as $$
begin
  update public.runs set scoring_key = private.scoring_key(workspace_id, id) where id = p_run.id;
  perform private.open_next_rows(p_run, 0, null);
end $$;

-- A row is shown only once it and every row before it are finished, so quick rows cannot crowd out slow ones.
-- Each score comes as the least and the most that it could be, had no call failed. Null when there is nothing new.
create function private.next_look(p_run public.runs) returns jsonb
language plpgsql stable set search_path = '' as $$
declare
  finished constant integer := least(p_run.queued_rows, (
    select min(row_position) from public.jobs where workspace_id = p_run.workspace_id and run_id = p_run.id));
begin
  if finished <= p_run.looked_rows then return null; end if;
  return (
    with configs as materialized (
      select id, position, row_limit is null as running
      from public.run_configs where workspace_id = p_run.workspace_id and run_id = p_run.id)
    select jsonb_build_object(
      'run_id', p_run.id, 'from', p_run.looked_rows, 'evidence', p_run.evidence,
      'goal', case when p_run.margin is not null then jsonb_build_object('baseline', p_run.baseline_position, 'margin', p_run.margin) end,
      'running', (select jsonb_agg(running order by position) from configs),
      'rows', jsonb_agg((
        select jsonb_agg((
          select jsonb_build_array(coalesce(avg(coalesce(score, 0)), 0), coalesce(avg(coalesce(score, 1)), 1))
          from public.results where row_id = r.id and workspace_id = r.workspace_id and config_id = c.id) order by c.position)
        from configs c) order by r.position))
    from public.run_rows r
    where r.run_id = p_run.id and r.workspace_id = p_run.workspace_id and r.position >= p_run.looked_rows and r.position < finished);
end $$;

-- Stops the dropped configurations, and the last one left. Each still finishes the rows that it has begun, so that
-- it has exactly the rows before its limit and no paid output goes without its scores.
create function private.drop_configs(p_run public.runs, p_looked integer, p_drops jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  configs constant uuid[] := array(
    select id from public.run_configs where workspace_id = p_run.workspace_id and run_id = p_run.id order by position);
  is_decided boolean;
begin
  update public.run_configs c set dropped_at_row = d.at_row, beaten_by = configs[d.beaten_by + 1]
  from jsonb_to_recordset(p_drops) as d(config integer, beaten_by integer, at_row integer) where c.id = configs[d.config + 1];
  select count(*) = 1 into is_decided from public.run_configs where id = any (configs) and dropped_at_row is null;

  update public.run_configs c set row_limit = greatest(p_looked, (
    select max(row_position) + 1 from public.jobs
    where workspace_id = c.workspace_id and run_id = c.run_id and config_id = c.id and (leased or progress is not null)
  ), (
    select max(r.position) + 1 from public.results o join public.run_rows r on r.id = o.row_id where o.config_id = c.id))
  where c.id = any (configs) and c.row_limit is null and (c.dropped_at_row is not null or is_decided);

  delete from public.jobs j using public.run_configs c
  where j.workspace_id = p_run.workspace_id and j.run_id = p_run.id and c.id = j.config_id and j.row_position >= c.row_limit;
  perform private.recount_run(p_run.id);
end $$;

-- Of several workers that were shown the same rows, only the first is heard.
create function public.record_look(p_run uuid, p_from integer, p_until integer, p_evidence jsonb, p_drops jsonb) returns void
language plpgsql security definer set search_path = '' as $$
declare
  run public.runs;
begin
  perform private.lock_ledger();
  select * into run from public.runs where id = p_run and looked_rows = p_from for no key update;
  if not found then return; end if;
  if jsonb_array_length(p_drops) > 0 then perform private.drop_configs(run, p_until, p_drops); end if;
  perform private.open_next_rows(run, p_until, p_evidence);
end $$;
call private.allow_only('public.record_look', 'service_role');

-- For the summary.
create function private.stopping_record(p_run public.runs) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'rows', p_run.row_count, 'repeats', p_run.repeats, 'margin', p_run.margin,
    'rescored', p_run.scoring_key <> private.scoring_key(p_run.workspace_id, p_run.id),
    'stopped', (
      select coalesce(jsonb_agg(jsonb_build_object(
        'id', id, 'rows_run', row_limit, 'dropped_at_row', dropped_at_row, 'beaten_by', beaten_by) order by dropped_at_row, position), '[]')
      from public.run_configs where workspace_id = p_run.workspace_id and run_id = p_run.id and row_limit is not null))
$$;
call private.allow_only('private.stopping_record', 'authenticated');
