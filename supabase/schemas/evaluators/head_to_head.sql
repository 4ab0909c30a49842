-- What a pairwise judge's verdicts come to, and people's own grades of pairs.

-- Each pair of outputs that has had both orders. A win counts only when the two agree.
create function private.pair_outcomes(p_workspace uuid, p_run uuid)
returns table (evaluator_id uuid, a uuid, b uuid, row_id uuid, a_result uuid, b_result uuid, outcome text,
  picks integer, first_picks integer, longer_picks integer, is_unequal boolean)
language sql stable set search_path = '' as $$
  select m.evaluator_id, m.a, m.b, x.row_id, x.id, y.id,
    case when ab.winner is null or ba.winner is null then 'error'
      else case ab.winner || ' ' || ba.winner when 'first second' then 'a' when 'second first' then 'b' when 'tie tie' then 'tie' else 'inconsistent' end end,
    cardinality(picked.ids), (ab.winner is not distinct from 'first')::integer + (ba.winner is not distinct from 'first')::integer,
    cardinality(array_positions(picked.ids, case when length(x.output) > length(y.output) then x.id else y.id end)),
    length(x.output) <> length(y.output)
  from private.meetings(p_workspace, p_run) m
  join public.results x on x.config_id = m.a and x.workspace_id = p_workspace
  join public.results y on y.row_id = x.row_id and y.workspace_id = p_workspace and y.config_id = m.b and y.repeat = x.repeat
  join public.pair_verdicts ab on (ab.workspace_id, ab.first_id, ab.second_id, ab.evaluator_id) = (p_workspace, x.id, y.id, m.evaluator_id)
  join public.pair_verdicts ba on (ba.workspace_id, ba.first_id, ba.second_id, ba.evaluator_id) = (p_workspace, y.id, x.id, m.evaluator_id),
  lateral (select array_remove(array[
    case ab.winner when 'first' then x.id when 'second' then y.id end,
    case ba.winner when 'first' then y.id when 'second' then x.id end], null) as ids) picked
$$;
call private.allow_only('private.pair_outcomes', 'authenticated');

-- A row counts once. With repeats, it goes to whichever wins more of them, and is an error if most of them are.
create function private.row_outcomes(p_workspace uuid, p_run uuid)
returns table (evaluator_id uuid, a uuid, b uuid, row_id uuid, outcome text, picks bigint, first_picks bigint, unequal_picks bigint, longer_picks bigint)
language sql stable set search_path = '' as $$
  select evaluator_id, a, b, row_id,
    case when 2 * count(*) filter (where outcome = 'error') > count(*) then 'error'
      else case sign(sum(case outcome when 'a' then -1 when 'b' then 1 else 0 end)) when 1 then 'b' when -1 then 'a'
        else case when bool_and(outcome in ('tie', 'error')) then 'tie' else 'inconsistent' end end end,
    sum(picks), sum(first_picks), sum(picks) filter (where is_unequal), sum(longer_picks) filter (where is_unequal)
  from private.pair_outcomes(p_workspace, p_run) group by evaluator_id, a, b, row_id
$$;
call private.allow_only('private.row_outcomes', 'authenticated');

-- For the summary.
create function private.meeting_counts(p_workspace uuid, p_run uuid) returns jsonb
language sql stable set search_path = '' as $$
  select coalesce(jsonb_agg(to_jsonb(counted) - 'place' order by place), '[]') from (
    select m.*, (select name from public.run_evaluators where id = m.evaluator_id) as evaluator,
      count(*) filter (where outcome = 'a') as a_wins, count(*) filter (where outcome = 'b') as b_wins,
      count(*) filter (where outcome = 'tie') as ties, count(*) filter (where outcome = 'inconsistent') as inconsistent,
      count(*) filter (where outcome = 'error') as errors,
      coalesce(sum(picks), 0) as picks, coalesce(sum(first_picks), 0) as first_picks,
      coalesce(sum(unequal_picks), 0) as unequal_picks, coalesce(sum(longer_picks), 0) as longer_picks
    from private.meetings(p_workspace, p_run) m left join private.row_outcomes(p_workspace, p_run) o using (evaluator_id, a, b)
    group by m.evaluator_id, m.a, m.b, m.place) counted
$$;
call private.allow_only('private.meeting_counts', 'authenticated');

-- Ten of the rows that ended so.
create function public.meeting_rows(p_run uuid, p_evaluator uuid, p_a uuid, p_b uuid, p_outcome text, p_offset integer) returns jsonb
language sql stable security definer set search_path = '' as $$
  select private.describe_rows(run, array(
    select r.position from private.row_outcomes(run.workspace_id, run.id) o join public.run_rows r on r.id = o.row_id
    where (o.evaluator_id, o.a, o.b, o.outcome) = (p_evaluator, p_a, p_b, p_outcome) order by r.position offset p_offset limit 10), null)
  from private.my_run(p_run) run
