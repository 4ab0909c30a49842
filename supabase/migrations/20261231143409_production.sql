-- Generated from supabase/schemas by `npm run db:migration`.

set check_function_bodies = off;

DROP INDEX "public"."prompt_calls_created_at_idx";

DROP VIEW "public"."live_saved_prompts";

DROP FUNCTION "private"."use_token"(text, integer, text, text);

DROP FUNCTION "public"."begin_prompt_call"(text, uuid, bigint, integer, integer, uuid, text, integer, text);

DROP FUNCTION "public"."end_prompt_call"(jsonb, jsonb);

DROP FUNCTION "public"."identify_token"(text, integer, text);

DROP FUNCTION "public"."reserve_call"(uuid, uuid, text, text, text, bigint, integer, integer, uuid);

CREATE TABLE "public"."alerts" ("id" uuid NOT NULL DEFAULT gen_random_uuid(), "workspace_id" uuid NOT NULL, "saved_prompt_id" uuid NOT NULL, "version" integer NOT NULL, "earlier_mean" double precision NOT NULL, "recent_mean" double precision NOT NULL, "recent_calls" integer NOT NULL, "created_at" timestamp with time zone NOT NULL DEFAULT now(), "dismissed_at" timestamp with time zone, "unsent" text[] NOT NULL DEFAULT '{mail,webhook}'::text[], "attempts" integer NOT NULL DEFAULT 0, "problem" text, CONSTRAINT "alerts_pkey" PRIMARY KEY (id));

ALTER TABLE "public"."alerts" ENABLE ROW LEVEL SECURITY;

REVOKE ALL ON TABLE "public"."alerts" FROM "anon";

REVOKE ALL ON TABLE "public"."alerts" FROM "service_role";

CREATE TABLE "public"."call_days" ("workspace_id" uuid NOT NULL, "saved_prompt_id" uuid NOT NULL, "day" date NOT NULL, "version" integer NOT NULL, "calls" bigint NOT NULL DEFAULT 0, "stored" bigint NOT NULL DEFAULT 0, "errors" bigint NOT NULL DEFAULT 0, "cost" numeric NOT NULL DEFAULT 0, "timed" bigint NOT NULL DEFAULT 0, "latency_ms" bigint NOT NULL DEFAULT 0, "scored" bigint NOT NULL DEFAULT 0, "score_sum" double precision NOT NULL DEFAULT 0, "score_squares" double precision NOT NULL DEFAULT 0, "rated" bigint NOT NULL DEFAULT 0, "feedback_sum" double precision NOT NULL DEFAULT 0, CONSTRAINT "call_days_pkey" PRIMARY KEY (workspace_id, saved_prompt_id, day, version));

ALTER TABLE "public"."call_days" ENABLE ROW LEVEL SECURITY;

REVOKE ALL ON TABLE "public"."call_days" FROM "anon";

REVOKE ALL ON TABLE "public"."call_days" FROM "service_role";

CREATE TABLE "public"."experiment_users" ("workspace_id" uuid NOT NULL, "experiment_id" uuid NOT NULL, "subject" text NOT NULL, CONSTRAINT "experiment_users_pkey" PRIMARY KEY (workspace_id, experiment_id, subject));

ALTER TABLE "public"."experiment_users" ENABLE ROW LEVEL SECURITY;

REVOKE ALL ON TABLE "public"."experiment_users" FROM "anon";

REVOKE ALL ON TABLE "public"."experiment_users" FROM "authenticated";

REVOKE ALL ON TABLE "public"."experiment_users" FROM "service_role";

CREATE TABLE "public"."experiments" ("id" uuid NOT NULL DEFAULT gen_random_uuid(), "workspace_id" uuid NOT NULL, "saved_prompt_id" uuid NOT NULL, "versions" integer[] NOT NULL, "calls" bigint[] NOT NULL, "metric" text NOT NULL, "tally" jsonb, "created_at" timestamp with time zone NOT NULL DEFAULT now(), "stopped_at" timestamp with time zone, CONSTRAINT "an_experiment_has_2_to_4_versions" CHECK (((cardinality(versions) >= 2) AND (cardinality(versions) <= 4))), CONSTRAINT "experiments_metric_check" CHECK (((char_length(metric) >= 1) AND (char_length(metric) <= 200))), CONSTRAINT "experiments_pkey" PRIMARY KEY (id), CONSTRAINT "experiments_workspace_id_id_key" UNIQUE (workspace_id, id));

ALTER TABLE "public"."experiments" ENABLE ROW LEVEL SECURITY;

REVOKE ALL ON TABLE "public"."experiments" FROM "anon";

REVOKE ALL ON TABLE "public"."experiments" FROM "service_role";

CREATE TABLE "public"."monitors" ("workspace_id" uuid NOT NULL, "saved_prompt_id" uuid NOT NULL, "sample_rate" double precision NOT NULL, "kpis" jsonb NOT NULL, "max_cost_per_day" numeric, "webhook_url" text, "paid_by" uuid, "day" date, "spent" numeric NOT NULL DEFAULT 0, "problem" text, "watch" jsonb, CONSTRAINT "monitors_max_cost_per_day_check" CHECK (((max_cost_per_day > (0)::numeric) AND (max_cost_per_day <= (1000000)::numeric))), CONSTRAINT "monitors_pkey" PRIMARY KEY (saved_prompt_id), CONSTRAINT "monitors_sample_rate_check" CHECK (((sample_rate >= (0)::double precision) AND (sample_rate <= (1)::double precision))), CONSTRAINT "monitors_webhook_url_check" CHECK ((char_length(webhook_url) <= 2000)), CONSTRAINT "monitors_kpis_check" CHECK (private.is_json_list(kpis, 20)));

