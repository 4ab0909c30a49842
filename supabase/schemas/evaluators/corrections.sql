-- What corrected scores and a judge's rewrite take from people's grades.

-- The grades that are a random sample. The app's queue says so itself. One from the API counts while no output before it
-- in the queue lacks a grade, since a script may have picked it by hand.
create function private.sampled_grades(p_judge public.run_evaluators) returns table (result_id uuid, passed boolean)
language sql stable set search_path = '' as $$
  with given as materialized (
    select * from public.grades where run_id = p_judge.run_id and kpi = p_judge.kpi and blind_passed is not null
  ), queue as materialized (
    select * from private.grading_order(p_judge.id) where exists (select from given where not drawn)
  ), gap as (
    select min(place) as place from queue
    where id not in (select result_id from given)
      and place > coalesce((select max(place) from queue where id in (select result_id from given where drawn)), 0))
  select g.result_id, g.blind_passed from given g
  where private.is_unseen(g.taught_at, p_judge)
    and (g.drawn or g.result_id in (select id from queue where place < coalesce((select place from gap), 2e9)))
$$;
call private.allow_only('private.sampled_grades', 'authenticated');

-- For each judge, the graded rows. A row has, by configuration, the judge's mean, the share that people passed, and how many outputs they graded.
create function private.graded_rows(p_run public.runs) returns jsonb
language sql stable set search_path = '' set jit = off as $$
  select coalesce(jsonb_agg(jsonb_build_object('evaluator_id', e.id, 'rows', (
    with graded as materialized (
      select result_id, avg(passed::integer) as passed from private.sampled_grades(e) group by result_id
    ), cells as (
      select o.row_id, o.config_id, jsonb_build_object('judge', avg(s.score), 'people', avg(g.passed), 'grades', count(g.passed)) as cell
      from public.results o
      join public.scores s on s.workspace_id = o.workspace_id and s.result_id = o.id and s.evaluator_id = e.id
      left join graded g on g.result_id = o.id
      where o.row_id = any (array(select row_id from public.results where id = any (array(select result_id from graded))))
        and s.score is not null and not s.skipped
      group by o.row_id, o.config_id)
    select coalesce(jsonb_agg(cells), '[]') from (select jsonb_object_agg(config_id, cell) as cells from cells group by row_id) by_row
  )) order by e.position), '[]')
  from public.run_evaluators e
  where e.workspace_id = p_run.workspace_id and e.run_id = p_run.id and e.type = 'judge' and e.retired_at is null
$$;
call private.allow_only('private.graded_rows', 'authenticated');

-- A row is always on the same side, so that no rewrite is tested on grades that an earlier one saw.
create function private.is_for_teaching(p_row uuid) returns boolean
language sql immutable set search_path = '' as $$ select md5(p_row::text) < '8' $$;
call private.allow_only('private.is_for_teaching', 'authenticated');

-- Graded outputs to rewrite a rubric from, the disagreements first, and others to test it on.
create function public.grades_for_rubric(p_run_evaluator uuid) returns jsonb
language sql stable set search_path = '' as $$
  with graded as materialized (
    select g.*, private.is_for_teaching(o.row_id) as teaches, md5(o.id::text) as lot, o.config_id
    from public.run_evaluators e, private.graded_scores(e) g join public.results o on o.id = g.result_id where e.id = p_run_evaluator
  ), chosen as (
    (select * from graded where teaches order by user_passed = judge_passed, lot limit 20)
    union all
    (select * from graded where not teaches order by lot limit 40))
  select coalesce(jsonb_agg(private.blind_output(result_id) || (to_jsonb(chosen) - 'lot' - 'result_id')), '[]') from chosen
$$;
call private.allow_only('public.grades_for_rubric', 'authenticated');

-- The whole side is marked, and not only the grades that were shown, so that the rest stays a random sample.
create function public.mark_grades_taught(p_run_evaluator uuid) returns void
language sql security definer set search_path = '' as $$
  update public.grades g set taught_at = now()
  from public.run_evaluators e, private.editable_run(e.run_id) run, public.results o
  where e.id = p_run_evaluator and e.workspace_id = any (array(select private.my_workspaces()))
    and g.run_id = run.id and g.kpi = e.kpi and g.taught_at is null and o.id = g.result_id and private.is_for_teaching(o.row_id)
$$;
call private.allow_only('public.mark_grades_taught', 'authenticated');
