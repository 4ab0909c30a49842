-- Re-scoring: a KPI keeps its scores and grades through a rename, a re-score can be undone, and all of it is counted.

alter table public.run_evaluators
  -- What grades are filed under. It starts as the name, and passes to whichever evaluator takes this one's place.
  add column kpi text not null default '',
  -- The task's evaluator that this is a copy of; it may be gone.
  add column source_id uuid,
  -- A check's first scores, taken when it is first computed afresh.
  add column first_digest numeric,
  add column digested_at timestamptz;

-- What undo_rescore goes back to: the evaluators' settings, and how many errors the run had.
alter table public.runs add column earlier_scoring jsonb;

-- Dollars charged, failed and replaced calls included. Null until a call with a known price has been.
alter table public.run_configs add column generation_spent numeric, add column judging_spent numeric;

create function private.task_evaluator_named(p_run uuid, p_name text) returns uuid
language sql stable set search_path = '' as $$
  select e.id from public.runs r join public.evaluators e on e.workspace_id = r.workspace_id and e.task_id = r.task_id
  where r.id = p_run and btrim(e.name) = p_name order by e.position, e.created_at limit 1
$$;

create function private.identify_kpi() returns trigger
language plpgsql set search_path = '' as $$
begin
  new.kpi := new.name;
  new.source_id := private.task_evaluator_named(new.run_id, new.name);
  return new;
end $$;
create trigger identify before insert on public.run_evaluators for each row execute function private.identify_kpi();

-- What a user sets that decides an evaluator's scores, but its name. A judge with no rubric has only its name to go by.
create function private.rubric_of(e public.run_evaluators) returns jsonb
language sql immutable set search_path = '' as $$
  select jsonb_build_array(e.type, e.goal, e.instructions, e.options, e.variables, e.expected_column, e.provider, e.model,
    case when e.type = 'judge' and e.goal || e.instructions !~ '\S' then e.name end)
$$;

update public.run_evaluators set kpi = name, source_id = private.task_evaluator_named(run_id, name);

-- Grades that a rename has already hidden.
update public.run_evaluators e set kpi = old.kpi from public.run_evaluators old
where old.run_id = e.run_id and e.retired_at is null and old.retired_at is not null and private.rubric_of(old) = private.rubric_of(e)
  and exists (select 1 from public.grades where run_id = e.run_id and kpi = old.kpi)
  and not exists (select 1 from public.grades where run_id = e.run_id and kpi = e.kpi)
  and not exists (select 1 from public.run_evaluators where run_id = e.run_id and kpi = old.kpi and retired_at is null);

-- The retired evaluators whose KPI none of the active ones carries on, leaving out those that are still to be placed.
create function private.unclaimed_evaluators(p_run public.runs, p_unplaced uuid[]) returns setof public.run_evaluators
language sql stable set search_path = '' as $$
  select * from public.run_evaluators
  where workspace_id = p_run.workspace_id and run_id = p_run.id and retired_at is not null and kpi not in (
    select kpi from public.run_evaluators
    where workspace_id = p_run.workspace_id and run_id = p_run.id and retired_at is null and id <> all (p_unplaced))
$$;

-- An added evaluator gives way to an earlier one, scores and all, when only the name differs, or the parameters that
-- we choose for judges. Any other takes over the grades of the KPI that it was edited from, or else of its namesake.
create function private.carry_over_kpis(p_run public.runs, p_added uuid[]) returns void
language plpgsql set search_path = '' as $$
declare
  unplaced uuid[] := p_added;
  added public.run_evaluators;
  renamed uuid;
