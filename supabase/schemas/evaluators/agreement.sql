-- The judge check: how often a judge agrees with people, and they with each other.

-- Every grade of an output that this judge has scored. A score that is an error is neither a pass nor a fail.
create function private.judged_grades(p_judge public.run_evaluators)
returns table (result_id uuid, graded_by uuid, user_passed boolean, judge_passed boolean, score double precision, reason text,
  graded_at timestamptz)
language sql stable set search_path = '' as $$
  select g.result_id, g.graded_by, g.passed, s.score >= p_judge.pass_threshold, s.score, s.reason, g.created_at
  from public.grades g
  join public.scores s on s.workspace_id = g.workspace_id and s.result_id = g.result_id and s.evaluator_id = p_judge.id
  where g.run_id = p_judge.run_id and g.kpi = p_judge.kpi and s.score is not null and not s.skipped
    and private.is_unseen(g.taught_at, p_judge)
$$;
call private.allow_only('private.judged_grades', 'authenticated');

-- Each output once, however many graded it, with their majority. A tie says nothing about the judge, and is left out.
create function private.graded_scores(p_judge public.run_evaluators)
returns table (result_id uuid, user_passed boolean, judge_passed boolean, score double precision, reason text, graded_at timestamptz)
language sql stable set search_path = '' as $$
  select result_id, 2 * count(*) filter (where user_passed) > count(*), judge_passed, score, reason, min(graded_at)
  from private.judged_grades(p_judge) group by result_id, judge_passed, score, reason
  having 2 * count(*) filter (where user_passed) <> count(*)
$$;
call private.allow_only('private.graded_scores', 'authenticated');

-- "graders" has each person's grades against the judge. "panels" counts the outputs that several graded, by their votes.
create function private.describe_graders(p_judge public.run_evaluators) returns jsonb
language sql stable set search_path = '' as $$
  with given as materialized (select * from private.judged_grades(p_judge))
  select jsonb_build_object(
    'graders', array(
      select jsonb_build_object('user_id', graded_by, 'counts', jsonb_agg(to_jsonb(cell) - 'graded_by'))
      from (select graded_by, user_passed, judge_passed, count(*) from given group by 1, 2, 3) cell
      group by graded_by order by sum(cell.count) desc, graded_by),
    'panels', array(
      select jsonb_build_object('passes', passes, 'fails', fails, 'judge_passed', judge_passed, 'count', count(*))
      from (
        select count(*) filter (where user_passed) as passes, count(*) filter (where not user_passed) as fails, judge_passed
        from given group by result_id, judge_passed having count(*) > 1) votes
      group by passes, fails, judge_passed order by passes, fails, judge_passed))
$$;
call private.allow_only('private.describe_graders', 'authenticated');

-- For each judge of a run, the graded outputs counted by who passed them. For each judge that it replaced, newest
-- first, the same counts on the outputs that both have scored.
create function public.judge_agreement(p_run uuid) returns jsonb
language sql stable set search_path = '' as $$
  select coalesce(jsonb_agg(jsonb_build_object(
    'id', e.id, 'source_id', e.source_id, 'name', e.name, 'goal', e.goal, 'instructions', e.instructions, 'model', e.model,
    'expected_column', e.expected_column, 'pass_threshold', e.pass_threshold,
    'counts', (
      select coalesce(jsonb_agg(to_jsonb(cell)), '[]') from (
        select user_passed, judge_passed, count(*) from private.graded_scores(e) group by 1, 2) cell),
    'earlier', (
      select coalesce(jsonb_agg(jsonb_build_object(
        'id', old.id, 'model', old.model, 'goal', old.goal, 'instructions', old.instructions,
        'pass_threshold', old.pass_threshold,
        'counts', (
          select coalesce(jsonb_agg(to_jsonb(cell)), '[]') from (
            select later.user_passed, later.judge_passed, earlier.judge_passed as earlier_passed, count(*)
            from private.graded_scores(e) later join private.graded_scores(old) earlier using (result_id) group by 1, 2, 3) cell)
      ) order by old.retired_at desc), '[]')
      from private.earlier_judges(e) old)
  ) || private.describe_graders(e) order by e.position), '[]')
  from public.run_evaluators e where e.run_id = p_run and e.type = 'judge' and e.retired_at is null
$$;
call private.allow_only('public.judge_agreement', 'authenticated');

-- Five at a time, in the order of grading.
create function public.judge_disagreements(p_run_evaluator uuid, p_offset integer) returns jsonb
language sql stable set search_path = '' as $$
  select coalesce(jsonb_agg(private.blind_output(result_id) || jsonb_build_object(
    'user_passed', user_passed, 'score', score, 'reason', reason, 'grades', array(
      select jsonb_build_object('user_id', graded_by, 'passed', passed) from public.grades
      where workspace_id = page.workspace_id and result_id = page.result_id and kpi = page.kpi order by created_at)
  ) order by graded_at, result_id), '[]')
  from (
    select g.*, e.workspace_id, e.kpi from public.run_evaluators e, private.graded_scores(e) g
    where e.id = p_run_evaluator and g.user_passed <> g.judge_passed
    order by g.graded_at, g.result_id offset p_offset limit 5) page
$$;
call private.allow_only('public.judge_disagreements', 'authenticated');

-- What a judge has replaced: itself at the threshold that it had, and the KPI's retired judges.
create function private.earlier_judges(p_judge public.run_evaluators) returns setof public.run_evaluators
language sql stable set search_path = '' as $$
  select moved.* from public.runs r, jsonb_array_elements(r.earlier_scoring -> 'evaluators') was,
    jsonb_populate_record(p_judge, was) moved
  where r.id = p_judge.run_id and moved.id = p_judge.id and moved.pass_threshold <> p_judge.pass_threshold
  union all
  select * from public.run_evaluators
  where workspace_id = p_judge.workspace_id and run_id = p_judge.run_id and kpi = p_judge.kpi
    and type = 'judge' and retired_at is not null
$$;
call private.allow_only('private.earlier_judges', 'authenticated');
