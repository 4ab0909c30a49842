-- Scoring a sample of a saved prompt's calls. The api function does it in memory, so that no content has to be kept for it.
create table public.monitors (
  workspace_id uuid not null,
  saved_prompt_id uuid primary key,
  sample_rate double precision not null check (sample_rate between 0 and 1),
  kpis jsonb not null check (private.is_json_list(kpis, 20)),
  max_cost_per_day numeric check (max_cost_per_day > 0 and max_cost_per_day <= 1000000),
  -- It may hold a secret, so reviewers are not given it.
  webhook_url text check (char_length(webhook_url) <= 2000),
  paid_by uuid references auth.users on delete set null,
  -- A judge's call counts at its worst case until it is settled, so a crash cannot pass the cap.
  day date,
  spent numeric not null default 0,
  -- Why the latest sampled call has no score.
  problem text,
  -- The alert rule's state.
  watch jsonb,
  foreign key (workspace_id, saved_prompt_id) references public.saved_prompts (workspace_id, id) on delete cascade
);
create index on public.monitors (workspace_id, saved_prompt_id);
create index on public.monitors (paid_by);
call private.close_table('public.monitors');

-- Scores by other KPIs would look like a change in quality, so the rule then starts afresh.
create function public.set_monitor(p_saved uuid, p_monitor jsonb) returns void
language plpgsql security definer set search_path = '' as $$
declare
  saved constant public.saved_prompts := private.my_saved_prompt(p_saved);
begin
  perform private.require_role(saved.workspace_id, 'editor');
  delete from public.score_events where workspace_id = saved.workspace_id and saved_prompt_id = saved.id and experiment_id is null
    and exists (select from public.monitors where saved_prompt_id = saved.id and kpis <> p_monitor -> 'kpis');
  insert into public.monitors as m (workspace_id, saved_prompt_id, sample_rate, kpis, max_cost_per_day, webhook_url, paid_by)
  select saved.workspace_id, saved.id, sample_rate, kpis, max_cost_per_day, webhook_url, auth.uid()
  from jsonb_populate_record(null::public.monitors, p_monitor)
  on conflict (saved_prompt_id) do update set
    sample_rate = excluded.sample_rate, kpis = excluded.kpis, max_cost_per_day = excluded.max_cost_per_day, webhook_url = excluded.webhook_url,
    paid_by = excluded.paid_by, problem = null, watch = case when m.kpis = excluded.kpis then m.watch end;
end $$;
call private.allow_only('public.set_monitor', 'authenticated');

create function public.read_monitor(p_saved uuid) returns jsonb
language sql stable security definer set search_path = '' as $$
  select jsonb_build_object(
    'sample_rate', coalesce(m.sample_rate, 0), 'kpis', coalesce(m.kpis, '[]'), 'max_cost_per_day', m.max_cost_per_day, 'problem', m.problem,
    'webhook_url', case when private.role_in(s.workspace_id) <> 'reviewer' then m.webhook_url end,
    'spent_today', case when m.day = private.day_of(now()) then m.spent else 0 end,
    'versions', array(
      select to_jsonb(sums) from (
        select version, sum(calls) as calls, sum(errors) as errors, sum(cost) as cost, sum(timed) as timed, sum(latency_ms) as latency_ms,
          sum(scored) as scored, sum(score_sum) as score_sum, sum(score_squares) as score_squares, sum(rated) as rated, sum(feedback_sum) as feedback_sum
        from public.call_days where workspace_id = s.workspace_id and saved_prompt_id = s.id group by version order by version desc) sums),
    'days', array(
      select to_jsonb(d) from public.call_days d
      where workspace_id = s.workspace_id and saved_prompt_id = s.id and day > private.day_of(now()) - 30 order by day, version),
    'alerts', array(
      select to_jsonb(a) from public.alerts a where workspace_id = s.workspace_id and saved_prompt_id = s.id order by created_at desc limit 20))
  from private.my_saved_prompt(p_saved) s left join public.monitors m on m.saved_prompt_id = s.id
$$;
call private.allow_only('public.read_monitor', 'authenticated');

-- As reserve_call, on the account of whoever set the monitor up, and within the day's cap.
create function public.reserve_monitor_call(
  p_saved uuid, p_provider text, p_model text, p_input_bound bigint, p_output_bound integer, p_seconds integer, p_task uuid default null
) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  m public.monitors;
  reservation jsonb;
begin
  perform private.lock_ledger();
  select * into m from public.monitors where saved_prompt_id = p_saved for no key update;
  if m.paid_by is null or coalesce(private.role_in(m.workspace_id, m.paid_by), 'reviewer') = 'reviewer' then
    raise sqlstate 'PT409' using message = 'Whoever set up the monitor can no longer pay for it. Save its settings again.';
  end if;
  reservation := public.reserve_call(m.paid_by, m.workspace_id, 'monitor', p_provider, p_model, p_input_bound, p_output_bound, p_seconds, p_task);
  if reservation is null then return null; end if;
  m.spent := case when m.day = private.day_of(now()) then m.spent else 0 end + coalesce((reservation ->> 'reserved')::numeric, 0);
  if m.max_cost_per_day is not null and (reservation ->> 'reserved' is null or m.spent > m.max_cost_per_day) then
    raise sqlstate 'PT409' using message = format('The next judge''s call could pass the daily cap of $%s.', trim_scale(m.max_cost_per_day));
  end if;
  update public.monitors set day = private.day_of(now()), spent = m.spent where saved_prompt_id = p_saved;
  return reservation;
end $$;
call private.allow_only('public.reserve_monitor_call', 'service_role');

-- Each item is {id, saved_prompt_id, charges}, with the call's score and scores or a problem.
create function public.store_call_scores(p_scored jsonb) returns void
language plpgsql security definer set search_path = '' as $$
declare
  item jsonb;
  call public.prompt_calls;
  keeps boolean;
  refund numeric;
begin
  perform private.lock_ledger();
  for item in select jsonb_array_elements(p_scored) loop
    select keep_calls into keeps from public.saved_prompts where id = (item ->> 'saved_prompt_id')::uuid for share;
    refund := 0;
    if item -> 'charges' <> '[]' then
      with held as materialized (
        select id, reserved from public.leases where private.day_of(taken_at) = private.day_of(now())
          and id = any (array(select (value ->> 'lease_id')::uuid from jsonb_array_elements(item -> 'charges'))))
      select coalesce(sum(h.reserved - coalesce(s.cost, 0)), 0) into refund
      from private.settle_leases(item -> 'charges') s left join held h on h.id = (s.outcome ->> 'lease_id')::uuid;
    end if;
    update public.monitors set spent = spent - refund, problem = item ->> case when keeps then 'problem' else 'plain_problem' end
    where saved_prompt_id = (item ->> 'saved_prompt_id')::uuid;
    continue when not item ? 'score';
    update public.prompt_calls set score = round((item ->> 'score')::numeric, 12),
      scores = case when keeps then item -> 'scores' else private.without_reasons(item -> 'scores') end
    where id = (item ->> 'id')::uuid and score is null returning * into call;
    continue when not found;
    insert into public.score_events (workspace_id, saved_prompt_id, version, score) values (call.workspace_id, call.saved_prompt_id, call.version, call.score);
    perform private.count_in_experiment(call, value ->> 'name', (value ->> 'score')::double precision) from jsonb_array_elements(item -> 'scores');
  end loop;
end $$;
call private.allow_only('public.store_call_scores', 'service_role');
