-- The judge check: members' own pass or fail grades, and how often a judge agrees with them.

-- A grade names its KPI, not an evaluator, so it also serves whichever judge of that name scores the run later.
create table public.grades (
  workspace_id uuid not null,
  run_id uuid not null,
  result_id uuid not null,
  kpi text not null,
  passed boolean not null,
  created_at timestamptz not null default now(),
  primary key (workspace_id, result_id, kpi),
  foreign key (workspace_id, result_id) references public.results (workspace_id, id) on delete cascade
);
create index on public.grades (run_id, kpi);
call private.open_to_members('public.grades', '{select}');

-- Null takes the grade back.
create function public.set_grade(p_run_evaluator uuid, p_result uuid, p_passed boolean default null) returns void
language plpgsql security definer set search_path = '' as $$
declare
  judge public.run_evaluators;
begin
  select e.* into judge from public.run_evaluators e join public.results o on o.run_id = e.run_id
  where e.id = p_run_evaluator and e.type = 'judge' and o.id = p_result and o.output is not null
    and e.workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Judged output not found'; end if;

  if p_passed is null then
    delete from public.grades where workspace_id = judge.workspace_id and result_id = p_result and kpi = judge.kpi;
  else
    insert into public.grades (workspace_id, run_id, result_id, kpi, passed)
    values (judge.workspace_id, judge.run_id, p_result, judge.kpi, p_passed)
    on conflict (workspace_id, result_id, kpi) do update set passed = excluded.passed;
  end if;
end $$;
call private.allow_only('public.set_grade', 'authenticated');

-- What a grader may see: what the judge saw, without its score or the model's name.
create function private.blind_output(p_result uuid) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object('id', o.id, 'output', o.output, 'messages', p.messages, 'values', r.variable_values)
  from public.results o
  join public.run_rows r on r.id = o.row_id
  join public.run_configs c on c.id = o.config_id
  join public.run_prompts p on p.id = c.prompt_id
  where o.id = p_result
$$;
call private.allow_only('private.blind_output', 'authenticated');

-- The next ten, in a random order that the outputs' ids seed. Outputs of one row are alike, so every row has a turn
-- before any has a second.
create function public.outputs_to_grade(p_run_evaluator uuid, p_except uuid[]) returns jsonb
language sql stable set search_path = '' set enable_nestloop = off set jit = off as $$
  with judge as (
    select * from public.run_evaluators where id = p_run_evaluator
  ), shuffled as (
    select id, md5(id::text) as lot, row_number() over (partition by row_id order by md5(id::text || row_id)) as turn
    from public.results where config_id = any (array(select id from public.run_configs where run_id = (select run_id from judge)))
  ), chosen as (
    select * from shuffled
    where id in (select result_id from public.scores where evaluator_id = p_run_evaluator and score is not null)
      and id not in (select result_id from public.grades where (run_id, kpi) = (select run_id, kpi from judge))
      and id <> all (p_except)
    order by turn, lot limit 10)
  select coalesce(jsonb_agg(private.blind_output(id) order by turn, lot), '[]') from chosen
$$;
call private.allow_only('public.outputs_to_grade', 'authenticated');

-- The graded outputs that this judge has scored. A score that is an error is neither a pass nor a fail.
create function private.graded_scores(p_judge public.run_evaluators)
returns table (result_id uuid, user_passed boolean, judge_passed boolean, score double precision, reason text, graded_at timestamptz)
language sql stable set search_path = '' as $$
  select g.result_id, g.passed, s.score >= p_judge.pass_threshold, s.score, s.reason, g.created_at
  from public.grades g
  join public.scores s on s.workspace_id = g.workspace_id and s.result_id = g.result_id and s.evaluator_id = p_judge.id
  where g.run_id = p_judge.run_id and g.kpi = p_judge.kpi and s.score is not null
$$;
call private.allow_only('private.graded_scores', 'authenticated');

-- For each judge of a run, the graded outputs counted by who passed them. For each judge that it replaced, newest
-- first, the same counts on the outputs that both have scored.
create function public.judge_agreement(p_run uuid) returns jsonb
language sql stable set search_path = '' as $$
  select coalesce(jsonb_agg(jsonb_build_object(
    'id', e.id, 'name', e.name, 'goal', e.goal, 'instructions', e.instructions, 'model', e.model,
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
  ) order by e.position), '[]')
  from public.run_evaluators e where e.run_id = p_run and e.type = 'judge' and e.retired_at is null
$$;
call private.allow_only('public.judge_agreement', 'authenticated');

-- Five at a time, in the order of grading.
create function public.judge_disagreements(p_run_evaluator uuid, p_offset integer) returns jsonb
language sql stable set search_path = '' as $$
  select coalesce(jsonb_agg(private.blind_output(result_id) || jsonb_build_object(
    'user_passed', user_passed, 'score', score, 'reason', reason) order by graded_at, result_id), '[]')
  from (
    select g.* from public.run_evaluators e, private.graded_scores(e) g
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
