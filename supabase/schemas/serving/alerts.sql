-- The worker shows new scores to the rules in domain/stats/live, stores their state, and announces what they find.

-- For an experiment's tally, or else for the monitor's alert rule. It is deleted once that has seen it.
create table public.score_events (
  id bigint generated always as identity primary key,
  workspace_id uuid not null,
  saved_prompt_id uuid not null,
  experiment_id uuid,
  version integer not null,
  score double precision not null,
  -- Breaks ties between equal scores.
  lot double precision not null default random(),
  created_at timestamptz not null default now(),
  foreign key (workspace_id, saved_prompt_id) references public.saved_prompts (workspace_id, id) on delete cascade
);
create index on public.score_events (workspace_id, saved_prompt_id);
call private.close_table('public.score_events');

create table public.alerts (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null,
  saved_prompt_id uuid not null,
  -- The one that most of the recent low scores came from.
  version integer not null,
  earlier_mean double precision not null,
  recent_mean double precision not null,
  recent_calls integer not null,
  created_at timestamptz not null default now(),
  dismissed_at timestamptz,
  -- Sending it: what is still to go, and why the last attempt failed.
  unsent text[] not null default '{mail,webhook}',
  attempts integer not null default 0,
  problem text,
  foreign key (workspace_id, saved_prompt_id) references public.saved_prompts (workspace_id, id) on delete cascade
);
create index on public.alerts (workspace_id, saved_prompt_id, created_at desc);
create index alerts_to_send on public.alerts (id) where unsent <> '{}' and attempts < 3;
call private.open_to_members('public.alerts', '{select}');

-- {streams, alerts}: each rule that has new scores, and the alerts that are due for an attempt, a minute apart.
create function public.take_live_work() returns jsonb
language sql security definer set search_path = '' as $$
  with streams as (
    select saved_prompt_id, experiment_id, jsonb_agg(to_jsonb(e) order by id) as events
    from (select * from public.score_events where created_at <= now() order by id limit 5000) e group by 1, 2
  ), due as (
    update public.alerts set attempts = attempts + 1
    where unsent <> '{}' and attempts < 3 and created_at + attempts * interval '1 minute' <= now() returning *)
  select jsonb_build_object(
    'streams', array(
      select to_jsonb(s) || jsonb_build_object('watch', m.watch, 'tally', x.tally, 'versions', x.versions)
      from streams s left join public.monitors m using (saved_prompt_id) left join public.experiments x on x.id = s.experiment_id),
    'alerts', array(
      select to_jsonb(a) || jsonb_build_object('title', p.title, 'webhook_url', m.webhook_url, 'addresses', array(
        select u.email from public.workspace_members w join auth.users u on u.id = w.user_id
        where w.workspace_id = a.workspace_id and (w.role = 'owner' or w.user_id = m.paid_by) and u.email is not null))
      from due a join public.saved_prompts p on p.id = a.saved_prompt_id left join public.monitors m on m.saved_prompt_id = p.id))
$$;
call private.allow_only('public.take_live_work', 'service_role');

-- Of several workers that were shown the same scores, only the first is heard.
create function public.record_live_look(p_saved uuid, p_events jsonb, p_state jsonb, p_alerts jsonb, p_experiment uuid default null) returns void
language plpgsql security definer set search_path = '' as $$
declare
  seen constant bigint[] := array(select jsonb_array_elements_text(p_events)::bigint);
begin
  perform private.lock_ledger();
  if (select count(*) from public.score_events where id = any (seen)) < cardinality(seen) then return; end if;
  delete from public.score_events where id = any (seen);
  update public.experiments set tally = p_state where id = p_experiment;
  update public.monitors set watch = p_state where saved_prompt_id = p_saved and p_experiment is null;
  insert into public.alerts (workspace_id, saved_prompt_id, version, earlier_mean, recent_mean, recent_calls)
  select s.workspace_id, s.id, a.version, a.earlier_mean, a.recent_mean, a.recent_calls
  from public.saved_prompts s, jsonb_populate_recordset(null::public.alerts, p_alerts) a where s.id = p_saved;
end $$;
call private.allow_only('public.record_live_look', 'service_role');

create function public.record_alert_attempt(p_alert uuid, p_unsent text[], p_problem text default null) returns void
language sql security definer set search_path = '' as $$
  update public.alerts set unsent = p_unsent, problem = p_problem where id = p_alert
$$;
call private.allow_only('public.record_alert_attempt', 'service_role');

create function public.dismiss_alert(p_alert uuid) returns void
language plpgsql security definer set search_path = '' as $$
begin
  perform private.require_role(workspace_id, 'editor') from public.alerts where id = p_alert and workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Alert not found'; end if;
  update public.alerts set dismissed_at = coalesce(dismissed_at, now()) where id = p_alert;
end $$;
call private.allow_only('public.dismiss_alert', 'authenticated');
