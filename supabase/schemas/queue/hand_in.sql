-- Handing in: what a worker reports about the jobs that it held. An outcome's kind is one of
--   finished  an output or a score          failed    an error for good
--   retry     try again after delay_ms      reask     the judge's reply was unreadable; ask once more
--   pause     stop the run (key or quota)   returned  no call was made
--   step      a conversation goes on
create type private.handed_job as (job public.jobs, kind text, outcome jsonb, cost numeric, simulated boolean);

-- The outcome of a conversation's latest call, with the figures of its earlier calls added.
create function private.with_progress(p_outcome jsonb, p_cost numeric, p_progress jsonb) returns jsonb
language sql immutable set search_path = '' as $$
  select p_outcome || jsonb_strip_nulls(jsonb_build_object(
    'usage', (
      select jsonb_object_agg(kind, coalesce((p_outcome -> 'usage' ->> kind)::bigint, 0) + coalesce((p_progress -> 'usage' ->> kind)::bigint, 0))
      from unnest('{input,output,reasoning}'::text[]) kind),
    'latency_ms', (p_outcome ->> 'latency_ms')::integer + (p_progress ->> 'latency_ms')::integer,
    'total_cost', (p_progress ->> 'total_cost')::numeric + coalesce(p_cost, 0),
    'steps', coalesce(p_outcome -> 'steps', p_progress -> 'steps')))
$$;

-- Rounded, because the square of a score like 1e-200 would underflow and fail every user's batch.
create function private.score_in(p_outcome jsonb) returns double precision
language plpgsql immutable strict set search_path = '' as $$
begin
  return round((p_outcome ->> 'score')::numeric, 20);
end $$;

-- An output may come with the "checks" that the worker has made of it. Whatever else is to score it is queued.
create function private.store_results(p_handed private.handed_job[]) returns void
language plpgsql set search_path = '' as $$
declare
  unfinished uuid[];
