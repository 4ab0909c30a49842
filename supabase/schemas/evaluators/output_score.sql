-- An output's one score, from those of its evaluators.
create type private.score_part as (score double precision, weight double precision, pass_threshold double precision, is_assertion boolean);

-- A mean over some of the evaluators would not compare with a mean over all, so it waits for all.
-- An assertion has no degrees: it counts as 1, or else the whole output scores 0.
create function private.output_score(p_parts private.score_part[]) returns double precision
language plpgsql immutable strict set search_path = '' as $$
declare
  part private.score_part;
  points double precision := 0;
  weights double precision := 0;
  has_failed boolean := false;
begin
  foreach part in array p_parts loop
    if part.score is null then return null; end if;
    has_failed := has_failed or part.is_assertion and part.score < part.pass_threshold;
    points := points + case when part.is_assertion then 1 else part.score end * part.weight;
    weights := weights + part.weight;
  end loop;
  return case when has_failed then 0 else points / weights end;
end $$;

create function private.update_result_scores(p_results uuid[]) returns void
language plpgsql set search_path = '' as $$
begin
  update public.results o set score = (
    select private.output_score(array_agg((s.score, e.weight, e.pass_threshold, private.is_assertion(e))::private.score_part))
    from public.run_evaluators e
    left join public.scores s on s.workspace_id = o.workspace_id and s.result_id = o.id and (s.evaluator_id = e.id) is true
    where e.workspace_id = o.workspace_id and e.run_id = o.run_id and e.retired_at is null and e.type <> 'pairwise')
  where o.id = any (p_results);
end $$;
