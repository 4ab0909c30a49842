-- Members' own pass or fail grades, which a judge is checked against.

-- A grade names its KPI, not an evaluator, so it also serves whichever judge of that name scores the run later.
create table public.grades (
  workspace_id uuid not null,
  run_id uuid not null,
  result_id uuid not null,
  kpi text not null,
  passed boolean not null,
  created_at timestamptz not null default now(),
  graded_by uuid not null default auth.uid(),
  -- As it was given without sight of the judge's score. A later change of mind moves only "passed".
  blind_passed boolean,
  -- Given in the app's queue.
  drawn boolean not null default false,
  -- When a rubric was first proposed from it.
  taught_at timestamptz,
  primary key (workspace_id, result_id, kpi, graded_by),
  foreign key (workspace_id, result_id) references public.results (workspace_id, id) on delete cascade
);
create index on public.grades (run_id, kpi);
call private.open_to_members('public.grades', '{select}');

-- Every member has a grade of their own, reviewers included. Null takes it back.
-- It comes from the app's "queue", from the "api", or from a "review" with the judge's score in sight.
create function public.set_grade(p_run_evaluator uuid, p_result uuid, p_passed boolean default null, p_source text default 'api') returns void
language plpgsql security definer set search_path = '' as $$
declare
  judge public.run_evaluators;
begin
  select e.* into judge from public.run_evaluators e join public.results o on o.run_id = e.run_id
  where e.id = p_run_evaluator and e.type = 'judge' and o.id = p_result and o.output is not null
    and e.workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Judged output not found'; end if;

  if p_passed is null then
    delete from public.grades
    where workspace_id = judge.workspace_id and result_id = p_result and kpi = judge.kpi and graded_by = auth.uid();
  else
    insert into public.grades (workspace_id, run_id, result_id, kpi, passed, blind_passed, drawn)
    values (judge.workspace_id, judge.run_id, p_result, judge.kpi, p_passed, case when p_source <> 'review' then p_passed end, p_source = 'queue')
    on conflict (workspace_id, result_id, kpi, graded_by) do update
      set passed = excluded.passed, blind_passed = coalesce(excluded.blind_passed, grades.blind_passed), drawn = grades.drawn or excluded.drawn;
  end if;
end $$;
call private.allow_only('public.set_grade', 'authenticated');

-- What a grader may see: what the judge saw, without its score or the model's name.
create function private.blind_output(p_result uuid) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object('id', o.id, 'output', o.output, 'context', o.context, 'messages', p.messages, 'values', r.variable_values,
    'variable_types', p.variable_types, 'steps', o.steps)
  from public.results o
  join public.run_rows r on r.id = o.row_id
  join public.run_configs c on c.id = o.config_id
  join public.run_prompts p on p.id = c.prompt_id
  where o.id = p_result
$$;
call private.allow_only('private.blind_output', 'authenticated');

-- A judge that was written from a grade would agree with it too well.
create function private.is_unseen(p_taught_at timestamptz, p_judge public.run_evaluators) returns boolean
language sql immutable set search_path = '' as $$ select p_taught_at is null or p_taught_at > p_judge.created_at $$;
call private.allow_only('private.is_unseen', 'authenticated');

-- The judged outputs in a random order that their ids seed, so that colleagues grade the same ones.
-- Outputs of one row are alike, so every row has a turn before any has a second.
create function private.grading_order(p_run_evaluator uuid) returns table (id uuid, place bigint)
language sql stable set search_path = '' set enable_nestloop = off set jit = off as $$
  with shuffled as (
    select id, md5(id::text) as lot, row_number() over (partition by row_id order by md5(id::text || row_id)) as turn
    from public.results where config_id = any (array(
      select id from public.run_configs where run_id = (select run_id from public.run_evaluators where id = p_run_evaluator))))
  select id, row_number() over (order by turn, lot) from shuffled
  where id in (select result_id from public.scores where evaluator_id = p_run_evaluator and score is not null and not skipped)
$$;
call private.allow_only('private.grading_order', 'authenticated');

-- The caller's next ones.
create function public.outputs_to_grade(p_run_evaluator uuid, p_except uuid[], p_limit integer default 10) returns jsonb
language sql stable set search_path = '' set jit = off as $$
  select coalesce(jsonb_agg(private.blind_output(id) order by place), '[]') from (
    select * from private.grading_order(p_run_evaluator)
    where id <> all (p_except) and id not in (
      select result_id from public.grades
      where (run_id, kpi) = (select run_id, kpi from public.run_evaluators where id = p_run_evaluator) and graded_by = (select auth.uid()))
    order by place limit least(p_limit, 1000)) chosen
$$;
call private.allow_only('public.outputs_to_grade', 'authenticated');