begin
  with given as materialized (
    select gen_random_uuid() as id, (h.job).workspace_id, (h.job).run_id, (h.job).row_id, (h.job).config_id, (h.job).repeat, (h.job).call_key,
      h.outcome, h.cost, h.simulated
    from unnest(p_handed) h where h.kind in ('finished', 'failed') and (h.job).result_id is null
  ), evaluators as materialized (
    select e.run_id, e.id, e.id::text as key, e.type, e.weight, e.pass_threshold, private.is_assertion(e) as is_assertion
    from (select distinct workspace_id, run_id from given) run
    join public.run_evaluators e on e.workspace_id = run.workspace_id and e.run_id = run.run_id and e.retired_at is null
  ), inserted as (
    insert into public.results (id, workspace_id, run_id, row_id, config_id, repeat, output, error, stop_reason, sent,
      input_tokens, output_tokens, reasoning_tokens, cost, latency_ms, simulated, call_key, thinking, context, steps, score)
    select h.id, h.workspace_id, h.run_id, h.row_id, h.config_id, h.repeat,
      h.outcome ->> 'output', h.outcome ->> 'error', h.outcome ->> 'stop_reason', h.outcome -> 'sent',
      (h.outcome #>> '{usage,input}')::integer, (h.outcome #>> '{usage,output}')::integer,
      (h.outcome #>> '{usage,reasoning}')::integer,
      coalesce((h.outcome ->> 'total_cost')::numeric, h.cost, (h.outcome ->> 'reported_cost')::numeric),
      (h.outcome ->> 'latency_ms')::integer, h.simulated, h.call_key, h.outcome ->> 'thinking', h.outcome ->> 'context',
      h.outcome -> 'steps', (
        select private.output_score(array_agg(
          (private.score_in(h.outcome -> 'checks' -> e.key), e.weight, e.pass_threshold, e.is_assertion)::private.score_part))
        from evaluators e where e.run_id = h.run_id and e.type <> 'pairwise')
    from given h
  ), wanted as materialized (
    select h.workspace_id, h.run_id, h.id, e.id as evaluator_id, h.outcome -> 'checks' -> e.key as verdict
    from given h join evaluators e using (run_id)
  ), checked as (
    insert into public.scores (workspace_id, run_id, result_id, evaluator_id, score, reason, expected_label, given_label, fields)
    select workspace_id, run_id, id, evaluator_id, private.score_in(verdict), verdict ->> 'reason',
      verdict #>> '{labels,expected}', verdict #>> '{labels,given}', verdict -> 'fields'
    from wanted where verdict is not null)
  select array_agg(distinct id) into unfinished from wanted where verdict is null;
  if unfinished is not null then perform private.queue_scoring(unfinished); end if;
end $$;

create function private.store_scores(p_handed private.handed_job[]) returns void
language plpgsql set search_path = '' as $$
declare
  scored uuid[];
begin
  with inserted as (
    insert into public.scores (workspace_id, run_id, result_id, evaluator_id, score, reason, error, cost, latency_ms, simulated,
      expected_label, given_label, call_key, skipped, fields)
    select (h.job).workspace_id, (h.job).run_id, (h.job).result_id, (h.job).evaluator_id,
      private.score_in(h.outcome), h.outcome ->> 'reason', h.outcome ->> 'error',
      coalesce(h.cost + (h.job).reask_cost, h.cost, (h.job).reask_cost), (h.outcome ->> 'latency_ms')::integer, h.simulated,
      h.outcome #>> '{labels,expected}', h.outcome #>> '{labels,given}', (h.job).call_key, h.outcome ? 'skipped',
      h.outcome -> 'fields'
    from unnest(p_handed) h where h.kind in ('finished', 'failed') and (h.job).result_id is not null and (h.job).rival_id is null
    returning result_id)
  select array_agg(result_id) into scored from inserted;
  if scored is not null then perform private.update_result_scores(scored); end if;
end $$;

create function private.close_jobs(p_handed private.handed_job[]) returns void
language plpgsql set search_path = '' as $$
begin
  with closed as (
    delete from public.jobs j using unnest(p_handed) h
    where j.id = (h.job).id and h.kind in ('finished', 'failed')
    returning j.run_id, h.kind = 'failed' as failed, j.result_id is null as generation,
      j.result_id is null or j.provider not in ('_check', '_code') as is_call
  ), totals as (
    select run_id, count(*) filter (where is_call) as calls, count(*) filter (where failed) as failures,
      count(*) filter (where failed and generation) as unjudged
    from closed group by run_id)
  update public.runs r set
    errors = r.errors + t.failures,
    finished_calls = r.finished_calls + t.calls + t.unjudged * private.judge_count(r)
  from totals t where r.id = t.run_id;
end $$;

create function private.requeue_jobs(p_handed private.handed_job[]) returns void
language plpgsql set search_path = '' as $$
begin
  update public.jobs j set
    leased = false,
    attempts = case h.kind when 'step' then 0 else j.attempts - (h.kind <> 'retry')::integer end,
    progress = case h.kind when 'step' then jsonb_build_object('total_cost', h.cost) || h.outcome - 'sent' else j.progress end,
    available_at = now() + coalesce((h.outcome ->> 'delay_ms')::integer, 0) * interval '1 millisecond',
    input_bound = greatest(j.input_bound, (h.outcome ->> 'input_bound')::integer),
    reask_problem = case h.kind when 'reask' then h.outcome ->> 'error' else j.reask_problem end,
    reask_cost = case h.kind when 'reask' then h.cost else j.reask_cost end
  from unnest(p_handed) h
  where j.id = (h.job).id and h.kind not in ('finished', 'failed');
  update public.runs r set made_calls = r.made_calls - t.calls
  from (select (h.job).run_id, count(*) as calls from unnest(p_handed) h where h.kind = 'returned' and (h.job).provider <> '_check' group by 1) t
  where r.id = t.run_id and r.max_calls is not null;
end $$;

create function private.pause_run(p_run uuid, p_code text, p_reason text) returns void
language sql set search_path = '' as $$
  update public.runs set status = 'paused', pause_code = p_code, pause_reason = p_reason
  where id = p_run and status = 'in_progress'
$$;

create function private.hand_in(p_outcomes jsonb) returns void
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
    case when j.progress is null then s.outcome else private.with_progress(s.outcome, s.cost, j.progress) end,
    s.cost, s.payer = 'simulated')::private.handed_job) filter (where j.id is not null)
  into handed from private.settle_leases(p_outcomes) s left join public.jobs j on j.id = s.job_id;
  if handed is null then return; end if;

  perform private.charge_configs(handed);
  perform private.store_results(handed);
  perform private.store_scores(handed);
  perform private.store_pair_verdicts(handed);
  perform private.close_jobs(handed);
  perform private.requeue_jobs(handed);
  perform private.pause_run((h.job).run_id, h.outcome ->> 'code', h.outcome ->> 'error')
  from unnest(handed) h where h.kind = 'pause';
end $$;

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
