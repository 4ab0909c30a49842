-- The sums of one version's calls on one UTC day, kept by triggers. They outlast the calls, and no page has to read those.
create table public.call_days (
  workspace_id uuid not null,
  saved_prompt_id uuid not null,
  day date not null,
  version integer not null,
  calls bigint not null default 0,
  -- Those that have not expired.
  stored bigint not null default 0,
  errors bigint not null default 0,
  cost numeric not null default 0,
  timed bigint not null default 0,
  latency_ms bigint not null default 0,
  scored bigint not null default 0,
  score_sum double precision not null default 0,
  score_squares double precision not null default 0,
  rated bigint not null default 0,
  feedback_sum double precision not null default 0,
  primary key (workspace_id, saved_prompt_id, day, version),
  foreign key (workspace_id, saved_prompt_id) references public.saved_prompts (workspace_id, id) on delete cascade
);
call private.open_to_members('public.call_days', '{select}');

create function private.count_new_calls() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  insert into public.call_days as d (workspace_id, saved_prompt_id, day, version, calls, stored, errors, cost, timed, latency_ms,
    scored, score_sum, score_squares)
  select workspace_id, saved_prompt_id, private.day_of(created_at), version, count(*), count(*), count(error), coalesce(sum(cost), 0),
    count(latency_ms), coalesce(sum(latency_ms), 0), count(score), coalesce(sum(score), 0), coalesce(sum(score * score), 0)
  from added group by 1, 2, 3, 4
  on conflict (workspace_id, saved_prompt_id, day, version) do update set
    calls = d.calls + excluded.calls, stored = d.stored + excluded.stored, errors = d.errors + excluded.errors, cost = d.cost + excluded.cost,
    timed = d.timed + excluded.timed, latency_ms = d.latency_ms + excluded.latency_ms, scored = d.scored + excluded.scored,
    score_sum = d.score_sum + excluded.score_sum, score_squares = d.score_squares + excluded.score_squares;
  update public.experiments e set calls = array(
    select known + (select count(*) from added where experiment_id = e.id and version = arm)
    from unnest(e.versions, e.calls) with ordinality arms(arm, known, n) order by n)
  where id = any (array(select experiment_id from added where experiment_id is not null));
  return null;
end $$;
create trigger count_new after insert on public.prompt_calls referencing new table as added
  for each statement execute function private.count_new_calls();

create function private.count_call_scores() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.call_days set
    scored = scored + num_nonnulls(new.score) - num_nonnulls(old.score),
    score_sum = score_sum + coalesce(new.score, 0) - coalesce(old.score, 0),
    score_squares = score_squares + coalesce(new.score, 0) ^ 2 - coalesce(old.score, 0) ^ 2,
    rated = rated + num_nonnulls(new.feedback_score) - num_nonnulls(old.feedback_score),
    feedback_sum = feedback_sum + coalesce(new.feedback_score, 0) - coalesce(old.feedback_score, 0)
  where (workspace_id, saved_prompt_id, day, version) = (new.workspace_id, new.saved_prompt_id, private.day_of(new.created_at), new.version);
  return null;
end $$;
create trigger count_scores after update of score, feedback_score on public.prompt_calls
  for each row execute function private.count_call_scores();

create function private.count_expired_calls() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.call_days d set stored = d.stored - t.calls
  from (select workspace_id, saved_prompt_id, private.day_of(created_at) as day, version, count(*) as calls from expired group by 1, 2, 3, 4) t
  where (d.workspace_id, d.saved_prompt_id, d.day, d.version) = (t.workspace_id, t.saved_prompt_id, t.day, t.version)
    and exists (select from public.saved_prompts where id = t.saved_prompt_id);
  return null;
end $$;
create trigger count_expired after delete on public.prompt_calls referencing old table as expired
  for each statement execute function private.count_expired_calls();