begin
  for added in select * from public.run_evaluators where id = any (p_added) order by position loop
    select old.id into renamed from private.unclaimed_evaluators(p_run, unplaced) old
    where (old.name, old.parameters) is distinct from (added.name, added.parameters) and private.rubric_of(old) = private.rubric_of(added)
    order by old.name = added.name desc, (old.source_id = added.source_id) is true desc, old.retired_at desc, old.position limit 1;
    continue when not found;
    delete from public.run_evaluators where id = added.id;
    update public.run_evaluators set retired_at = null, name = added.name, call_key = added.call_key, position = added.position,
      parameters = added.parameters, weight = added.weight, pass_threshold = added.pass_threshold,
      source_id = coalesce(added.source_id, source_id)
    where id = renamed;
  end loop;

  for added in select * from public.run_evaluators where id = any (p_added) order by position loop
    update public.run_evaluators set kpi = coalesce((
      select old.kpi from private.unclaimed_evaluators(p_run, unplaced) old
      where old.source_id = added.source_id or old.name = added.name
      order by (old.source_id = added.source_id) is true desc, old.retired_at desc, old.position limit 1), id::text)
    where id = added.id;
    unplaced := array_remove(unplaced, added.id);
  end loop;
end $$;

-- Changes when a check scores any output differently, of those that there were at the time.
create function private.score_digest(p_evaluator uuid, p_at timestamptz) returns numeric
language sql stable set search_path = '' as $$
  select coalesce(sum(hashtextextended(s.result_id || ' ' || s.score, 0)), 0)
  from public.scores s join public.results o on o.id = s.result_id
  where s.evaluator_id = p_evaluator and o.created_at <= p_at
$$;

-- A check that has been corrected since is another scoring, under the same id.
create or replace function private.scoring_key(p_workspace uuid, p_run uuid) returns text
language sql stable set search_path = '' as $$
  select md5(coalesce(string_agg(id || ' ' || weight || case
    when first_digest is null then '' when first_digest = private.score_digest(id, digested_at) then '' else ' corrected' end,
    ' ' order by id), ''))
  from public.run_evaluators where workspace_id = p_workspace and run_id = p_run and retired_at is null
$$;

create function private.recompute_means(p_run public.runs) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.update_result_scores(array(select id from public.results where config_id = any (array(
    select id from public.run_configs where workspace_id = p_run.workspace_id and run_id = p_run.id))));
  perform private.recount_run(p_run.id);
end $$;

-- Scores the stored outputs with these evaluators, and generates nothing.
create or replace function public.rescore_run(p_run uuid, p_evaluators jsonb, p_max_cost numeric default null) returns void
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  run constant public.runs := private.lock_my_run(p_run, '{completed}', 'scored again');
  known uuid[];
  active uuid[];
  settings jsonb;
  present jsonb;
begin
  select array_agg(id), array_agg(id) filter (where retired_at is null) into known, active
  from public.run_evaluators where workspace_id = run.workspace_id and run_id = run.id;
  if cardinality(known) >= 200 then
    raise sqlstate 'PT400' using message = 'This session has been scored by 200 evaluators, which is the limit. Start a new one.';
  end if;
  settings := private.evaluator_settings(run);
  update public.run_evaluators set first_digest = private.score_digest(id, now()), digested_at = now()
  where id = any (active) and type <> 'judge' and first_digest is null and run.early_stop;

  perform private.set_run_evaluators(run, p_evaluators);
  perform private.carry_over_kpis(run, array(
    select id from public.run_evaluators where workspace_id = run.workspace_id and run_id = run.id and id <> all (known)));
  present := private.evaluator_settings(run);

  -- Neither a re-score that changes nothing nor one that follows a failed one closes the way back.
  update public.runs set earlier_scoring = jsonb_build_object('evaluators', settings, 'errors', run.errors)
  where id = run.id and (earlier_scoring is null or present <> settings and run.errors <= (earlier_scoring ->> 'errors')::integer);

  -- Checks cost nothing, so all are computed afresh. A judge that is brought back tries again where it had failed.
  delete from public.scores s using public.run_evaluators e
  where e.workspace_id = run.workspace_id and e.run_id = run.id and e.retired_at is null and s.evaluator_id = e.id
    and (e.type <> 'judge' or s.error is not null and e.id <> all (active));
  perform private.recompute_means(run);
  perform private.change_cap(run.id, p_max_cost);
  perform private.run_all_rows(run.id);
end $$;

