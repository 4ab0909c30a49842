-- A task's runs over time, each compared with the one before it. domain/runs/history.ts draws the conclusions.

-- Matching two runs' rows reads them all, so it is done once and kept until either run changes.
create table public.run_comparisons (
  workspace_id uuid not null,
  run_id uuid not null,
  -- Both runs as they were; see comparison_key.
  key text not null,
  sums jsonb not null,
  primary key (workspace_id, run_id),
  foreign key (workspace_id, run_id) references public.runs (workspace_id, id) on delete cascade
);
call private.close_table('public.run_comparisons');

create function private.comparison_key(p_run public.runs, p_previous public.runs) returns text
language sql stable set search_path = '' as $$
  select concat_ws(' ', extract(epoch from p_run.updated_at), p_previous.id, extract(epoch from p_previous.updated_at))
$$;

-- The trial of a rewrite runs a part of the rows, on a prompt that may never be adopted, so it is in no history.
create function private.is_trial(p_workspace uuid, p_run uuid) returns boolean
language sql stable set search_path = '' as $$
  select exists (select from public.improvements where workspace_id = p_workspace and run_id = p_run)
$$;

-- The highest mean, but not one that is of a few rows: because early stopping dropped it, or over a fifth of it failed.
-- An earlier revision that ran beside it says nothing of where the task stands.
create function private.best_config(p_run public.runs) returns public.run_configs
language sql stable set search_path = '' as $$
  select c.* from public.run_configs c
  left join jsonb_to_recordset(p_run.summary -> 'configs') as s(id uuid, mean double precision, scored integer, errors integer, results integer) on s.id = c.id
  where c.workspace_id = p_run.workspace_id and c.run_id = p_run.id
  order by (select earlier_commit from public.run_prompts where id = c.prompt_id) is not null, c.dropped_at_row is not null,
    s.errors * 5 > s.results, s.mean desc nulls last, s.scored desc, c.position limit 1
$$;

-- The latest completed run before this one that was not spoilt by errors, and that used the sandbox if this one did.
create function private.previous_run(p_run public.runs) returns public.runs
language sql stable set search_path = '' as $$
  select * from public.runs where not private.is_trial(p_run.workspace_id, p_run.id) and id = (
    select id from (
      select id, summary from public.runs
      where workspace_id = p_run.workspace_id and task_id = p_run.task_id and status = 'completed' and simulated = p_run.simulated
        and (created_at, number) < (p_run.created_at, p_run.number)
      order by created_at desc, number desc offset 0) earlier
    where not private.is_trial(p_run.workspace_id, id) and summary @? '$.configs[*] ? (@.scored > 0 && @.errors * 5 <= @.results)' limit 1)
$$;

-- A configuration in the shape of a variant's version.
create function private.prompt_of(p_config public.run_configs) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object('provider', p_config.provider, 'model', p_config.model, 'parameters', p_config.parameters,
    'messages', messages, 'tools', tools, 'response_format', response_format, 'response_schema', response_schema)
    || private.with_types(variable_types)
  from public.run_prompts where id = p_config.prompt_id
$$;

-- What a comparison needs to know of one run.
create function private.describe_contender(p_run public.runs) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'id', p_run.id, 'number', p_run.number, 'name', p_run.name, 'rows', p_run.row_count, 'early_stop', p_run.early_stop,
    'configs', jsonb_array_length(p_run.summary -> 'configs'),
    'best', p_run.summary -> 'configs' -> best.position, 'best_rows', coalesce(best.row_limit, p_run.row_count),
    'version', (select version from public.run_prompts where id = best.prompt_id),
    'prompt_key', md5((private.prompt_of(best) - '{provider,model,parameters}'::text[])::text
      || coalesce((select code_version from public.run_prompts where id = best.prompt_id), '')),
    'parameters_key', md5(best.parameters::text),
    'scoring_key', md5(private.scoring_of(p_run.id)::text),
    'outdated', exists (
      select from public.run_evaluators
      where workspace_id = p_run.workspace_id and run_id = p_run.id and retired_at is null and outdated))
  from private.best_config(p_run) best