ALTER TABLE "public"."monitors" ENABLE ROW LEVEL SECURITY;

REVOKE ALL ON TABLE "public"."monitors" FROM "anon";

REVOKE ALL ON TABLE "public"."monitors" FROM "authenticated";

REVOKE ALL ON TABLE "public"."monitors" FROM "service_role";

CREATE TABLE "public"."score_events" ("id" bigint GENERATED ALWAYS AS IDENTITY NOT NULL, "workspace_id" uuid NOT NULL, "saved_prompt_id" uuid NOT NULL, "experiment_id" uuid, "version" integer NOT NULL, "score" double precision NOT NULL, "lot" double precision NOT NULL DEFAULT random(), "created_at" timestamp with time zone NOT NULL DEFAULT now(), CONSTRAINT "score_events_pkey" PRIMARY KEY (id));

ALTER TABLE "public"."score_events" ENABLE ROW LEVEL SECURITY;

REVOKE ALL ON TABLE "public"."score_events" FROM "anon";

REVOKE ALL ON TABLE "public"."score_events" FROM "authenticated";

REVOKE ALL ON TABLE "public"."score_events" FROM "service_role";

ALTER TABLE "public"."prompt_calls" ADD COLUMN "experiment_id" uuid;

ALTER TABLE "public"."prompt_calls" ADD COLUMN "subject" text;

ALTER TABLE "public"."prompt_calls" ADD COLUMN "score" double precision;

ALTER TABLE "public"."prompt_calls" ADD COLUMN "scores" jsonb;

ALTER TABLE "public"."prompt_calls" ADD COLUMN "feedback_score" double precision;

ALTER TABLE "public"."prompt_calls" ADD COLUMN "comment" text;

ALTER TABLE "public"."prompt_calls" ADD COLUMN "correction" text;

ALTER TABLE "public"."saved_prompts" ADD COLUMN "retention_days" integer NOT NULL DEFAULT 30;

CREATE OR REPLACE FUNCTION private.count_call_scores()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  update public.call_days set
    scored = scored + num_nonnulls(new.score) - num_nonnulls(old.score),
    score_sum = score_sum + coalesce(new.score, 0) - coalesce(old.score, 0),
    score_squares = score_squares + coalesce(new.score, 0) ^ 2 - coalesce(old.score, 0) ^ 2,
    rated = rated + num_nonnulls(new.feedback_score) - num_nonnulls(old.feedback_score),
    feedback_sum = feedback_sum + coalesce(new.feedback_score, 0) - coalesce(old.feedback_score, 0)
  where (workspace_id, saved_prompt_id, day, version) = (new.workspace_id, new.saved_prompt_id, private.day_of(new.created_at), new.version);
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.count_expired_calls()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  update public.call_days d set stored = d.stored - t.calls
  from (select workspace_id, saved_prompt_id, private.day_of(created_at) as day, version, count(*) as calls from expired group by 1, 2, 3, 4) t
  where (d.workspace_id, d.saved_prompt_id, d.day, d.version) = (t.workspace_id, t.saved_prompt_id, t.day, t.version)
    and exists (select from public.saved_prompts where id = t.saved_prompt_id);
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.count_in_experiment(c public.prompt_calls, p_metric text, p_score double precision)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  if c.experiment_id is null or p_score is null then return; end if;
  insert into public.experiment_users (workspace_id, experiment_id, subject)
  select workspace_id, id, c.subject from public.experiments where id = c.experiment_id and metric = p_metric and stopped_at is null
  on conflict do nothing;
  if not found then return; end if;
  insert into public.score_events (workspace_id, saved_prompt_id, experiment_id, version, score)
  values (c.workspace_id, c.saved_prompt_id, c.experiment_id, c.version, p_score);
end $function$;

CREATE OR REPLACE FUNCTION private.count_new_calls()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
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
end $function$;

CREATE OR REPLACE FUNCTION private.end_experiment_for_live_version()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  perform private.stop_experiments(new.id);
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.forget_call_texts()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  update public.prompt_calls set variable_values = null, output = null, thinking = null, comment = null, correction = null,
    error = private.plain_error(error), scores = private.without_reasons(scores)
  where workspace_id = new.workspace_id and saved_prompt_id = new.id and num_nonnulls(variable_values, comment, correction, scores) > 0;
  update public.monitors set problem = null where saved_prompt_id = new.id;
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.my_saved_prompt(p_saved uuid)
 RETURNS public.saved_prompts
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
declare
  wanted public.saved_prompts;
begin
  select * into wanted from public.saved_prompts where id = p_saved and workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Saved prompt not found'; end if;
  return wanted;
end $function$;

CREATE OR REPLACE FUNCTION private.plain_error(p_error text)
 RETURNS text
 LANGUAGE sql
 IMMUTABLE STRICT
 SET search_path TO ''
AS $function$ select 'The call failed. Its reason is not kept, like its content.' $function$;

CREATE OR REPLACE FUNCTION private.stop_experiments(p_saved uuid)
 RETURNS void
 LANGUAGE sql
 SET search_path TO ''
AS $function$
  with stopped as (update public.experiments set stopped_at = now() where saved_prompt_id = p_saved and stopped_at is null returning workspace_id, id)
  delete from public.experiment_users where (workspace_id, experiment_id) in (table stopped)
$function$;