create function private.evaluator_settings(p_run public.runs) returns jsonb
language sql stable set search_path = '' as $$
  select coalesce(jsonb_agg(to_jsonb(e) order by position), '[]') from (
    select id, position, name, call_key, parameters, weight, pass_threshold from public.run_evaluators
    where workspace_id = p_run.workspace_id and run_id = p_run.id and retired_at is null) e
$$;

-- Brings back the earlier evaluators and their scores, and never calls a model: if outputs have come since that they
-- have not judged, the run waits to be started. With nothing to undo it changes nothing, so it can be repeated.
create function public.undo_rescore(p_run uuid) returns void
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  run constant public.runs := private.lock_my_run(
    p_run, '{pending,created,not_started,in_progress,paused,cancelled,completed}', 'given its earlier scores');
  earlier constant jsonb := run.earlier_scoring -> 'evaluators';
begin
  if earlier is null then return; end if;
  if run.status = 'in_progress' then
    raise sqlstate 'PT409' using message = 'This session is running. Cancel it first.';
  end if;
  if exists (select 1 from public.leases where run_id = run.id) then
    raise sqlstate 'PT409' using message = 'Calls of this session are still in flight. Try again when they have ended.';
  end if;

  -- After a rename, another evaluator may hold a key that is about to go back to its owner.
  update public.run_evaluators set retired_at = coalesce(retired_at, now()),
    call_key = case when call_key in (select value ->> 'call_key' from jsonb_array_elements(earlier)) then id::text else call_key end
  where workspace_id = run.workspace_id and run_id = run.id;
  update public.run_evaluators e set retired_at = null, position = was.position, name = was.name, call_key = was.call_key,
    parameters = was.parameters, weight = was.weight, pass_threshold = was.pass_threshold
  from jsonb_populate_recordset(null::public.run_evaluators, earlier) was where e.id = was.id;
  delete from public.jobs j using public.run_evaluators e
  where j.workspace_id = run.workspace_id and j.run_id = run.id and e.id = j.evaluator_id and e.retired_at is not null;
  perform private.recompute_means(run);

  update public.runs set earlier_scoring = null, status = 'pending', pause_code = null, pause_reason = null where id = run.id;
  -- Only checks can be left to do.
  perform private.run_all_rows(id) from public.runs where id = run.id and finished_calls >= total_calls;
end $$;

-- Generates only the outputs that failed, and judges only the scores that failed. Retired evaluators stay as they were.
create or replace function public.retry_failed(p_run uuid, p_max_cost numeric default null) returns void
language plpgsql security definer set search_path = '' set statement_timeout = '60s' as $$
declare
  run constant public.runs := private.lock_my_run(p_run, '{completed}', 'retried');
begin
  if run.errors = 0 then return; end if;
  delete from public.scores where error is not null and evaluator_id = any (array(
    select id from public.run_evaluators where workspace_id = run.workspace_id and run_id = run.id and retired_at is null));
  delete from public.results where error is not null and config_id = any (array(
    select id from public.run_configs where workspace_id = run.workspace_id and run_id = run.id));
  perform private.recount_run(run.id);
  perform private.change_cap(run.id, p_max_cost);
  perform private.run_all_rows(run.id);
end $$;

-- Null takes the grade back.
create or replace function public.set_grade(p_run_evaluator uuid, p_result uuid, p_passed boolean default null) returns void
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

-- The next ten, in a random order that the outputs' ids seed. Outputs of one row are alike, so every row has a turn
-- before any has a second.
create or replace function public.outputs_to_grade(p_run_evaluator uuid, p_except uuid[]) returns jsonb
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

-- The graded outputs that this judge has scored. A score that is an error is neither a pass nor a fail.
create or replace function private.graded_scores(p_judge public.run_evaluators)
returns table (result_id uuid, user_passed boolean, judge_passed boolean, score double precision, reason text, graded_at timestamptz)
language sql stable set search_path = '' as $$
  select g.result_id, g.passed, s.score >= p_judge.pass_threshold, s.score, s.reason, g.created_at
  from public.grades g
  join public.scores s on s.workspace_id = g.workspace_id and s.result_id = g.result_id and s.evaluator_id = p_judge.id
  where g.run_id = p_judge.run_id and g.kpi = p_judge.kpi and s.score is not null