$$;

-- Reads no row and no result. `sums` is null until compare_with_previous has been called.
create function private.describe_standing(p_run public.runs) returns jsonb
language plpgsql stable set search_path = '' as $$
declare
  previous constant public.runs := private.previous_run(p_run);
begin
  return jsonb_build_object(
    'run', private.describe_contender(p_run), 'created_at', p_run.created_at, 'simulated', p_run.simulated, 'source', p_run.source,
    'summary', public.run_summary(p_run.id),
    'deployed', (
      select jsonb_build_object('config_id', c.id, 'version', d.version)
      from public.tasks t join public.variant_versions d on d.id = t.deployed_version_id
      join public.run_configs c on c.workspace_id = p_run.workspace_id and c.run_id = p_run.id
      where t.id = p_run.task_id and private.prompt_of(c) = d.prompt order by c.position limit 1),
    'previous', case when previous.id is not null then private.describe_contender(previous) end,
    'sums', (
      select sums from public.run_comparisons
      where workspace_id = p_run.workspace_id and run_id = p_run.id and key = private.comparison_key(p_run, previous)));
end $$;

-- Those of these runs that are the caller's and have finished, newest first.
create function public.run_standings(p_runs uuid[]) returns jsonb
language sql stable security definer set search_path = '' set jit = off as $$
  select coalesce(jsonb_agg(private.describe_standing(r) order by r.created_at desc, r.number desc), '[]') from public.runs r
  where r.id = any (p_runs[1:50]) and r.finished and r.workspace_id = any (array(select private.my_workspaces()))
$$;
call private.allow_only('public.run_standings', 'authenticated');

-- {total, items}: the ids of a task's completed runs, newest first.
create function public.task_history(p_task uuid, p_limit integer, p_offset integer) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  workspace uuid;
begin
  select workspace_id into workspace from public.tasks
  where id = p_task and workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
  return (
    with listed as materialized (
      select id, created_at, number from public.runs r
      where workspace_id = workspace and task_id = p_task and status = 'completed' and not private.is_trial(workspace, id))
    select jsonb_build_object('total', (select count(*) from listed), 'items', to_jsonb(array(
      select id from listed order by created_at desc, number desc limit least(p_limit, 1000) offset p_offset))));
end $$;
call private.allow_only('public.task_history', 'authenticated');

-- Stable, so that the sums and their key come from one snapshot. Empty for a run with nothing to be compared with.
create function private.sums_against_previous(p_run uuid) returns setof public.run_comparisons
language plpgsql stable set search_path = '' set enable_nestloop = off set jit = off as $$
declare
  run constant public.runs := private.my_run(p_run);
  previous constant public.runs := private.previous_run(run);
  own constant uuid := (private.best_config(run)).id;
  other constant uuid := (private.best_config(previous)).id;
begin
  if not run.finished or previous.id is null then return; end if;
  return query
  select run.workspace_id, run.id, private.comparison_key(run, previous), jsonb_build_object(
    'a', other, 'b', own, 'matched', count(*), 'n', count(difference), 'sum', coalesce(sum(difference), 0),
    'squares', coalesce(sum(difference * difference), 0),
    'wins', count(*) filter (where difference > 0), 'losses', count(*) filter (where difference < 0))
  from (
    select later.score - earlier.score as difference from private.matched_rows(run.id, previous.id) m
    left join private.row_scores(run.workspace_id, array[own]) later on later.row_id = m.row_id
    left join private.row_scores(run.workspace_id, array[other]) earlier on earlier.row_id = m.other_row_id) paired;
end $$;

-- One run a call, so that no statement is long. Gives what run_standings would, with the sums in it.
create function public.compare_with_previous(p_run uuid) returns jsonb
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
begin
  insert into public.run_comparisons select * from private.sums_against_previous(p_run)
  on conflict (workspace_id, run_id) do update set key = excluded.key, sums = excluded.sums;
  return public.run_standings(array[p_run]);
end $$;
call private.allow_only('public.compare_with_previous', 'authenticated');