CREATE OR REPLACE FUNCTION private.use_token(p_hash text, p_rate integer, p_scope text, p_path text, p_count integer DEFAULT 1)
 RETURNS public.api_tokens
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  token public.api_tokens;
begin
  update public.api_tokens set
    last_used_at = now(),
    window_requests = case when window_ends_at > now() then window_requests + p_count else p_count end,
    window_ends_at = case when window_ends_at > now() then window_ends_at else now() + interval '1 minute' end
  where token_hash = p_hash returning * into token;
  if not found then
    raise sqlstate 'PT401' using message = 'The token is not valid.';
  elsif token.scope not in ('full', p_scope) then
    raise sqlstate 'PT403' using message = 'This token can only run saved prompts.';
  elsif token.window_requests > p_rate then
    raise sqlstate 'PT429' using message = format('This token is over its limit of %s requests a minute.', p_rate),
      detail = least(60, ceil(extract(epoch from token.window_ends_at - now())))::integer;
  end if;
  perform private.log_action(token.user_id, p_path) from generate_series(1, p_count);
  return token;
end $function$;

CREATE OR REPLACE FUNCTION private.version_for(e public.experiments, p_subject text)
 RETURNS integer
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$
  select e.versions[1 + ('x' || left(md5(e.id || p_subject), 7))::bit(28)::integer % cardinality(e.versions)]
$function$;

CREATE OR REPLACE FUNCTION private.without_reasons(p_scores jsonb)
 RETURNS jsonb
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$
  select jsonb_agg(value - 'reason') from jsonb_array_elements(p_scores)
$function$;

CREATE OR REPLACE FUNCTION public.add_calls_to_dataset(p_saved uuid, p_calls jsonb, p_dataset uuid, p_output_column text DEFAULT NULL::text)
 RETURNS integer
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  added integer;
begin
  perform 1 from public.saved_prompts where id = p_saved;
  if not found then raise sqlstate 'PT404' using message = 'Saved prompt not found'; end if;
  perform private.refuse_reviewer(workspace_id) from public.datasets where id = p_dataset;
  perform 1 from public.datasets where id = p_dataset for no key update;
  if not found then raise sqlstate 'PT404' using message = 'Dataset not found'; end if;
  if exists (select 1 from public.prompt_calls where p_calls ? id::text and saved_prompt_id = p_saved and variable_values ? p_output_column) then
    raise sqlstate 'PT400' using message = format('"%s" is one of the inputs. Choose another column for the output.', p_output_column);
  end if;

  with chosen as materialized (
    select distinct on (variable_values) id, variable_values, output, correction, created_at,
      (select key from jsonb_each_text(variable_values) order by length(value) desc, key limit 1) as longest
    from public.prompt_calls
    where id = any (array(select jsonb_array_elements_text(p_calls)::uuid)) and saved_prompt_id = p_saved
      and variable_values is not null and error is null
    order by variable_values, correction is null, created_at desc
  ), known as materialized (
    -- Matching on one cell first lets this be a hash join, where containment alone would try every pair.
    select c.id from public.dataset_rows r
    cross join lateral jsonb_each_text(r.variable_values) cell
    join chosen c on c.longest = cell.key and c.variable_values ->> c.longest = cell.value
    where r.dataset_id = p_dataset and r.variable_values @> c.variable_values
  )
  insert into public.dataset_rows (workspace_id, dataset_id, variable_values)
  select d.workspace_id, d.id, c.variable_values
    || case when p_output_column is not null then jsonb_build_object(p_output_column, coalesce(c.correction, c.output, ''))
      when c.correction is not null and not c.variable_values ? 'expected' then jsonb_build_object('expected', c.correction) else '{}' end
  from chosen c, public.datasets d
  where d.id = p_dataset and c.id not in (select id from known)
  order by c.created_at;
  get diagnostics added = row_count;
  return added;
end $function$;

CREATE OR REPLACE FUNCTION public.begin_prompt_calls(p_kind text, p_id uuid, p_subjects jsonb, p_extra_bytes bigint, p_seconds integer, p_version integer DEFAULT NULL::integer, p_output_bound integer DEFAULT NULL::integer, p_user uuid DEFAULT NULL::uuid, p_hash text DEFAULT NULL::text, p_rate integer DEFAULT NULL::integer, p_path text DEFAULT NULL::text)
 RETURNS jsonb
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  caller uuid := p_user;
  reach uuid;
  experiment public.experiments;
  share record;
  called record;
  input_bound bigint;
  begun jsonb := '[]';