$$;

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

-- For each judge of a run, the graded outputs counted by who passed them. For each judge that it replaced, newest
-- first, the same counts on the outputs that both have scored.
create or replace function public.judge_agreement(p_run uuid) returns jsonb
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

-- Results and scores cannot tell what a configuration has cost: a retry deletes some, and a lost attempt leaves none.
create function private.charge_configs(p_handed private.handed_job[]) returns void
language plpgsql set search_path = '' as $$
begin
  update public.run_configs c set
    generation_spent = coalesce(c.generation_spent + t.generation, c.generation_spent, t.generation),
    judging_spent = coalesce(c.judging_spent + t.judging, c.judging_spent, t.judging)
  from (
    select (h.job).config_id, sum(h.cost) filter (where (h.job).result_id is null) as generation,
      sum(h.cost) filter (where (h.job).result_id is not null) as judging
    from unnest(p_handed) h where h.cost > 0 group by 1) t
  where c.id = t.config_id;
end $$;

create or replace function private.hand_in(p_outcomes jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  -- Attempts are counted at the claim, so even a job that kills its worker comes to an end.
  max_attempts constant integer := 10;
  handed private.handed_job[];
begin
  if jsonb_array_length(p_outcomes) = 0 then return; end if;
  -- An outer join, because the leases of a deleted run must be settled too.
  select array_agg((
    j,
    case when s.outcome ->> 'kind' = 'retry' and j.attempts >= max_attempts then 'failed' else s.outcome ->> 'kind' end,
    s.outcome, s.cost, s.payer = 'simulated')::private.handed_job) filter (where j.id is not null)
  into handed from private.settle_leases(p_outcomes) s left join public.jobs j on j.id = s.job_id;
  if handed is null then return; end if;

  perform private.charge_configs(handed);
  perform private.store_results(handed);
  perform private.store_scores(handed);
  perform private.close_jobs(handed);
  perform private.requeue_jobs(handed);
  perform private.pause_run((h.job).run_id, h.outcome ->> 'code', h.outcome ->> 'error')
  from unnest(handed) h where h.kind = 'pause';
end $$;

create or replace function private.summarize_run(p_workspace uuid, p_run uuid) returns jsonb
language sql stable set search_path = '' set enable_hashjoin = on set enable_nestloop = off set jit = off as $$
  with configs as (
    select * from public.run_configs where workspace_id = p_workspace and run_id = p_run
  ), evaluators as (
    select * from public.run_evaluators where workspace_id = p_workspace and run_id = p_run and retired_at is null
  ), outputs as materialized (
    select id, config_id, row_id, score, cost, original_cost, reused, latency_ms, input_tokens, output_tokens, stop_reason,
      error is not null as failed
    from public.results where workspace_id = p_workspace and config_id = any (array(select id from configs))
  ), verdicts as materialized (
    select o.config_id, o.row_id, s.result_id, s.evaluator_id, s.score, s.cost
    from public.scores s join outputs o on o.id = s.result_id
    where s.workspace_id = p_workspace and s.evaluator_id = any (array(select id from evaluators))
  ), quality as (
    select config_id, avg(score) as mean, count(score) as scored, sum(score * score) as squares
    from (select config_id, avg(score) as score from outputs group by config_id, row_id) by_row group by config_id
  ), calls as (
    select config_id, count(*) as results, count(*) filter (where failed) as errors,
      count(*) filter (where stop_reason = 'length') as cut_off,
      count(*) filter (where reused) as reused,
      -- What a call of this configuration costs, whether or not this run paid for it.
      avg(case when reused then original_cost else cost end) as avg_cost, sum(cost) as total_cost,
      avg(latency_ms) as avg_latency, percentile_cont('{0.5,0.95}'::float8[]) within group (order by latency_ms) as latencies,
      avg(input_tokens) as avg_input_tokens, avg(output_tokens) as avg_output_tokens
    from outputs group by config_id
  ), judging as (
    select config_id, count(distinct result_id) filter (where score is null) as errors, sum(cost) as cost
    from verdicts group by config_id
  ), by_evaluator as (
    select config_id, evaluator_id, avg(score) as mean, count(score) as scored, sum(score * score) as squares
    from (select config_id, evaluator_id, avg(score) as score from verdicts group by config_id, evaluator_id, row_id) by_row
    group by config_id, evaluator_id
  )
  select jsonb_build_object('pairs', private.pair_sums(p_workspace, p_run), 'configs', coalesce(jsonb_agg(jsonb_build_object(
    'id', c.id, 'label', c.label, 'provider', c.provider, 'model', c.model,
    'prompt_id', c.prompt_id, 'temperature', c.temperature,
    'mean', quality.mean, 'scored', coalesce(quality.scored, 0), 'squares', coalesce(quality.squares, 0),
    'results', coalesce(calls.results, 0),
    'errors', coalesce(calls.errors, 0) + coalesce(judging.errors, 0),
    'cut_off', coalesce(calls.cut_off, 0), 'reused', coalesce(calls.reused, 0),
    'avg_cost', calls.avg_cost, 'total_cost', coalesce(c.generation_spent, calls.total_cost), 'avg_latency', calls.avg_latency,
    'p50_latency', calls.latencies[1], 'p95_latency', calls.latencies[2],
    'avg_input_tokens', calls.avg_input_tokens, 'avg_output_tokens', calls.avg_output_tokens,
    'judge_cost', coalesce(c.judging_spent, judging.cost), 'current_judge_cost', judging.cost,
    'evaluators', (
      select coalesce(jsonb_agg(jsonb_build_object(
        'id', e.id, 'name', e.name, 'type', e.type,
        'mean', b.mean, 'scored', coalesce(b.scored, 0), 'squares', coalesce(b.squares, 0)) order by e.position), '[]')
      from evaluators e left join by_evaluator b on b.evaluator_id = e.id and b.config_id = c.id)
  ) order by c.position), '[]'))
  from configs c
  left join quality on quality.config_id = c.id
  left join calls on calls.config_id = c.id
  left join judging on judging.config_id = c.id
$$;

-- Runs from before. The ledger does not name configurations, so they share evenly what no result or score accounts for.
with stored as (
  select c.id, c.run_id,
    (select sum(cost) from public.results where config_id = c.id) as generation,
    (select sum(s.cost) from public.results o join public.scores s on s.workspace_id = o.workspace_id and s.result_id = o.id
      where o.config_id = c.id) as judging
  from public.run_configs c
), ledger as (
  select run_id, sum(cost) filter (where purpose = 'generate') as generation, sum(cost) filter (where purpose = 'judge') as judging
  from public.usage_records group by run_id
), shares as (
  select s.*,
    nullif(greatest(0, l.generation - coalesce(sum(s.generation) over run, 0)), 0) / count(*) over run as more_generation,
    nullif(greatest(0, l.judging - coalesce(sum(s.judging) over run, 0)), 0) / count(*) over run as more_judging
  from stored s left join ledger l using (run_id) window run as (partition by s.run_id))
update public.run_configs c set
  generation_spent = coalesce(s.generation + s.more_generation, s.generation, s.more_generation),
  judging_spent = coalesce(s.judging + s.more_judging, s.judging, s.more_judging)
from shares s where c.id = s.id;

alter table public.runs disable trigger touch;
update public.runs r set summary = jsonb_set(summary, '{configs}', (
  select coalesce(jsonb_agg(item.value || jsonb_build_object('current_judge_cost', item.value -> 'judge_cost')
    || jsonb_strip_nulls(jsonb_build_object('total_cost', c.generation_spent, 'judge_cost', c.judging_spent)) order by item.n), '[]')
  from jsonb_array_elements(r.summary -> 'configs') with ordinality item(value, n)
  join public.run_configs c on c.id = (item.value ->> 'id')::uuid))
where summary is not null;
alter table public.runs enable trigger touch;

revoke all on all routines in schema private from public;
call private.allow_only('public.undo_rescore', 'authenticated');
call private.allow_only('private.score_digest', 'authenticated');
call private.allow_only('private.earlier_judges', 'authenticated');
