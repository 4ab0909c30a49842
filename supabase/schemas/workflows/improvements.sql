-- Improving a prompt from a run's failures. The rewriting model reads one half of the rows, and the rewrite is tried on the other.

create table public.improvements (
  -- The run of the original against the rewrite. Its description is the assistant's diagnosis.
  run_id uuid not null,
  workspace_id uuid not null,
  -- The configuration that was rewritten.
  config_id uuid not null,
  -- How many failures the model read.
  cases integer not null check (cases > 0),
  simulated boolean not null,
  created_at timestamptz not null default now(),
  primary key (workspace_id, run_id),
  foreign key (workspace_id, run_id) references public.runs (workspace_id, id) on delete cascade,
  foreign key (workspace_id, config_id) references public.run_configs (workspace_id, id) on delete cascade
);
create index on public.improvements (config_id, workspace_id);
call private.open_to_members('public.improvements', '{select}');

-- Rows that give the prompt the same input are one group, whatever their case, spacing or other columns. The groups are
-- shuffled with the run's id as the seed and dealt in turn, band of scores by band, so both sides get their share of failures.
-- Gives the worst cases of one side, and only the ids of the other.
create function public.split_for_rewrite(p_run_config uuid) returns jsonb
language sql stable set search_path = '' set statement_timeout = '60s' as $$
  with config as (
    select c.id, c.run_id, c.workspace_id, p.variables
    from public.run_configs c join public.run_prompts p on p.id = c.prompt_id where c.id = p_run_config
  ), scored as materialized (
    select r.id, r.position, worst.id as result_id, worst.score, md5(c.run_id::text || array(
      select lower(btrim(regexp_replace(coalesce(r.variable_values ->> name, ''), '\s+', ' ', 'g')))
      from unnest(c.variables) name)::text) as lot
    from config c
    join public.run_rows r on r.run_id = c.run_id and r.workspace_id = c.workspace_id
    left join lateral (
      select id, score from public.results
      where row_id = r.id and workspace_id = r.workspace_id and config_id = c.id and score is not null
      order by score, repeat limit 1) worst on true
  ), groups as materialized (
    select lot, array_agg(id order by position) as row_ids, min(score) as score,
      (array_agg(result_id order by score, position))[1] as result_id,
      row_number() over (order by floor(min(score) * 4), lot) % 2 = 0 as held_out
    from scored group by lot
  ), failures as (
    select lot, result_id, score from groups where not held_out and score < 1 order by score, lot limit 12)
  select jsonb_build_object(
    'inputs', (select count(*) from groups),
    'held_out', to_jsonb(array(select unnest(row_ids) from groups where held_out order by lot limit 1000)),
    'cases', (
      select coalesce(jsonb_agg(jsonb_build_object(
        'values', (select coalesce(jsonb_object_agg(key, left(value, 5000)), '{}') from jsonb_each_text(r.variable_values)),
        'output', left(o.output, 5000),
        'scores', (
          select jsonb_agg(jsonb_build_object('name', e.name, 'score', s.score, 'reason', coalesce(s.reason, '')) order by e.position)
          from public.scores s join public.run_evaluators e on e.id = s.evaluator_id and e.retired_at is null
          where s.workspace_id = o.workspace_id and s.result_id = o.id and s.score is not null)
      ) order by f.score, f.lot), '[]')
      from failures f join public.results o on o.id = f.result_id join public.run_rows r on r.id = o.row_id))
$$;
call private.allow_only('public.split_for_rewrite', 'authenticated');

-- A run of a configuration against its rewrite on the given rows, with everything else as it was. Nothing is reused:
-- the split went by the first run's scores, so the original needs fresh ones.
create function public.create_improvement(p_run_config uuid, p_run_rows uuid[], p_rewrite jsonb) returns uuid
language plpgsql security definer set search_path = '' as $$
declare
  config public.run_configs;
  source public.runs;
  trial public.runs;
  original jsonb;
begin
  select * into config from public.run_configs
  where id = p_run_config and workspace_id = any (array(select private.my_workspaces())) for key share;
  if not found then raise sqlstate 'PT404' using message = 'Configuration not found'; end if;
  perform private.require_role(config.workspace_id, 'editor');
  select * into source from public.runs where id = config.run_id;
  select to_jsonb(p) into original from public.run_prompts p where id = config.prompt_id;

  insert into public.runs (workspace_id, task_id, dataset_id, name, description, columns, repeats, max_cost, row_count)
  select source.workspace_id, source.task_id, source.dataset_id, left('Rewrite of ' || config.label || ': ' || source.name, 300),
    left(p_rewrite ->> 'note', 10000), source.columns, source.repeats, source.max_cost, count(*)
  from public.run_rows where id = any (p_run_rows) and run_id = source.id
  returning * into trial;
  if trial.row_count = 0 then raise sqlstate 'PT400' using message = 'The session has none of these samples.'; end if;

  perform private.add_run_configs(trial,
    jsonb_build_array(
      original || '{"label": "Original"}',
      original || jsonb_build_object('label', 'Rewrite', 'variant_id', null, 'messages', p_rewrite -> 'messages')),
    jsonb_build_array(
      to_jsonb(config) || '{"label": "Original", "prompt": 0}', to_jsonb(config) || '{"label": "Rewrite", "prompt": 1}'));
  perform private.set_run_evaluators(trial, (
    select jsonb_agg(to_jsonb(e) order by position) from public.run_evaluators e
    where workspace_id = source.workspace_id and run_id = source.id and retired_at is null));
  perform private.recount_run(trial.id);

  insert into public.run_rows (workspace_id, run_id, position, source_row_id, variable_values)
  select workspace_id, trial.id, row_number() over (order by position) - 1, source_row_id, variable_values
  from public.run_rows where id = any (p_run_rows) and run_id = source.id;
  insert into public.improvements (run_id, workspace_id, config_id, cases, simulated)
  values (trial.id, trial.workspace_id, config.id, (p_rewrite ->> 'cases')::integer, (p_rewrite ->> 'simulated')::boolean);
  return trial.id;
end $$;
call private.allow_only('public.create_improvement', 'authenticated');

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
    from public.run_evaluators e where e.run_id = (select run_id from trial) and e.type = 'judge' and e.retired_at is null
    union all
    -- Both orders of a pair make one call for each of its outputs.
    select (select avg(cost) from public.pair_verdicts where evaluator_id = e.id and not reused and winner is not null)
    from public.run_evaluators e where e.run_id = (select run_id from trial) and e.type = 'pairwise' and e.retired_at is null)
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
