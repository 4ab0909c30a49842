-- Generated from supabase/schemas by `npm run db:migration`.

set check_function_bodies = off;

DROP FUNCTION "private"."score_digest"(uuid, timestamp with time zone);

ALTER TABLE "public"."run_evaluators" DROP COLUMN "digested_at";

ALTER TABLE "public"."run_evaluators" DROP COLUMN "first_digest";

ALTER TABLE "public"."run_evaluators" ADD COLUMN "outdated" boolean NOT NULL DEFAULT false;

ALTER TABLE "public"."run_evaluators" ADD COLUMN "replaces" uuid;

CREATE OR REPLACE FUNCTION private.carry_over_kpis(p_run public.runs, p_added uuid[])
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  unplaced uuid[] := p_added;
  added public.run_evaluators;
  renamed uuid;
begin
  for added in select * from public.run_evaluators where id = any (p_added) order by position loop
    select old.id into renamed from private.unclaimed_evaluators(p_run, unplaced) old
    where (old.name, old.parameters) is distinct from (added.name, added.parameters) and private.rubric_of(old) = private.rubric_of(added)
      and not old.outdated
    order by old.name = added.name desc, (old.source_id = added.source_id) is true desc, old.retired_at desc, old.position limit 1;
    continue when not found;
    delete from public.run_evaluators where id = added.id;
    update public.run_evaluators set retired_at = null, name = added.name, call_key = added.call_key, position = added.position,
      parameters = added.parameters, weight = added.weight, pass_threshold = added.pass_threshold,
      source_id = coalesce(added.source_id, source_id)
    where id = renamed;
  end loop;

  for added in select * from public.run_evaluators where id = any (p_added) order by position loop
    select old.id into added.replaces from private.unclaimed_evaluators(p_run, unplaced) old
    where old.outdated and private.rubric_of(old) = private.rubric_of(added)
    order by old.name = added.name desc, old.retired_at desc, old.position limit 1;
    update public.run_evaluators set replaces = added.replaces, kpi = coalesce((
      select old.kpi from private.unclaimed_evaluators(p_run, unplaced) old
      where old.source_id = added.source_id or old.name = added.name or old.id = added.replaces
      order by (old.source_id = added.source_id) is true desc, old.name = added.name desc, old.retired_at desc, old.position
      limit 1), id::text)
    where id = added.id;
    unplaced := array_remove(unplaced, added.id);
  end loop;
end $function$;

CREATE OR REPLACE FUNCTION private.scoring_key(p_workspace uuid, p_run uuid)
 RETURNS text
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select md5(coalesce(string_agg(id || ' ' || weight, ' ' order by id), '')) from (
    select weight, case when replaces is null or exists (
      select result_id, score from public.scores where evaluator_id = e.replaces
      except
      select result_id, score from public.scores where evaluator_id = e.id) then id else replaces end as id
    from public.run_evaluators e where workspace_id = p_workspace and run_id = p_run and retired_at is null) scoring
$function$;

CREATE OR REPLACE FUNCTION public.baseline_sums(p_run uuid, p_baseline uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select jsonb_build_object(
    'session_id', earlier.id, 'session_name', earlier.name, 'simulated', earlier.simulated,
    'finished', earlier.finished, 'rows', coalesce(baseline.row_limit, earlier.row_count),
    'same_evaluators', private.scoring_of(run.id) is not distinct from private.scoring_of(earlier.id),
    'outdated_sessions', array(
      select name from public.runs r where id in (earlier.id, run.id) and exists (
        select from public.run_evaluators
        where workspace_id = r.workspace_id and run_id = r.id and retired_at is null and outdated and type <> 'judge')
      order by id = run.id),
    'config', public.run_summary(earlier.id) -> 'configs' -> baseline.position,
    'pairs', (
      select coalesce(jsonb_agg(to_jsonb(pair) - 'position' order by pair.position), '[]') from (
        select baseline.id as a, c.id as b, c.position, count(d.difference) as n, coalesce(sum(d.difference), 0) as sum,
          coalesce(sum(d.difference * d.difference), 0) as squares,
          count(*) filter (where d.difference > 0) as wins, count(*) filter (where d.difference < 0) as losses
        from public.run_configs c left join (
          select config_id, score - baseline_score as difference from private.scores_beside(
            baseline, run.id, array(select id from public.run_configs where workspace_id = run.workspace_id and run_id = run.id))
        ) d on d.config_id = c.id
        where c.workspace_id = run.workspace_id and c.run_id = run.id and c.id <> baseline.id
        group by c.id, c.position) pair))
  from public.runs run
  join public.run_configs baseline on baseline.workspace_id = run.workspace_id and baseline.id = p_baseline
  join public.runs earlier on earlier.id = baseline.run_id
  where run.id = p_run
$function$;

CREATE OR REPLACE FUNCTION public.rescore_run(p_run uuid, p_evaluators jsonb, p_max_cost numeric DEFAULT NULL::numeric)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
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
  -- Without its key, an outdated evaluator retires with its scores, and a new one scores beside it.
  update public.run_evaluators set call_key = id::text where id = any (known) and outdated;

  perform private.set_run_evaluators(run, p_evaluators);
  perform private.carry_over_kpis(run, array(
    select id from public.run_evaluators where workspace_id = run.workspace_id and run_id = run.id and id <> all (known)));
  present := private.evaluator_settings(run);

  -- Neither a re-score that changes nothing nor one that follows a failed one closes the way back.
  update public.runs set earlier_scoring = jsonb_build_object('evaluators', settings, 'errors', run.errors)
  where id = run.id and (earlier_scoring is null or present <> settings and run.errors <= (earlier_scoring ->> 'errors')::integer);

  -- An evaluator that is brought back tries again where it had failed.
  delete from public.scores s using public.run_evaluators e
  where e.workspace_id = run.workspace_id and e.run_id = run.id and e.retired_at is null and s.evaluator_id = e.id
    and s.error is not null and e.id <> all (active);
  perform private.recompute_means(run);
  perform private.change_cap(run.id, p_max_cost);
  perform private.run_all_rows(run.id);
end $function$;

reset check_function_bodies;

-- Checks have been corrected since 0.1.0, which also left an evaluator's variables as typed.
update public.run_evaluators e set outdated = true
where call_key like 'unfilled %' or type <> 'judge' and exists (select from public.scores where evaluator_id = e.id);