begin
  if p_hash is not null then
    select user_id, workspace_id into caller, reach
    from private.use_token(p_hash, p_rate, case p_kind when 'saved' then 'run' else 'full' end, p_path, jsonb_array_length(p_subjects));
  end if;
  if p_version is null then select * into experiment from public.experiments where saved_prompt_id = p_id and stopped_at is null; end if;
  for share in
    select coalesce(p_version, private.version_for(experiment, subject)) as version, array_agg(n - 1) as places
    from jsonb_array_elements_text(p_subjects) with ordinality given(subject, n) group by 1
  loop
    select * into called from private.callable_prompt(caller, reach, p_kind, p_id, share.version);
    input_bound := octet_length(called.prompt::text) + p_extra_bytes;
    begun := begun || jsonb_build_object('user_id', caller, 'version', called.version, 'prompt', called.prompt, 'input_bound', input_bound,
      'workspace_id', called.workspace, 'task_id', called.task, 'places', share.places, 'experiment_id', experiment.id,
      'monitor', (select jsonb_build_object('sample_rate', sample_rate, 'kpis', kpis) from public.monitors where saved_prompt_id = p_id and sample_rate > 0),
      'reservation', public.reserve_call(caller, called.workspace, 'api', called.prompt ->> 'provider', called.prompt ->> 'model', input_bound,
        coalesce(p_output_bound, (called.prompt #>> '{parameters,maxTokens}')::integer), p_seconds, called.task, cardinality(share.places)));
  end loop;
  return begun;
end $function$;

REVOKE ALL ON FUNCTION "public"."begin_prompt_calls"(text, uuid, jsonb, bigint, integer, integer, integer, uuid, text, integer, text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."begin_prompt_calls"(text, uuid, jsonb, bigint, integer, integer, integer, uuid, text, integer, text) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.callable_prompts(p_user uuid, p_reach uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select coalesce(jsonb_agg(jsonb_build_object('id', s.id, 'title', s.title, 'created_at', s.created_at) order by s.created_at), '[]')
  from public.workspace_members m join public.saved_prompts s on s.workspace_id = m.workspace_id
  where m.user_id = p_user and m.workspace_id = coalesce(p_reach, m.workspace_id)
$function$;

REVOKE ALL ON FUNCTION "public"."callable_prompts"(uuid, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."callable_prompts"(uuid, uuid) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.dismiss_alert(p_alert uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  perform private.require_role(workspace_id, 'editor') from public.alerts where id = p_alert and workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Alert not found'; end if;
  update public.alerts set dismissed_at = coalesce(dismissed_at, now()) where id = p_alert;
end $function$;

REVOKE ALL ON FUNCTION "public"."dismiss_alert"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."dismiss_alert"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.end_prompt_calls(p_ends jsonb)
 RETURNS jsonb
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  costs jsonb;
begin
  perform private.lock_ledger();
  select coalesce(jsonb_object_agg(outcome ->> 'lease_id', cost), '{}') into costs
  from private.settle_leases((select jsonb_agg(value - 'call') from jsonb_array_elements(p_ends)));
  insert into public.prompt_calls (id, workspace_id, saved_prompt_id, version, variable_values, output, error, stop_reason,
    cost, latency_ms, simulated, thinking, experiment_id, subject)
  select c.id, s.workspace_id, s.id, c.version, case when s.keep_calls then c.variable_values end, case when s.keep_calls then c.output end,
    case when s.keep_calls then c.error else private.plain_error(c.error) end,
    c.stop_reason, coalesce(charged + c.cost, charged, c.cost), c.latency_ms, coalesce(c.simulated, false),
    case when s.keep_calls then c.thinking end, c.experiment_id, c.subject
  from jsonb_array_elements(p_ends) ended, jsonb_populate_record(null::public.prompt_calls, ended -> 'call') c
  join public.saved_prompts s on s.id = c.saved_prompt_id, cast(costs ->> (ended ->> 'lease_id') as numeric) charged
  for share of s
  on conflict (id) do nothing;
  -- Otherwise a version could win by failing on what is hard. Failures are sampled as the answers are.
  perform private.count_in_experiment(c, e.metric, 0)
  from jsonb_array_elements(p_ends) ended
  join public.prompt_calls c on c.id = (ended #>> '{call,id}')::uuid
  join public.experiments e on e.id = c.experiment_id
  left join public.monitors m on m.saved_prompt_id = c.saved_prompt_id
  where ended #>> '{call,error}' is not null
    and (e.metric = 'feedback' or ('x' || left(md5(c.id::text), 7))::bit(28)::integer < m.sample_rate * 2 ^ 28);
  perform private.add_file(s.workspace_id, file)
  from jsonb_array_elements(p_ends) ended, jsonb_array_elements(ended #> '{call,files}') file, public.saved_prompts s
  where s.id = (ended #>> '{call,saved_prompt_id}')::uuid and s.keep_calls;
  return costs;
end $function$;

REVOKE ALL ON FUNCTION "public"."end_prompt_calls"(jsonb) FROM "anon";

REVOKE ALL ON FUNCTION "public"."end_prompt_calls"(jsonb) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.expire_old_records()
 RETURNS void
 LANGUAGE sql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
  delete from public.prompt_calls where id = any (array(
    select old.id from public.saved_prompts s, lateral (
      select id from public.prompt_calls
      where workspace_id = s.workspace_id and saved_prompt_id = s.id and created_at < now() - s.retention_days * interval '1 day' offset 0) old
    limit 20000));
  delete from public.activity where id = any (array(
    select id from public.activity where created_at < now() - interval '90 days' limit 20000));
  select private.sweep_files();
$function$;

CREATE OR REPLACE FUNCTION public.give_feedback(p_call uuid, p_feedback jsonb, p_user uuid, p_reach uuid DEFAULT NULL::uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  call public.prompt_calls;
  keeps boolean;
begin
  select s.keep_calls into keeps from public.prompt_calls c join public.saved_prompts s on s.id = c.saved_prompt_id
  where c.id = p_call and c.workspace_id = coalesce(p_reach, c.workspace_id)
    and exists (select from public.workspace_members where workspace_id = c.workspace_id and user_id = p_user)
  for share of s;
  if not found then raise sqlstate 'PT404' using message = 'Call not found'; end if;
  update public.prompt_calls set
    feedback_score = case when p_feedback ? 'score' then (p_feedback ->> 'score')::double precision else feedback_score end,
    comment = case when keeps and p_feedback ? 'comment' then p_feedback ->> 'comment' else comment end,
    correction = case when keeps and p_feedback ? 'correction' then p_feedback ->> 'correction' else correction end
  where id = p_call returning * into call;
  perform private.count_in_experiment(call, 'feedback', call.feedback_score);
end $function$;

REVOKE ALL ON FUNCTION "public"."give_feedback"(uuid, jsonb, uuid, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."give_feedback"(uuid, jsonb, uuid, uuid) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.identify_token(p_hash text, p_rate integer, p_path text, p_scope text DEFAULT 'full'::text)
 RETURNS jsonb
 LANGUAGE sql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select jsonb_build_object('token_id', id, 'user_id', user_id, 'workspace_id', workspace_id)
  from private.use_token(p_hash, p_rate, p_scope, p_path)
$function$;

REVOKE ALL ON FUNCTION "public"."identify_token"(text, integer, text, text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."identify_token"(text, integer, text, text) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.list_prompt_calls(p_saved uuid, p_filter jsonb, p_limit integer, p_offset integer)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_custom_plan'
AS $function$
declare
  saved constant public.saved_prompts := private.my_saved_prompt(p_saved);
  needle constant text := lower(p_filter ->> 'search');
  f record;
begin
  select * into f from jsonb_to_record(p_filter)
    as given(version integer, max_score double precision, max_feedback double precision, has_feedback boolean, has_error boolean);
  return (
    with found as not materialized (
      select * from public.prompt_calls c
      where workspace_id = saved.workspace_id and saved_prompt_id = saved.id
        and (f.version is null or c.version = f.version) and (f.max_score is null or score <= f.max_score)
        and (f.max_feedback is null or feedback_score <= f.max_feedback) and (f.has_error is null or (error is not null) = f.has_error)
        and (f.has_feedback is null or (num_nonnulls(feedback_score, comment, correction) > 0) = f.has_feedback)
        and (needle is null or strpos(lower(concat_ws(chr(10), id, output, error, comment, correction)), needle) > 0
          or exists (select from jsonb_each_text(variable_values) cell where strpos(lower(cell.value), needle) > 0)))
    select jsonb_build_object(
      'total', case p_filter
        when '{}' then (select coalesce(sum(stored), 0) from public.call_days where workspace_id = saved.workspace_id and saved_prompt_id = saved.id)
        else (select count(*) from found) end,
      'items', array(select to_jsonb(page) from (select * from found order by created_at desc, id limit least(p_limit, 1000) offset p_offset) page)));
end $function$;

REVOKE ALL ON FUNCTION "public"."list_prompt_calls"(uuid, jsonb, integer, integer) FROM "anon";

REVOKE ALL ON FUNCTION "public"."list_prompt_calls"(uuid, jsonb, integer, integer) FROM "service_role";

CREATE OR REPLACE FUNCTION public.locate(p_id uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  wanted constant uuid := coalesce(p_id, private.current_workspace());
begin
  return (
    select jsonb_build_object('workspace_id', w.id, 'task_id', o.task_id, 'role', held, 'personal', w.personal_of is not null)
    from (
      select id as workspace_id, null::uuid as task_id from public.workspaces where id = wanted
      union all select workspace_id, id from public.tasks where id = wanted
      union all select workspace_id, task_id from public.variants where id = wanted
      union all select workspace_id, task_id from public.datasets where id = wanted
      union all select workspace_id, task_id from public.runs where id = wanted
      union all select r.workspace_id, r.task_id from public.run_configs c join public.runs r on r.id = c.run_id where c.id = wanted
      union all select workspace_id, task_id from public.optimizations where id = wanted
      union all select workspace_id, null from public.experiments where id = wanted
      union all select workspace_id, null from public.saved_prompts where id = wanted
      union all select workspace_id, task_id from public.wizards where id = wanted) o
    join public.workspaces w on w.id = o.workspace_id, private.role_in(w.id) held
    where held is not null limit 1);
end $function$;

CREATE OR REPLACE FUNCTION public.read_experiment(p_experiment uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select to_jsonb(e) || jsonb_build_object('events', array(
    select to_jsonb(s) from public.score_events s where saved_prompt_id = e.saved_prompt_id and experiment_id = e.id order by id))
  from public.experiments e where id = p_experiment and workspace_id = any (array(select private.my_workspaces()))
$function$;

REVOKE ALL ON FUNCTION "public"."read_experiment"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."read_experiment"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.read_monitor(p_saved uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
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
$function$;

REVOKE ALL ON FUNCTION "public"."read_monitor"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."read_monitor"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.record_alert_attempt(p_alert uuid, p_unsent text[], p_problem text DEFAULT NULL::text)
 RETURNS void
 LANGUAGE sql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
  update public.alerts set unsent = p_unsent, problem = p_problem where id = p_alert
$function$;

REVOKE ALL ON FUNCTION "public"."record_alert_attempt"(uuid, text[], text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."record_alert_attempt"(uuid, text[], text) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.record_live_look(p_saved uuid, p_events jsonb, p_state jsonb, p_alerts jsonb, p_experiment uuid DEFAULT NULL::uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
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
end $function$;

REVOKE ALL ON FUNCTION "public"."record_live_look"(uuid, jsonb, jsonb, jsonb, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."record_live_look"(uuid, jsonb, jsonb, jsonb, uuid) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.reserve_call(p_user uuid, p_workspace uuid, p_purpose text, p_provider text, p_model text, p_input_bound bigint, p_output_bound integer, p_seconds integer, p_task uuid DEFAULT NULL::uuid, p_count integer DEFAULT 1)
 RETURNS jsonb
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  cost numeric;
  route record;
  taken uuid[];
begin
  perform private.require_role(p_workspace, 'editor', p_user);
  select * into route from private.connection_for(p_user, p_workspace, p_provider);
  cost := private.worst_case_cost(p_provider, p_model, p_input_bound, p_output_bound, route.connection);
  if route.payer = 'platform' then
    perform private.lock_ledger();
    perform private.refuse_for(code, reason) from private.payment_obstacle(p_user, route.payer, p_model, cost);
    if (
      select p_count * cost > private.account_budget(p_user) - coalesce(sum(reserved) filter (where user_id = p_user), 0)
        or p_count * cost > private.platform_budget() - coalesce(sum(reserved), 0)
      from public.leases where payer = 'platform'
    ) then
      return null;
    end if;
  end if;

  with inserted as (
    insert into public.leases (user_id, for_workspace, for_task, connection, payer, purpose, provider, model, reserved, expires_at)
    select p_user, p_workspace, p_task, route.connection, route.payer, p_purpose, p_provider, p_model, cost,
      clock_timestamp() + p_seconds * interval '1 second' from generate_series(1, p_count)
    returning id)
  select array_agg(id) into taken from inserted;
  return jsonb_build_object(
    'lease_id', taken[1], 'lease_ids', taken, 'reserved', cost, 'provider', p_provider, 'model', p_model,
    'rules', private.catalogue_entry(p_provider, p_model),
    'own', (select to_jsonb(c) from public.provider_connections c
      where c.id = case when route.connection not like 'platform:%' then route.connection::uuid end));
end $function$;

REVOKE ALL ON FUNCTION "public"."reserve_call"(uuid, uuid, text, text, text, bigint, integer, integer, uuid, integer) FROM "anon";

REVOKE ALL ON FUNCTION "public"."reserve_call"(uuid, uuid, text, text, text, bigint, integer, integer, uuid, integer) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.reserve_monitor_call(p_saved uuid, p_provider text, p_model text, p_input_bound bigint, p_output_bound integer, p_seconds integer, p_task uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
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
end $function$;

REVOKE ALL ON FUNCTION "public"."reserve_monitor_call"(uuid, text, text, bigint, integer, integer, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."reserve_monitor_call"(uuid, text, text, bigint, integer, integer, uuid) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.resume_optimization(p_optimization uuid, p_max_cost numeric DEFAULT NULL::numeric, p_max_calls integer DEFAULT NULL::integer)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  o public.optimizations := private.lock_my_optimization(p_optimization);
begin
  if o.status = 'completed' then raise sqlstate 'PT409' using message = 'An optimisation that is completed cannot be resumed.'; end if;
  if (o.max_cost is null and p_max_cost is not null) or (o.max_calls is null and p_max_calls is not null) then
    raise sqlstate 'PT400' using message = 'Only a limit that the optimisation started with can be raised.';
  end if;
  if o.status = 'in_progress' then return; end if;
  perform private.admit_optimization();
  perform private.require_same_servers(r) from public.runs r where id = o.run_id;
  update public.optimizations set status = 'in_progress', reason = null, attempts = 0, started_by = auth.uid(),
    max_cost = case when max_cost is not null then greatest(max_cost, p_max_cost) end,
    max_calls = case when max_calls is not null then greatest(max_calls, p_max_calls) end
  where id = o.id returning * into o;
  update public.runs t set max_cost = o.max_cost - r.spent, max_calls = coalesce(o.max_calls, 2e9) - r.made_calls
  from public.runs r where r.id = o.run_id and t.id = o.test_run_id and (o.max_cost > r.spent) is not false;
  update public.runs set status = 'in_progress', started_by = auth.uid(), pause_code = null, pause_reason = null
  where id = case when o.is_testing then o.test_run_id else o.run_id end and status in ('paused', 'cancelled');
end $function$;

CREATE OR REPLACE FUNCTION public.set_monitor(p_saved uuid, p_monitor jsonb)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  saved constant public.saved_prompts := private.my_saved_prompt(p_saved);
begin
  perform private.require_role(saved.workspace_id, 'editor');
  delete from public.score_events where saved_prompt_id = saved.id and experiment_id is null
    and exists (select from public.monitors where saved_prompt_id = saved.id and kpis <> p_monitor -> 'kpis');
  insert into public.monitors as m (workspace_id, saved_prompt_id, sample_rate, kpis, max_cost_per_day, webhook_url, paid_by)
  select saved.workspace_id, saved.id, sample_rate, kpis, max_cost_per_day, webhook_url, auth.uid()
  from jsonb_populate_record(null::public.monitors, p_monitor)
  on conflict (saved_prompt_id) do update set
    sample_rate = excluded.sample_rate, kpis = excluded.kpis, max_cost_per_day = excluded.max_cost_per_day, webhook_url = excluded.webhook_url,
    paid_by = excluded.paid_by, problem = null, watch = case when m.kpis = excluded.kpis then m.watch end;
end $function$;

REVOKE ALL ON FUNCTION "public"."set_monitor"(uuid, jsonb) FROM "anon";

REVOKE ALL ON FUNCTION "public"."set_monitor"(uuid, jsonb) FROM "service_role";

CREATE OR REPLACE FUNCTION public.start_experiment(p_saved uuid, p_versions integer[], p_metric text)
 RETURNS uuid
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  saved constant public.saved_prompts := private.my_saved_prompt(p_saved);
  started uuid;
begin
  perform private.require_role(saved.workspace_id, 'editor');
  if cardinality(p_versions) <> (
    select count(*) from public.saved_prompt_versions where workspace_id = saved.workspace_id and saved_prompt_id = saved.id and version = any (p_versions)
  ) then
    raise sqlstate 'PT400' using message = 'Name different versions that this saved prompt has.';
  end if;
  if p_metric <> 'feedback' and not exists (
    select from public.monitors where saved_prompt_id = saved.id and sample_rate > 0 and kpis @> jsonb_build_array(jsonb_build_object('name', p_metric))
  ) then
    raise sqlstate 'PT400' using message = format('The metric is "feedback" or a KPI that the monitor scores, and it scores no "%s".', p_metric);
  end if;
  insert into public.experiments (workspace_id, saved_prompt_id, versions, calls, metric)
  values (saved.workspace_id, saved.id, p_versions, array_fill(0, array[cardinality(p_versions)]), p_metric)
  on conflict do nothing returning id into started;
  if not found then raise sqlstate 'PT409' using message = 'This saved prompt has an experiment running. Stop that first.'; end if;
  return started;
end $function$;

REVOKE ALL ON FUNCTION "public"."start_experiment"(uuid, integer[], text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."start_experiment"(uuid, integer[], text) FROM "service_role";

CREATE OR REPLACE FUNCTION public.stop_experiment(p_experiment uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  e public.experiments;
begin
  select * into e from public.experiments where id = p_experiment and workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Experiment not found'; end if;
  perform private.require_role(e.workspace_id, 'editor');
  if e.stopped_at is null then perform private.stop_experiments(e.saved_prompt_id); end if;
end $function$;

REVOKE ALL ON FUNCTION "public"."stop_experiment"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."stop_experiment"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.store_call_scores(p_scored jsonb)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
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
end $function$;

REVOKE ALL ON FUNCTION "public"."store_call_scores"(jsonb) FROM "anon";

REVOKE ALL ON FUNCTION "public"."store_call_scores"(jsonb) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.take_live_work()
 RETURNS jsonb
 LANGUAGE sql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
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
$function$;

REVOKE ALL ON FUNCTION "public"."take_live_work"() FROM "anon";

REVOKE ALL ON FUNCTION "public"."take_live_work"() FROM "authenticated";

ALTER TABLE "public"."alerts" ADD CONSTRAINT "alerts_workspace_id_saved_prompt_id_fkey" FOREIGN KEY (workspace_id, saved_prompt_id) REFERENCES public.saved_prompts(workspace_id, id) ON DELETE CASCADE;

ALTER TABLE "public"."call_days" ADD CONSTRAINT "call_days_workspace_id_saved_prompt_id_fkey" FOREIGN KEY (workspace_id, saved_prompt_id) REFERENCES public.saved_prompts(workspace_id, id) ON DELETE CASCADE;

ALTER TABLE "public"."experiment_users" ADD CONSTRAINT "experiment_users_workspace_id_experiment_id_fkey" FOREIGN KEY (workspace_id, experiment_id) REFERENCES public.experiments(workspace_id, id) ON DELETE CASCADE;

ALTER TABLE "public"."experiments" ADD CONSTRAINT "experiments_workspace_id_saved_prompt_id_fkey" FOREIGN KEY (workspace_id, saved_prompt_id) REFERENCES public.saved_prompts(workspace_id, id) ON DELETE CASCADE;

ALTER TABLE "public"."monitors" ADD CONSTRAINT "monitors_paid_by_fkey" FOREIGN KEY (paid_by) REFERENCES auth.users(id) ON DELETE SET NULL;

ALTER TABLE "public"."monitors" ADD CONSTRAINT "monitors_workspace_id_saved_prompt_id_fkey" FOREIGN KEY (workspace_id, saved_prompt_id) REFERENCES public.saved_prompts(workspace_id, id) ON DELETE CASCADE;

ALTER TABLE "public"."prompt_calls" ADD CONSTRAINT "prompt_calls_feedback_score_check" CHECK (((feedback_score >= (0)::double precision) AND (feedback_score <= (1)::double precision)));

ALTER TABLE "public"."saved_prompts" ADD CONSTRAINT "keep_calls_for_1_to_365_days" CHECK (((retention_days >= 1) AND (retention_days <= 365)));

ALTER TABLE "public"."score_events" ADD CONSTRAINT "score_events_workspace_id_saved_prompt_id_fkey" FOREIGN KEY (workspace_id, saved_prompt_id) REFERENCES public.saved_prompts(workspace_id, id) ON DELETE CASCADE;

CREATE VIEW "public"."live_saved_prompts" WITH (security_invoker=true) AS  SELECT v.workspace_id,
    v.saved_prompt_id,
    v.version,
    v.prompt,
    v.selection_reason,
    v.task_id,
    v.run_id,
    v.config_id,
    v.measured,
    v.created_at,
    v.created_by,
    s.id,
    s.title,
    s.keep_calls,
    s.created_at AS first_saved_at,
    s.updated_at,
    ( SELECT max(saved_prompt_versions.version) AS max
           FROM public.saved_prompt_versions
          WHERE ((saved_prompt_versions.workspace_id = s.workspace_id) AND (saved_prompt_versions.saved_prompt_id = s.id))) AS latest_version,
    s.retention_days
   FROM (public.saved_prompts s
     JOIN public.saved_prompt_versions v ON (((v.workspace_id = s.workspace_id) AND (v.saved_prompt_id = s.id) AND (v.version = s.live_version))));;

REVOKE ALL ON TABLE "public"."live_saved_prompts" FROM "anon";

REVOKE ALL ON TABLE "public"."live_saved_prompts" FROM "service_role";

CREATE INDEX alerts_to_send ON public.alerts USING btree (id) WHERE ((unsent <> '{}'::text[]) AND (attempts < 3));

CREATE INDEX alerts_workspace_id_saved_prompt_id_created_at_idx ON public.alerts USING btree (workspace_id, saved_prompt_id, created_at DESC);

CREATE INDEX experiments_workspace_id_saved_prompt_id_created_at_idx ON public.experiments USING btree (workspace_id, saved_prompt_id, created_at DESC);

CREATE INDEX monitors_paid_by_idx ON public.monitors USING btree (paid_by);

CREATE UNIQUE INDEX one_running_experiment ON public.experiments USING btree (saved_prompt_id) WHERE (stopped_at IS NULL);

CREATE INDEX score_events_saved_prompt_id_workspace_id_idx ON public.score_events USING btree (saved_prompt_id, workspace_id);

CREATE TRIGGER count_expired AFTER DELETE ON public.prompt_calls REFERENCING OLD TABLE AS expired FOR EACH STATEMENT EXECUTE FUNCTION private.count_expired_calls();

CREATE TRIGGER count_new AFTER INSERT ON public.prompt_calls REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION private.count_new_calls();

CREATE TRIGGER count_scores AFTER UPDATE OF score, feedback_score ON public.prompt_calls FOR EACH ROW EXECUTE FUNCTION private.count_call_scores();

CREATE TRIGGER end_experiment AFTER UPDATE ON public.saved_prompts FOR EACH ROW WHEN ((new.live_version <> old.live_version)) EXECUTE FUNCTION private.end_experiment_for_live_version();

CREATE POLICY "members select" ON "public"."alerts" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members select" ON "public"."call_days" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members select" ON "public"."experiments" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

REVOKE ALL ON FUNCTION "private"."count_call_scores"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."count_expired_calls"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."count_in_experiment"(public.prompt_calls, text, double precision) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."count_new_calls"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."end_experiment_for_live_version"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."my_saved_prompt"(uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."plain_error"(text) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."stop_experiments"(uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."use_token"(text, integer, text, text, integer) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."version_for"(public.experiments, text) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."without_reasons"(jsonb) FROM PUBLIC;

REVOKE ALL ON FUNCTION "public"."begin_prompt_calls"(text, uuid, jsonb, bigint, integer, integer, integer, uuid, text, integer, text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."begin_prompt_calls"(text, uuid, jsonb, bigint, integer, integer, integer, uuid, text, integer, text) TO "service_role";

REVOKE ALL ON FUNCTION "public"."callable_prompts"(uuid, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."callable_prompts"(uuid, uuid) TO "service_role";

REVOKE ALL ON FUNCTION "public"."dismiss_alert"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."dismiss_alert"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."end_prompt_calls"(jsonb) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."end_prompt_calls"(jsonb) TO "service_role";

REVOKE ALL ON FUNCTION "public"."give_feedback"(uuid, jsonb, uuid, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."give_feedback"(uuid, jsonb, uuid, uuid) TO "service_role";

REVOKE ALL ON FUNCTION "public"."identify_token"(text, integer, text, text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."identify_token"(text, integer, text, text) TO "service_role";

REVOKE ALL ON FUNCTION "public"."list_prompt_calls"(uuid, jsonb, integer, integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."list_prompt_calls"(uuid, jsonb, integer, integer) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."read_experiment"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."read_experiment"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."read_monitor"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."read_monitor"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."record_alert_attempt"(uuid, text[], text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."record_alert_attempt"(uuid, text[], text) TO "service_role";

REVOKE ALL ON FUNCTION "public"."record_live_look"(uuid, jsonb, jsonb, jsonb, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."record_live_look"(uuid, jsonb, jsonb, jsonb, uuid) TO "service_role";

REVOKE ALL ON FUNCTION "public"."reserve_call"(uuid, uuid, text, text, text, bigint, integer, integer, uuid, integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."reserve_call"(uuid, uuid, text, text, text, bigint, integer, integer, uuid, integer) TO "service_role";

REVOKE ALL ON FUNCTION "public"."reserve_monitor_call"(uuid, text, text, bigint, integer, integer, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."reserve_monitor_call"(uuid, text, text, bigint, integer, integer, uuid) TO "service_role";

REVOKE ALL ON FUNCTION "public"."set_monitor"(uuid, jsonb) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."set_monitor"(uuid, jsonb) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."start_experiment"(uuid, integer[], text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."start_experiment"(uuid, integer[], text) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."stop_experiment"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."stop_experiment"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."store_call_scores"(jsonb) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."store_call_scores"(jsonb) TO "service_role";

REVOKE ALL ON FUNCTION "public"."take_live_work"() FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."take_live_work"() TO "service_role";

REVOKE ALL ON TABLE "public"."alerts" FROM "authenticated";

GRANT SELECT ON TABLE "public"."alerts" TO "authenticated";

REVOKE ALL ON TABLE "public"."call_days" FROM "authenticated";

GRANT SELECT ON TABLE "public"."call_days" TO "authenticated";

REVOKE ALL ON TABLE "public"."experiments" FROM "authenticated";

GRANT SELECT ON TABLE "public"."experiments" TO "authenticated";

REVOKE ALL ON TABLE "public"."live_saved_prompts" FROM "authenticated";

GRANT SELECT ON TABLE "public"."live_saved_prompts" TO "authenticated";

reset check_function_bodies;

-- The daily sums of the calls that are already kept.
insert into public.call_days (workspace_id, saved_prompt_id, day, version, calls, stored, errors, cost, timed, latency_ms)
select workspace_id, saved_prompt_id, private.day_of(created_at), version, count(*), count(*), count(error), coalesce(sum(cost), 0),
  count(latency_ms), coalesce(sum(latency_ms), 0)
from public.prompt_calls group by 1, 2, 3, 4;