$$;
call private.allow_only('public.meeting_rows', 'authenticated');

-- As with grades, it names its KPI, and so serves a later judge of that name too.
create table public.pair_grades (
  workspace_id uuid not null,
  run_id uuid not null,
  kpi text not null,
  -- Two results, the lower id first.
  low_id uuid not null,
  high_id uuid not null,
  -- Null for a tie.
  winner_id uuid,
  graded_by uuid not null default auth.uid(),
  created_at timestamptz not null default now(),
  check (low_id < high_id and winner_id in (low_id, high_id)),
  primary key (workspace_id, low_id, high_id, kpi, graded_by),
  foreign key (workspace_id, low_id) references public.results (workspace_id, id) on delete cascade,
  foreign key (workspace_id, high_id) references public.results (workspace_id, id) on delete cascade
);
create index on public.pair_grades (high_id, workspace_id);
create index on public.pair_grades (run_id, kpi);
call private.open_to_members('public.pair_grades', '{select}');

-- The winner is first, second or tie. Null takes the grade back.
create function public.set_pair_grade(p_run_evaluator uuid, p_first uuid, p_second uuid, p_winner text default null) returns void
language plpgsql security definer set search_path = '' as $$
declare
  judge public.run_evaluators;
begin
  select e.* into judge from public.run_evaluators e
  join public.pair_verdicts v on (v.workspace_id, v.first_id, v.second_id, v.evaluator_id) = (e.workspace_id, p_first, p_second, e.id)
  where e.id = p_run_evaluator and e.workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Judged pair not found'; end if;
  if p_winner not in ('first', 'second', 'tie') then raise sqlstate 'PT400' using message = 'The winner is first, second or tie.'; end if;

  delete from public.pair_grades
  where (workspace_id, low_id, high_id, kpi, graded_by) = (judge.workspace_id, least(p_first, p_second), greatest(p_first, p_second), judge.kpi, auth.uid());
  insert into public.pair_grades (workspace_id, run_id, kpi, low_id, high_id, winner_id)
  select judge.workspace_id, judge.run_id, judge.kpi, least(p_first, p_second), greatest(p_first, p_second),
    case p_winner when 'first' then p_first when 'second' then p_second end
  where p_winner is not null on conflict do nothing;
end $$;
call private.allow_only('public.set_pair_grade', 'authenticated');

-- The caller's next pairs, in a random order. Ids are random, so the lower one first tells nothing of its side.
create function public.pairs_to_grade(p_run_evaluator uuid, p_limit integer) returns jsonb
language sql stable set search_path = '' set jit = off as $$
  select coalesce(jsonb_agg(jsonb_build_object('first', private.blind_output(first_id), 'second', private.blind_output(second_id)) order by lot), '[]')
  from (
    select v.first_id, v.second_id, md5(v.first_id::text || v.second_id) as lot
    from public.run_evaluators e join public.pair_verdicts v on v.evaluator_id = e.id and v.workspace_id = e.workspace_id
    where e.id = p_run_evaluator and v.first_id < v.second_id and v.winner is not null and not exists (
      select from public.pair_grades
      where (workspace_id, low_id, high_id, kpi, graded_by) = (v.workspace_id, v.first_id, v.second_id, e.kpi, (select auth.uid())))
    order by lot limit least(p_limit, 100)) chosen
$$;
call private.allow_only('public.pairs_to_grade', 'authenticated');

-- People's grades for each meeting, and how many of them the judge shares. An inconsistent verdict counts as a tie.
create function private.pair_grade_counts(p_run public.runs) returns jsonb
language sql stable set search_path = '' as $$
  select coalesce(jsonb_agg(to_jsonb(counted)), '[]') from (
    select o.evaluator_id, o.a, o.b, count(*) filter (where g.winner_id = o.a_result) as a_wins,
      count(*) filter (where g.winner_id = o.b_result) as b_wins, count(*) filter (where g.winner_id is null) as ties,
      count(*) filter (where g.winner_id is not distinct from case o.outcome when 'a' then o.a_result when 'b' then o.b_result end) as agreed
    from private.pair_outcomes(p_run.workspace_id, p_run.id) o
    join public.run_evaluators e on e.id = o.evaluator_id
    join public.pair_grades g on (g.workspace_id, g.low_id, g.high_id, g.kpi) = (e.workspace_id, least(o.a_result, o.b_result), greatest(o.a_result, o.b_result), e.kpi)
    where o.outcome <> 'error' group by o.evaluator_id, o.a, o.b) counted
$$;
call private.allow_only('private.pair_grade_counts', 'authenticated');
