-- What to know before a rewrite is tested, and before it replaces its variant.

-- The comparison makes every call afresh, on the held-out rows of the whole run. So the estimate goes by what one
-- output and its present scores first cost, however few of them the run paid for. The cost is null when unknown.
create function public.estimate_improvement(p_run_config uuid) returns jsonb
language sql stable set search_path = '' set statement_timeout = '60s' as $$
  with trial as materialized (
    select r.id as run_id, held.rows, 2 * held.rows * r.repeats as outputs
    from public.run_configs c join public.runs r on r.id = c.run_id,
      jsonb_array_length(public.split_for_rewrite(c.id) -> 'held_out') held(rows)
    where c.id = p_run_config
  ), steps as (
    select avg(case when reused then original_cost else cost end) as cost
    from public.results where config_id = p_run_config and output is not null
    union all
    select (
      select avg(case when s.reused then (
        select cost from public.scores where call_key = s.call_key and score is not null and not reused limit 1) else s.cost end)
      from public.results o join public.scores s on s.workspace_id = o.workspace_id and s.result_id = o.id
      where o.config_id = p_run_config and s.evaluator_id = e.id)
    from public.run_evaluators e where e.run_id = (select run_id from trial) and e.type = 'judge' and e.retired_at is null)
  select jsonb_build_object('rows', rows, 'calls', outputs * (select count(*) from steps),
    'cost', outputs * (select case when count(cost) = count(*) then sum(cost) end from steps))
  from trial
$$;
call private.allow_only('public.estimate_improvement', 'authenticated');

create function public.variant_edited_since(p_run_prompt uuid) returns boolean
language sql stable set search_path = '' as $$
  select exists (
    select 1 from public.run_prompts p
    join public.variants v on v.id = p.variant_id
    join public.variant_versions ran on ran.workspace_id = v.workspace_id and ran.variant_id = v.id and ran.version = p.version
    where p.id = p_run_prompt and ran.prompt <> private.current_prompt(v))
$$;
call private.allow_only('public.variant_edited_since', 'authenticated');
