-- Generated from supabase/schemas by `npm run db:migration`.

set check_function_bodies = off;

DROP POLICY "members delete" ON "public"."dataset_rows";

DROP POLICY "members insert" ON "public"."dataset_rows";

DROP POLICY "members select" ON "public"."dataset_rows";

DROP POLICY "members update" ON "public"."dataset_rows";

DROP POLICY "members delete" ON "public"."datasets";

DROP POLICY "members insert" ON "public"."datasets";

DROP POLICY "members select" ON "public"."datasets";

DROP POLICY "members update" ON "public"."datasets";

DROP POLICY "members delete" ON "public"."evaluators";

DROP POLICY "members insert" ON "public"."evaluators";

DROP POLICY "members select" ON "public"."evaluators";

DROP POLICY "members update" ON "public"."evaluators";

DROP POLICY "members select" ON "public"."grades";

DROP POLICY "members select" ON "public"."imported_results";

DROP POLICY "members select" ON "public"."improvements";

DROP POLICY "members select" ON "public"."prompt_calls";

DROP POLICY "members select" ON "public"."results";

DROP POLICY "members select" ON "public"."run_configs";

DROP POLICY "members select" ON "public"."run_evaluators";

DROP POLICY "members select" ON "public"."run_prompts";

DROP POLICY "members select" ON "public"."run_rows";

DROP POLICY "members delete" ON "public"."runs";

DROP POLICY "members select" ON "public"."runs";

DROP POLICY "members select" ON "public"."saved_prompt_versions";

DROP POLICY "members delete" ON "public"."saved_prompts";

DROP POLICY "members select" ON "public"."saved_prompts";

DROP POLICY "members update" ON "public"."saved_prompts";

DROP POLICY "members select" ON "public"."scores";

DROP POLICY "members delete" ON "public"."tasks";

DROP POLICY "members insert" ON "public"."tasks";

DROP POLICY "members select" ON "public"."tasks";

DROP POLICY "members update" ON "public"."tasks";

DROP POLICY "members select" ON "public"."variant_versions";

DROP POLICY "members delete" ON "public"."variants";

DROP POLICY "members insert" ON "public"."variants";

DROP POLICY "members select" ON "public"."variants";

DROP POLICY "members update" ON "public"."variants";

DROP POLICY "members select" ON "public"."wizard_steps";

DROP POLICY "members delete" ON "public"."wizards";

DROP POLICY "members select" ON "public"."wizards";

DROP POLICY "members select" ON "public"."workspace_members";

DROP POLICY "members select" ON "public"."workspaces";

DROP TRIGGER "limit_rows" ON "public"."provider_connections";

DROP VIEW "public"."live_saved_prompts";

ALTER TABLE "public"."grades" DROP CONSTRAINT "grades_pkey";

ALTER TABLE "public"."usage_records" DROP CONSTRAINT "usage_records_payer_check";

DROP FUNCTION "private"."call_key"(text, jsonb);

DROP FUNCTION "private"."callable_prompt"(uuid, text, uuid, integer);

DROP FUNCTION "private"."connection_for"(uuid, text);

DROP FUNCTION "private"."lanes"(jsonb);

DROP FUNCTION "private"."my_workspaces"();

DROP FUNCTION "public"."comment_result"(uuid, text);

DROP FUNCTION "public"."current_prices"(jsonb);

DROP FUNCTION "public"."price_calls"(jsonb);

DROP FUNCTION "public"."reserve_call"(uuid, text, text, text, bigint, integer, integer);

DROP FUNCTION "public"."save_quoted_prices"(text, jsonb, uuid);

DROP FUNCTION "public"."set_sample_values"(uuid, jsonb);

ALTER TABLE "public"."dataset_rows" ALTER COLUMN "workspace_id" DROP DEFAULT;

ALTER TABLE "public"."datasets" ALTER COLUMN "workspace_id" DROP DEFAULT;

ALTER TABLE "public"."evaluators" ALTER COLUMN "workspace_id" DROP DEFAULT;

ALTER TABLE "public"."tasks" ALTER COLUMN "workspace_id" DROP DEFAULT;

ALTER TABLE "public"."variants" ALTER COLUMN "workspace_id" DROP DEFAULT;

DROP FUNCTION "private"."personal_workspace"();

CREATE TABLE "public"."authors" ("workspace_id" uuid NOT NULL, "user_id" uuid NOT NULL, "email" text NOT NULL, "name" text NOT NULL, CONSTRAINT "authors_pkey" PRIMARY KEY (workspace_id, user_id));

ALTER TABLE "public"."authors" ENABLE ROW LEVEL SECURITY;

REVOKE ALL ON TABLE "public"."authors" FROM "anon";

REVOKE ALL ON TABLE "public"."authors" FROM "service_role";

CREATE TABLE "public"."invitations" ("id" uuid NOT NULL DEFAULT gen_random_uuid(), "workspace_id" uuid NOT NULL, "email" text NOT NULL, "role" text NOT NULL, "invited_by" uuid NOT NULL, "accepted_by" uuid, "expires_at" timestamp with time zone NOT NULL DEFAULT (now() + '7 days'::interval), "created_at" timestamp with time zone NOT NULL DEFAULT now(), CONSTRAINT "invitations_email_check" CHECK (((email = lower(email)) AND ((char_length(email) >= 3) AND (char_length(email) <= 255)))), CONSTRAINT "invitations_pkey" PRIMARY KEY (id), CONSTRAINT "invitations_role_check" CHECK ((role = ANY (ARRAY['owner'::text, 'editor'::text, 'reviewer'::text]))), CONSTRAINT "invitations_workspace_id_email_key" UNIQUE (workspace_id, email));

ALTER TABLE "public"."invitations" ENABLE ROW LEVEL SECURITY;

REVOKE ALL ON TABLE "public"."invitations" FROM "anon";

REVOKE ALL ON TABLE "public"."invitations" FROM "authenticated";

REVOKE ALL ON TABLE "public"."invitations" FROM "service_role";

CREATE TABLE "public"."run_shares" ("workspace_id" uuid NOT NULL, "run_id" uuid NOT NULL, "created_at" timestamp with time zone NOT NULL DEFAULT now(), CONSTRAINT "run_shares_pkey" PRIMARY KEY (workspace_id, run_id), "created_by" uuid DEFAULT auth.uid());

ALTER TABLE "public"."run_shares" ENABLE ROW LEVEL SECURITY;

REVOKE ALL ON TABLE "public"."run_shares" FROM "anon";

REVOKE ALL ON TABLE "public"."run_shares" FROM "authenticated";

REVOKE ALL ON TABLE "public"."run_shares" FROM "service_role";

CREATE TABLE "public"."workspace_spend" ("workspace_id" uuid NOT NULL, "month" date NOT NULL, "spent_by" uuid, "task_id" uuid, "task_name" text, "payer" text NOT NULL, "calls" bigint NOT NULL, "unpriced_calls" bigint NOT NULL, "cost" numeric NOT NULL, CONSTRAINT "workspace_spend_payer_check" CHECK ((payer = ANY (ARRAY['platform'::text, 'own'::text, 'workspace'::text]))), CONSTRAINT "workspace_spend_workspace_id_month_spent_by_task_id_payer_key" UNIQUE NULLS NOT DISTINCT (workspace_id, month, spent_by, task_id, payer));

ALTER TABLE "public"."workspace_spend" ENABLE ROW LEVEL SECURITY;

REVOKE ALL ON TABLE "public"."workspace_spend" FROM "anon";

REVOKE ALL ON TABLE "public"."workspace_spend" FROM "service_role";

ALTER TABLE "public"."imported_results" ADD COLUMN "commented_by" uuid;

ALTER TABLE "public"."leases" ADD COLUMN "for_workspace" uuid;

ALTER TABLE "public"."leases" ADD COLUMN "for_task" uuid;

ALTER TABLE "public"."results" ADD COLUMN "commented_by" uuid;

ALTER TABLE "public"."variants" ADD COLUMN "updated_by" uuid;

ALTER TABLE "public"."api_tokens" ALTER COLUMN "workspace_id" SET NOT NULL;

ALTER TABLE "public"."grades" ALTER COLUMN "graded_by" SET NOT NULL;

ALTER TABLE "public"."provider_connections" ALTER COLUMN "user_id" DROP NOT NULL;

ALTER TABLE "public"."provider_connections" ALTER COLUMN "workspace_id" SET NOT NULL;

CREATE OR REPLACE FUNCTION private.add_member(p_workspace uuid, p_user uuid, p_role text)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  -- Every query of a user's looks through their workspaces.
  if (select count(*) from public.workspace_members where user_id = p_user) >= 100 then
    raise sqlstate 'PT400' using message = 'You are in 100 workspaces, which is the limit. Leave one first.';
  end if;
  insert into public.workspace_members (workspace_id, user_id, role) values (p_workspace, p_user, p_role);
end $function$;

CREATE OR REPLACE FUNCTION private.add_run_configs(p_run public.runs, p_prompts jsonb, p_configs jsonb)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  insert into public.run_prompts (workspace_id, run_id, position, label, variant_id, version,
    provider, model, messages, parameters, tools, response_format, response_schema, variables)
  select p_run.workspace_id, p_run.id, item.n - 1, p.label, v.variant_id, v.version,
    p.provider, p.model, p.messages, p.parameters, p.tools, p.response_format, p.response_schema, coalesce(p.variables, p_run.columns)
  from jsonb_array_elements(p_prompts) with ordinality item(value, n),
    jsonb_populate_record(null::public.run_prompts, item.value) p,
    private.record_version(p_run.workspace_id, p.variant_id, jsonb_build_object(
      'provider', p.provider, 'model', p.model, 'messages', p.messages, 'parameters', p.parameters, 'tools', p.tools,
      'response_format', p.response_format, 'response_schema', p.response_schema)) v
  where item.n <= 32;

  insert into public.run_configs (workspace_id, run_id, prompt_id, position, label, provider, model, parameters, temperature, call_key)
  select p_run.workspace_id, p_run.id, p.id, item.n - 1, c.label, c.provider, c.model, c.parameters, c.temperature,
    private.call_key(p_run.workspace_id, c.provider,
      jsonb_build_array(c.model, c.parameters, p.messages, p.tools, p.response_format, p.response_schema))
  from jsonb_array_elements(p_configs) with ordinality item(value, n)
  cross join jsonb_populate_record(null::public.run_configs, item.value) c
  join public.run_prompts p
    on p.workspace_id = p_run.workspace_id and p.run_id = p_run.id and p.position = (item.value ->> 'prompt')::integer;
  if not found then raise sqlstate 'PT400' using message = 'A run needs at least one prompt.'; end if;
end $function$;

CREATE OR REPLACE FUNCTION private.assign_slots(p_worker uuid, p_expires timestamp with time zone, p_platform jsonb)
 RETURNS jsonb
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  assigned jsonb;
begin
  select coalesce(jsonb_object_agg(held.connection, least(held.calls, private.free_slots(
    p_worker, held.connection, coalesce(c.concurrency, (p_platform ->> held.provider)::integer, 1)))), '{}')
  into assigned
  from (
    select connection, provider, count(*) as calls
    from public.leases where worker_id = p_worker group by connection, provider) held
  left join public.provider_connections c on c.id = case when held.connection not like 'platform:%' then held.connection::uuid end;

  delete from public.connection_slots where worker_id = p_worker;
  insert into public.connection_slots (worker_id, connection, slots, expires_at)
  select p_worker, key, value::integer, p_expires from jsonb_each_text(assigned);
  return assigned;
end $function$;

CREATE OR REPLACE FUNCTION private.best_config(p_run public.runs)
 RETURNS public.run_configs
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select c.* from public.run_configs c
  left join jsonb_to_recordset(p_run.summary -> 'configs') as s(id uuid, mean double precision, scored integer, errors integer, results integer) on s.id = c.id
  where c.workspace_id = p_run.workspace_id and c.run_id = p_run.id
  order by c.dropped_at_row is not null, s.errors * 5 > s.results, s.mean desc nulls last, s.scored desc, c.position limit 1
$function$;

CREATE OR REPLACE FUNCTION private.call_key(p_workspace uuid, p_provider text, p_parts jsonb)
 RETURNS text
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select md5(jsonb_build_array(p_provider, p_parts, (
    select base_url from private.own_connection(auth.uid(), p_workspace, p_provider)))::text)
$function$;

CREATE OR REPLACE FUNCTION private.callable_prompt(p_user uuid, p_reach uuid, p_kind text, p_id uuid, p_version integer, OUT version integer, OUT prompt jsonb, OUT workspace uuid, OUT task uuid)
 RETURNS record
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
declare
  workspaces constant uuid[] := array(
    select workspace_id from public.workspace_members where user_id = p_user and workspace_id = coalesce(p_reach, workspace_id));
begin
  if p_kind = 'saved' then
    select v.version, v.prompt, s.workspace_id, v.task_id into version, prompt, workspace, task
    from public.saved_prompts s left join public.saved_prompt_versions v
      on v.workspace_id = s.workspace_id and v.saved_prompt_id = s.id and v.version = coalesce(p_version, s.live_version)
    where s.id = p_id and s.workspace_id = any (workspaces);
    if not found then raise sqlstate 'PT404' using message = 'Saved prompt not found'; end if;
    if prompt is null then raise sqlstate 'PT404' using message = format('This saved prompt has no version %s.', p_version); end if;
  else
    select v.version, v.prompt, t.workspace_id, t.id into version, prompt, workspace, task
    from public.tasks t left join public.variant_versions v on v.id = t.deployed_version_id
    where t.id = p_id and t.workspace_id = any (workspaces);
    if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
    if prompt is null then raise sqlstate 'PT409' using message = 'This task has no variant selected for deployment.'; end if;
  end if;
end $function$;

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
    where private.rubric_of(old) = private.rubric_of(added) and not old.outdated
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

CREATE OR REPLACE FUNCTION private.change_cap(p_run uuid, p_max_cost numeric)
 RETURNS void
 LANGUAGE sql
 SET search_path TO ''
AS $function$
  select private.require_payer(r) from public.runs r where id = p_run and p_max_cost > max_cost;
  update public.runs set max_cost = p_max_cost where id = p_run and p_max_cost is not null
$function$;

CREATE OR REPLACE FUNCTION private.changed_by(p_workspace uuid, p_author uuid)
 RETURNS text
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select coalesce(
    (select 'by ' || name from public.authors where workspace_id = p_workspace and user_id = p_author and user_id <> auth.uid()),
    'elsewhere')
$function$;

CREATE OR REPLACE FUNCTION private.claim_jobs(p_worker uuid, p_take integer, p_expires timestamp with time zone, p_platform jsonb)
 RETURNS uuid[]
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  max_batch_bytes constant integer := 8000000;
  claimed uuid[];
begin
  with held as materialized (
    select worker_id, connection, payer, user_id, run_id, count(*) as calls, coalesce(sum(reserved), 0) as reserved
    from public.leases group by 1, 2, 3, 4, 5
  ), lanes as materialized (
    select l.*,
      2 * private.free_slots(p_worker, l.connection, l.concurrency)
        - (select coalesce(sum(calls), 0) from held h where h.connection = l.connection and h.worker_id = p_worker) as room,
      (select coalesce(sum(calls), 0) from held h where h.connection = l.connection and h.user_id = l.user_id) as user_calls,
      (select coalesce(sum(calls), 0) from held h where h.connection = l.connection and h.run_id = l.run_id) as run_calls,
      l.run_budget - (select coalesce(sum(reserved), 0) from held h where h.run_id = l.run_id) as run_left,
      private.account_budget(l.user_id)
        - (select coalesce(sum(reserved), 0) from held h where h.payer = 'platform' and h.user_id = l.user_id) as account_left
    from private.lanes(p_platform) l where l.concurrency is not null
  ), candidates as materialized (
    select l.*, j.id, j.model, j.result_id, j.input_bound,
      private.worst_case_cost(l.provider, j.model, j.input_bound, j.output_bound, l.connection) as cost,
      l.run_calls + row_number() over (partition by l.run_id, l.provider order by j.row_position, j.id) as run_turn
    from lanes l, lateral (
      select * from public.jobs
      where run_id = l.run_id and provider = l.provider and not leased and available_at <= now()
      order by row_position, id limit greatest(0, least(l.room, p_take)) for update skip locked) j
  ), within_run_cap as (
    select * from (
      select *, sum(cost) over (partition by run_id order by run_turn, id) as run_total from candidates) c
    where run_left is null or (cost is not null and run_total <= run_left)
  ), within_account_limit as (
    select *, user_calls + row_number() over (partition by connection, user_id order by run_turn, id) as user_turn
    from (
      select *, sum(cost) filter (where payer = 'platform') over (partition by user_id order by run_turn, id) as account_total
      from within_run_cap) c
    where payer <> 'platform' or (cost is not null and account_total <= account_left)
  ), chosen as (
    select * from (
      select *, row_number() over (partition by connection order by user_turn, id) as place,
        sum(cost) filter (where payer = 'platform') over (order by user_turn, id) as platform_total,
        sum(input_bound) over (order by user_turn, id) - input_bound as bytes_before
      from within_account_limit) c
    where place <= room and bytes_before < max_batch_bytes and (payer <> 'platform' or platform_total <= (
      select private.platform_budget() - coalesce(sum(reserved), 0) from held where payer = 'platform'))
    order by user_turn, id limit p_take
  ), marked as (
    update public.jobs j set leased = true, attempts = j.attempts + 1 from chosen where j.id = chosen.id
  ), leased as (
    insert into public.leases (worker_id, job_id, run_id, user_id, for_workspace, for_task,
      connection, payer, purpose, provider, model, reserved, expires_at)
    select p_worker, id, run_id, user_id, workspace_id, task_id, connection, payer,
      case when result_id is null then 'generate' else 'judge' end, provider, model, cost, p_expires
    from chosen returning id)
  select coalesce(array_agg(id), '{}') into claimed from leased;
  return claimed;
end $function$;

CREATE OR REPLACE FUNCTION private.connection_for(p_user uuid, p_workspace uuid, p_provider text, OUT connection text, OUT payer text, OUT concurrency integer)
 RETURNS record
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  select c.id::text, case when c.user_id is null then 'workspace' else 'own' end, c.concurrency into connection, payer, concurrency
  from private.own_connection(p_user, p_workspace, p_provider) c where c.id is not null;
  if not found then
    connection := 'platform:' || p_provider;
    payer := case p_provider when 'sandbox' then 'simulated' when '_check' then 'nobody' else 'platform' end;
    concurrency := case p_provider when '_check' then 256 end;
  end if;
end $function$;

CREATE OR REPLACE FUNCTION private.current_workspace()
 RETURNS uuid
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  named constant text := coalesce(private.request_header('x-assay-workspace'), auth.jwt() ->> 'workspace_id');
begin
  if named is null then return (select id from public.workspaces where personal_of = auth.uid()); end if;
  if named ~* '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$' then
    if private.role_in(named::uuid) is not null then return named::uuid; end if;
  end if;
  raise sqlstate 'PT404' using message = 'Workspace not found', hint = 'workspace_not_found';
end $function$;

CREATE OR REPLACE FUNCTION private.dataset_uses(p_workspace uuid)
 RETURNS TABLE(dataset_id uuid, task_id uuid)
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select id, task_id from public.datasets where workspace_id = p_workspace and task_id is not null
  union select dataset_id, id from public.tasks where workspace_id = p_workspace and dataset_id is not null
  union select dataset_id, task_id from public.runs where workspace_id = p_workspace and dataset_id is not null
$function$;

CREATE OR REPLACE FUNCTION private.datasets_to_move(p_task public.tasks)
 RETURNS TABLE(dataset_id uuid, others uuid[])
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select dataset_id, array_remove(array_agg(task_id), p_task.id) from private.dataset_uses(p_task.workspace_id)
  group by dataset_id having bool_or(task_id = p_task.id)
$function$;

CREATE OR REPLACE FUNCTION private.describe_graders(p_judge public.run_evaluators)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  with given as materialized (select * from private.judged_grades(p_judge))
  select jsonb_build_object(
    'graders', array(
      select jsonb_build_object('user_id', graded_by, 'counts', jsonb_agg(to_jsonb(cell) - 'graded_by'))
      from (select graded_by, user_passed, judge_passed, count(*) from given group by 1, 2, 3) cell
      group by graded_by order by sum(cell.count) desc, graded_by),
    'panels', array(
      select jsonb_build_object('passes', passes, 'fails', fails, 'judge_passed', judge_passed, 'count', count(*))
      from (
        select count(*) filter (where user_passed) as passes, count(*) filter (where not user_passed) as fails, judge_passed
        from given group by result_id, judge_passed having count(*) > 1) votes
      group by passes, fails, judge_passed order by passes, fails, judge_passed))
$function$;

CREATE OR REPLACE FUNCTION private.describe_invitation(i public.invitations)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select to_jsonb(i) || jsonb_build_object(
    'expired', i.expires_at <= now(), 'accepted', i.accepted_by is not null,
    'workspace_name', (select name from public.workspaces where id = i.workspace_id),
    'invited_by', (select email from public.authors where workspace_id = i.workspace_id and user_id = i.invited_by))
$function$;

CREATE OR REPLACE FUNCTION private.describe_work(p_leases uuid[])
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  return (
    with work as materialized (
      select l.id as lease_id, l.connection, l.payer, j.* from public.leases l join public.jobs j on j.id = l.job_id
      where l.id = any (p_leases))
    select jsonb_build_object(
      'jobs', (
        select coalesce(jsonb_agg(jsonb_build_object(
          'lease_id', w.lease_id, 'run_id', w.run_id, 'connection', w.connection, 'provider', w.provider, 'model', w.model,
          'config_id', w.config_id, 'evaluator_id', w.evaluator_id, 'attempt', w.attempts,
          'input_bound', w.input_bound, 'reask_problem', w.reask_problem,
          -- A row may leave out a column named like a path. That is an empty cell, not a path into another column.
          'values', (
            select coalesce(jsonb_object_agg(name, ''::text), '{}')
            from unnest((select columns from public.runs where id = w.run_id)) name where name ~ '[.[]'
          ) || (select variable_values from public.run_rows where id = w.row_id),
          'output', (select output from public.results where id = w.result_id)
        ) order by w.row_position, w.id), '[]') from work w),
      'configs', (
        select coalesce(jsonb_object_agg(c.id, jsonb_build_object(
          'messages', p.messages, 'parameters', c.parameters, 'tools', p.tools,
          'response_format', p.response_format, 'response_schema', p.response_schema)), '{}')
        from public.run_configs c join public.run_prompts p on p.id = c.prompt_id
        where c.id = any (array(select distinct config_id from work))),
      'evaluators', (
        select coalesce(jsonb_object_agg(e.id, to_jsonb(e)), '{}') from public.run_evaluators e
        where e.id = any (array(select distinct evaluator_id from work))),
      'models', (
        select coalesce(jsonb_agg(entry), '[]')
        from (select distinct provider, model from work) w, private.catalogue_entry(w.provider, w.model) entry
        where entry is not null),
      'connections', (
        select coalesce(jsonb_agg(to_jsonb(c)), '[]') from public.provider_connections c
        where c.id = any (array(select distinct connection::uuid from work where payer in ('own', 'workspace'))))));
end $function$;

CREATE OR REPLACE FUNCTION private.editable_dataset(p_dataset uuid)
 RETURNS public.datasets
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
declare
  dataset constant public.datasets := private.my_dataset(p_dataset);
begin
  perform private.require_role(dataset.workspace_id, 'editor');
  return dataset;
end $function$;

CREATE OR REPLACE FUNCTION private.editable_run(p_run uuid)
 RETURNS public.runs
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
declare
  run constant public.runs := private.my_run(p_run);
begin
  perform private.require_role(run.workspace_id, 'editor');
  return run;
end $function$;

CREATE OR REPLACE FUNCTION private.editable_workspaces()
 RETURNS SETOF uuid
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  return query select workspace_id from public.workspace_members
    where user_id = auth.uid() and role <> 'reviewer' and workspace_id = any (array(select private.my_workspaces()));
end $function$;

CREATE OR REPLACE FUNCTION private.graded_scores(p_judge public.run_evaluators)
 RETURNS TABLE(result_id uuid, user_passed boolean, judge_passed boolean, score double precision, reason text, graded_at timestamp with time zone)
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select result_id, 2 * count(*) filter (where user_passed) > count(*), judge_passed, score, reason, min(graded_at)
  from private.judged_grades(p_judge) group by result_id, judge_passed, score, reason
  having 2 * count(*) filter (where user_passed) <> count(*)
$function$;

CREATE OR REPLACE FUNCTION private.inherit_from_dataset()
 RETURNS trigger
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  select workspace_id into new.workspace_id from public.datasets where id = new.dataset_id;
  if not found then raise foreign_key_violation using message = 'Dataset not found'; end if;
  return new;
end $function$;

CREATE OR REPLACE FUNCTION private.inherit_from_task()
 RETURNS trigger
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  select workspace_id into new.workspace_id from public.tasks where id = new.task_id;
  if not found then raise foreign_key_violation using message = 'Task not found'; end if;
  return new;
end $function$;

CREATE OR REPLACE FUNCTION private.inherit_from_user()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  select id into new.workspace_id from public.workspaces where personal_of = new.user_id;
  return new;
end $function$;

CREATE OR REPLACE FUNCTION private.inherited()
 RETURNS uuid
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$ select null::uuid $function$;

CREATE OR REPLACE FUNCTION private.invitation_of(p_token text)
 RETURNS public.invitations
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
declare
  invitation public.invitations;
begin
  select * into invitation from public.invitations where token = p_token;
  if not found then
    raise sqlstate 'PT404' using message = 'This invitation was revoked, or its link is not whole. Ask for a new one.';
  elsif invitation.accepted_by is null and invitation.expires_at <= now() then
    raise sqlstate 'PT410' using message = 'This invitation has expired. Ask for a new one.', hint = 'invitation_expired';
  end if;
  return invitation;
end $function$;

CREATE OR REPLACE FUNCTION private.judged_grades(p_judge public.run_evaluators)
 RETURNS TABLE(result_id uuid, graded_by uuid, user_passed boolean, judge_passed boolean, score double precision, reason text, graded_at timestamp with time zone)
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select g.result_id, g.graded_by, g.passed, s.score >= p_judge.pass_threshold, s.score, s.reason, g.created_at
  from public.grades g
  join public.scores s on s.workspace_id = g.workspace_id and s.result_id = g.result_id and s.evaluator_id = p_judge.id
  where g.run_id = p_judge.run_id and g.kpi = p_judge.kpi and s.score is not null
$function$;

CREATE OR REPLACE FUNCTION private.keep_an_owner()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  orphaned constant text := (
    select name from public.workspaces w where id = old.workspace_id
      and (personal_of is null or exists (select from auth.users where id = w.personal_of))
      and not exists (select from public.workspace_members where workspace_id = w.id and role = 'owner'));
begin
  if orphaned is not null then
    raise sqlstate 'PT409' using hint = 'only_owner',
      message = format('The only owner of "%s" cannot leave or step down. Make another member an owner first.', orphaned);
  end if;
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.keep_colleagues_prompt()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  known constant uuid[] := array(select id from public.variant_versions where workspace_id = old.workspace_id and variant_id = old.id);
  kept constant uuid := private.snapshot_variant(old.id);
begin
  update public.variant_versions set created_by = old.updated_by where id = kept and id <> all (known);
  return new;
end $function$;

CREATE OR REPLACE FUNCTION private.lanes(p_platform jsonb)
 RETURNS TABLE(run_id uuid, user_id uuid, workspace_id uuid, task_id uuid, run_budget numeric, provider text, connection text, payer text, concurrency integer)
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  return query
  select r.id, r.started_by, r.workspace_id, r.task_id, r.max_cost - r.spent, p.provider, c.connection, c.payer,
    case when r.started_by is not null then coalesce(c.concurrency, (p_platform ->> p.provider)::integer) end
  from public.runs r, unnest(r.providers) p(provider), private.connection_for(r.started_by, r.workspace_id, p.provider) c
  where r.status = 'in_progress';
end $function$;

CREATE OR REPLACE FUNCTION private.limit_connections()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  if (select count(*) from public.provider_connections where workspace_id = new.workspace_id) > 20 then
    raise sqlstate 'PT400' using message = 'You can have at most 20 provider connections. Remove one first.';
  end if;
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.link_token()
 RETURNS text
 LANGUAGE sql
 SET search_path TO ''
AS $function$
  select replace(gen_random_uuid()::text || gen_random_uuid(), '-', '')
$function$;

CREATE OR REPLACE FUNCTION private.listed_workspaces(p_names_an_object boolean)
 RETURNS uuid[]
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select case when p_names_an_object then array(select private.my_workspaces()) else array[private.current_workspace()] end
$function$;

CREATE OR REPLACE FUNCTION private.lock_my_run(p_run uuid, p_statuses text[], p_action text)
 RETURNS public.runs
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  run public.runs;
begin
  perform private.lock_ledger();
  select * into run from public.runs
  where id = p_run and workspace_id = any (array(select private.my_workspaces())) for no key update;
  if not found then raise sqlstate 'PT404' using message = 'Session not found'; end if;
  perform private.require_role(run.workspace_id, 'editor');
  if run.status <> all (p_statuses) then
    raise sqlstate 'PT409' using message = format('A session that is %s cannot be %s.', replace(run.status, '_', ' '), p_action);
  end if;
  return run;
end $function$;

CREATE OR REPLACE FUNCTION private.manage_workspace(p_workspace uuid, p_role text)
 RETURNS uuid
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  caller constant uuid := private.signed_in_user();
begin
  perform private.lock_ledger();
  perform private.require_role(p_workspace, p_role);
  return caller;
end $function$;

CREATE OR REPLACE FUNCTION private.move_obstacle(p_task public.tasks)
 RETURNS text
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select format('The session "%s" is running. Wait for it, or cancel it.', name) from public.runs r
  where workspace_id = p_task.workspace_id and task_id = p_task.id
    and (status = 'in_progress' or exists (select from public.leases where run_id = r.id))
  union all
  select 'Create with AI is still working on this task. Wait for it.'
  from public.wizards w join public.wizard_steps s on s.workspace_id = w.workspace_id and s.wizard_id = w.id
  where w.workspace_id = p_task.workspace_id and (w.task_id = p_task.id or s.object_id = p_task.id) and exists (
    select from public.wizard_steps where workspace_id = w.workspace_id and wizard_id = w.id and status in ('ready', 'running'))
  limit 1
$function$;

CREATE OR REPLACE FUNCTION private.move_rows(p_task public.tasks, p_to uuid)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_custom_plan'
AS $function$
declare
  source constant uuid := p_task.workspace_id;
  data_ids constant uuid[] := array(select dataset_id from private.datasets_to_move(p_task));
  variant_ids constant uuid[] := array(select id from public.variants where workspace_id = source and task_id = p_task.id);
  wizard_ids constant uuid[] := array(select id from public.wizards where workspace_id = source and task_id = p_task.id);
  run_ids constant uuid[] := array(select id from public.runs where workspace_id = source and task_id = p_task.id);
  config_ids constant uuid[] := array(select id from public.run_configs where workspace_id = source and run_id = any (run_ids));
  evaluator_ids constant uuid[] := array(select id from public.run_evaluators where workspace_id = source and run_id = any (run_ids));
begin
  with tasks as (update public.tasks set workspace_id = p_to where id = p_task.id),
  variants as (update public.variants set workspace_id = p_to where id = any (variant_ids) returning created_by, updated_by),
  versions as (
    update public.variant_versions set workspace_id = p_to where workspace_id = source and variant_id = any (variant_ids)
    returning created_by),
  evaluators as (update public.evaluators set workspace_id = p_to where workspace_id = source and task_id = p_task.id),
  datasets as (update public.datasets set workspace_id = p_to where id = any (data_ids)),
  dataset_rows as (update public.dataset_rows set workspace_id = p_to where dataset_id = any (data_ids)),
  chunks as (update public.import_chunks set workspace_id = p_to where workspace_id = source and dataset_id = any (data_ids)),
  wizards as (update public.wizards set workspace_id = p_to where id = any (wizard_ids)),
  steps as (update public.wizard_steps set workspace_id = p_to where workspace_id = source and wizard_id = any (wizard_ids)),
  runs as (update public.runs set workspace_id = p_to where id = any (run_ids) returning created_by, started_by),
  prompts as (update public.run_prompts set workspace_id = p_to where workspace_id = source and run_id = any (run_ids)),
  configs as (update public.run_configs set workspace_id = p_to where id = any (config_ids)),
  run_evaluators as (update public.run_evaluators set workspace_id = p_to where id = any (evaluator_ids)),
  run_rows as (update public.run_rows set workspace_id = p_to where run_id = any (run_ids)),
  results as (update public.results set workspace_id = p_to where config_id = any (config_ids) returning commented_by),
  imported as (update public.imported_results set workspace_id = p_to where config_id = any (config_ids) returning commented_by),
  scores as (update public.scores set workspace_id = p_to where evaluator_id = any (evaluator_ids)),
  grades as (update public.grades set workspace_id = p_to where run_id = any (run_ids) returning graded_by),
  jobs as (update public.jobs set workspace_id = p_to where workspace_id = source and run_id = any (run_ids)),
  improvements as (update public.improvements set workspace_id = p_to where workspace_id = source and run_id = any (run_ids)),
  comparisons as (update public.run_comparisons set workspace_id = p_to where workspace_id = source and run_id = any (run_ids)),
  shares as (update public.run_shares set workspace_id = p_to where workspace_id = source and run_id = any (run_ids))
  insert into public.authors (workspace_id, user_id, email, name)
  select p_to, user_id, email, name from public.authors where workspace_id = source and user_id in (
    select unnest(array[created_by, updated_by]) from variants union select unnest(array[created_by, started_by]) from runs
    union table versions union table results union table imported union table grades)
  on conflict do nothing;
end $function$;

CREATE OR REPLACE FUNCTION private.my_workspaces()
 RETURNS SETOF uuid
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  reach constant uuid := auth.jwt() ->> 'workspace_id';
begin
  if current_setting('request.headers', true) <> '' and private.request_header('x-assay-function') is null
    and coalesce(current_setting('request.path', true), '') !~ '(^|/)rpc/'
  then
    return next private.current_workspace();
  else
    return query select workspace_id from public.workspace_members
      where user_id = auth.uid() and workspace_id = coalesce(reach, workspace_id);
  end if;
end $function$;

CREATE OR REPLACE FUNCTION private.own_connection(p_user uuid, p_workspace uuid, p_provider text)
 RETURNS public.provider_connections
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
declare
  chosen public.provider_connections;
begin
  select * into chosen from public.provider_connections where workspace_id = p_workspace and provider = p_provider and enabled;
  if not found then
    select * into chosen from public.provider_connections where user_id = p_user and provider = p_provider and enabled;
  end if;
  return chosen;
end $function$;

CREATE OR REPLACE FUNCTION private.pause_runs_of_connection()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  if new.enabled or not exists (select from public.workspaces where id = old.workspace_id) then return coalesce(new, old); end if;
  perform private.lock_ledger();
  perform private.pause_run(id, 'no_connection', format(
    'The workspace''s %s key was switched off or removed. Whoever resumes this session pays with their own key or credits.', old.name))
  from public.runs where workspace_id = old.workspace_id and status = 'in_progress' and old.provider = any (providers);
  return coalesce(new, old);
end $function$;

CREATE OR REPLACE FUNCTION private.previous_run(p_run public.runs)
 RETURNS public.runs
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select * from public.runs where not private.is_trial(p_run.workspace_id, p_run.id) and id = (
    select id from (
      select id, summary from public.runs
      where workspace_id = p_run.workspace_id and task_id = p_run.task_id and status = 'completed' and simulated = p_run.simulated
        and (created_at, number) < (p_run.created_at, p_run.number)
      order by created_at desc, number desc offset 0) earlier
    where not private.is_trial(p_run.workspace_id, id) and summary @? '$.configs[*] ? (@.scored > 0 && @.errors * 5 <= @.results)' limit 1)
$function$;

CREATE OR REPLACE FUNCTION private.priced_workspace(p_workspace uuid)
 RETURNS uuid
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  if p_workspace is null then return private.current_workspace(); end if;
  perform private.require_role(p_workspace, 'reviewer');
  return p_workspace;
end $function$;

CREATE OR REPLACE FUNCTION private.record_author(p_user uuid)
 RETURNS void
 LANGUAGE sql
 SET search_path TO ''
AS $function$
  insert into public.authors as known (workspace_id, user_id, email, name)
  select m.workspace_id, u.id, coalesce(u.email, ''),
    coalesce(nullif(left(btrim(u.raw_user_meta_data ->> 'name'), 200), ''), u.email, '')
  from auth.users u join public.workspace_members m on m.user_id = u.id where u.id = p_user
  on conflict (workspace_id, user_id) do update set email = excluded.email, name = excluded.name
    where (known.email, known.name) <> (excluded.email, excluded.name)
$function$;

CREATE OR REPLACE FUNCTION private.record_changed_user()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  perform private.record_author(new.id);
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.record_new_member()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  perform private.record_author(new.user_id);
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.refuse_reviewer(p_workspace uuid)
 RETURNS boolean
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  if private.role_in(p_workspace) = 'reviewer' then perform private.require_role(p_workspace, 'editor'); end if;
  return false;
end $function$;

CREATE OR REPLACE FUNCTION private.refuse_reviewers_write()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  perform private.require_role(m.workspace_id, 'editor') from public.workspace_members m
  where m.user_id = auth.uid() and m.role = 'reviewer' and exists (select from changed where workspace_id = m.workspace_id);
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.request_header(p_name text)
 RETURNS text
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select nullif(nullif(current_setting('request.headers', true), '')::jsonb ->> p_name, '')
$function$;

CREATE OR REPLACE FUNCTION private.require_invitation()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  if public.is_invite_only() and exists (select 1 from auth.users where id = new.id and invited_at is null)
    and not exists (select from public.invitations where email = lower(new.email) and accepted_by is null and expires_at > now())
  then
    raise exception 'Sign-up is by invitation only.';
  end if;
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.require_other_owners(p_user uuid)
 RETURNS void
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
declare
  names constant text := (
    select string_agg('"' || w.name || '"', ', ' order by w.name)
    from public.workspace_members m join public.workspaces w on w.id = m.workspace_id
    where m.user_id = p_user and m.role = 'owner' and w.personal_of is null and not exists (
      select from public.workspace_members where workspace_id = w.id and role = 'owner' and user_id <> p_user));
begin
  if names is not null then
    raise sqlstate 'PT409' using hint = 'only_owner', message = format(
      'This user is the only owner of %s. They must first make another member an owner, or delete the workspace.', names);
  end if;
end $function$;

CREATE OR REPLACE FUNCTION private.require_payer(p_run public.runs)
 RETURNS void
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  if p_run.status = 'in_progress' and p_run.started_by <> auth.uid() and exists (
    select from unnest(p_run.providers) p(provider), private.connection_for(p_run.started_by, p_run.workspace_id, p.provider) c
    where c.payer in ('own', 'platform')
  ) then
    raise sqlstate 'PT409' using hint = 'paid_by_colleague', message =
      'This session is running on a colleague''s own key or credits. Wait for it, or cancel it and resume it yourself.';
  end if;
end $function$;

CREATE OR REPLACE FUNCTION private.require_role(p_workspace uuid, p_role text, p_user uuid DEFAULT auth.uid())
 RETURNS void
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
declare
  held constant text := private.role_in(p_workspace, p_user);
begin
  if held is null then
    raise sqlstate 'PT404' using message = 'Workspace not found', hint = 'workspace_not_found';
  elsif p_role = 'owner' and held <> 'owner' then
    raise sqlstate 'PT403' using message = 'Only an owner of this workspace can do this.', hint = 'role_too_low';
  elsif p_role = 'editor' and held = 'reviewer' then
    raise sqlstate 'PT403' using hint = 'role_too_low',
      message = 'You are a reviewer in this workspace: you can read, grade and comment. Ask an owner to make you an editor.';
  end if;
end $function$;

CREATE OR REPLACE FUNCTION private.require_same_servers(p_run public.runs)
 RETURNS void
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
declare
  other constant text := (
    select provider from unnest(p_run.providers) provider
    where (private.own_connection(p_run.created_by, p_run.workspace_id, provider)).base_url
      <> (private.own_connection(auth.uid(), p_run.workspace_id, provider)).base_url limit 1);
begin
  if other is not null then
    raise sqlstate 'PT409' using message = format(
      'Your "%s" is another server than that of the colleague who created this session. Start a new session.', other);
  end if;
end $function$;

CREATE OR REPLACE FUNCTION private.role_in(p_workspace uuid, p_user uuid DEFAULT auth.uid())
 RETURNS text
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  return (
    select role from public.workspace_members
    where workspace_id = p_workspace and user_id = p_user
      and p_workspace = coalesce((auth.jwt() ->> 'workspace_id')::uuid, p_workspace));
end $function$;

CREATE OR REPLACE FUNCTION private.run_obstacle(p_run public.runs, OUT code text, OUT reason text)
 RETURNS record
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
declare
  next_call record;
begin
  for next_call in
    select j.model, c.payer, private.worst_case_cost(j.provider, j.model, j.input_bound, j.output_bound, c.connection) as cost
    from unnest(p_run.providers) p(provider), private.connection_for(p_run.started_by, p_run.workspace_id, p.provider) c,
    lateral (
      select * from public.jobs
      where run_id = p_run.id and provider = p.provider and not leased and available_at <= now()
      order by row_position, id limit 1) j
  loop
    if next_call.cost is null and p_run.max_cost is not null then
      code := 'unknown_price';
      reason := format('%s has no known price, so a cost cap cannot be kept.', next_call.model);
    elsif next_call.cost > p_run.max_cost - p_run.spent then
      code := 'run_cap';
      reason := format('The next call could pass this run''s cost cap of $%s.', trim_scale(p_run.max_cost));
    else
      select * into code, reason from private.payment_obstacle(p_run.started_by, next_call.payer, next_call.model, next_call.cost);
    end if;
    exit when code is not null;
  end loop;
end $function$;

CREATE OR REPLACE FUNCTION private.run_shared_by(p_token text)
 RETURNS public.runs
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
declare
  run public.runs;
begin
  select r.* into run from public.run_shares s join public.runs r on r.id = s.run_id where s.token = p_token;
  if not found then raise sqlstate 'PT404' using message = 'This link was revoked, or is not whole.'; end if;
  return run;
end $function$;

CREATE OR REPLACE FUNCTION private.scoring_of(p_run uuid)
 RETURNS text[]
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select array_agg(key order by key) from public.run_evaluators e, md5(jsonb_build_array(private.rubric_of(e), parameters, weight)::text) key
  where run_id = p_run and retired_at is null
$function$;

CREATE OR REPLACE FUNCTION private.separate_datasets(p_task public.tasks)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  shared record;
  copy uuid;
  takers uuid[];
begin
  for shared in
    select d.*, u.others from private.datasets_to_move(p_task) u join public.datasets d on d.id = u.dataset_id
    where cardinality(u.others) > 0
  loop
    copy := public.duplicate_dataset(shared.id);
    takers := case when shared.task_id = p_task.id then shared.others else array[p_task.id] end;
    update public.tasks set dataset_id = copy where id = any (takers) and dataset_id = shared.id;
    update public.runs set dataset_id = copy
    where workspace_id = p_task.workspace_id and dataset_id = shared.id and task_id = any (takers);
  end loop;
end $function$;

CREATE OR REPLACE FUNCTION private.set_run_evaluators(p_run public.runs, p_evaluators jsonb)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  update public.run_evaluators set retired_at = now()
  where workspace_id = p_run.workspace_id and run_id = p_run.id and retired_at is null;

  insert into public.run_evaluators (workspace_id, run_id, position, name, goal, instructions, type, options, expected_column,
    variables, provider, model, parameters, weight, pass_threshold, call_key)
  select p_run.workspace_id, p_run.id, n - 1, name, goal, instructions, type, coalesce(options, '{}'), expected_column,
    coalesce(variables, '{}'), provider, model, parameters, weight, pass_threshold, key || row_number() over (partition by key order by n)
  from (
    select item.n, e.*, private.call_key(p_run.workspace_id, e.provider,
      jsonb_build_array(e.name, e.goal, e.instructions, e.type, e.options, e.expected_column, e.model, e.parameters)
        || to_jsonb(coalesce(e.variables, '{}'))) as key
    from jsonb_array_elements(p_evaluators) with ordinality item(value, n),
      jsonb_populate_record(null::public.run_evaluators, item.value) e) given
  on conflict (workspace_id, run_id, call_key) do update
    set retired_at = null, position = excluded.position, weight = excluded.weight, pass_threshold = excluded.pass_threshold;
end $function$;

CREATE OR REPLACE FUNCTION private.set_running(p_run uuid)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  run public.runs;
begin
  -- Every batch visits every running run.
  if (select count(*) from public.runs where started_by = auth.uid() and status = 'in_progress' and id <> p_run) >= 20 then
    raise sqlstate 'PT429' using message = 'You have 20 sessions running, which is the limit. Wait for one, or cancel it.';
  end if;
  update public.runs set status = 'in_progress', started_by = auth.uid(),
    pause_code = null, pause_reason = null, finished_at = null, summary = null
  where id = p_run returning * into run;
  perform private.require_same_servers(run);
  run := private.top_up_queue(run, 1);
  perform private.refuse_for(code, reason) from private.run_obstacle(run);
end $function$;

CREATE OR REPLACE FUNCTION private.settle_leases(p_outcomes jsonb)
 RETURNS TABLE(job_id bigint, payer text, cost numeric, outcome jsonb)
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
#variable_conflict use_column
begin
  return query
  with ended as (
    delete from public.leases l
    using (select (value ->> 'lease_id')::uuid as lease_id, value as outcome from jsonb_array_elements(p_outcomes)) o
    where l.id = o.lease_id
    returning l.*, o.outcome, coalesce((o.outcome ->> 'lost')::boolean, false) as lost
  ), charges as materialized (
    select e.*, u.*, e.lost or u.input is not null as billed,
      case when e.lost then e.reserved else greatest(
        private.call_cost(
          private.price_of(e.provider, e.model, e.taken_at, e.connection), u.input, u.cached, u.cache_write, u.output),
        -- A router may have sent the call to a dearer host than the one whose price it lists.
        case when u.invoiced > 0 and private.catalogue_entry(e.provider, e.model) is null
          then trim_scale(round(u.invoiced, 10)) end) end as cost
    from ended e, jsonb_to_record(coalesce(e.outcome -> 'usage', '{}'))
      as u(input integer, cached integer, cache_write integer, output integer, reasoning integer, estimated boolean,
        invoiced numeric)
  ), recorded as (
    insert into public.usage_records (user_id, run_id, payer, purpose, provider, model,
      input_tokens, cached_tokens, cache_write_tokens, output_tokens, reasoning_tokens, cost, estimated)
    select user_id, run_id, payer, purpose, provider, model,
      input, cached, cache_write, output, reasoning, cost, lost or estimated
    from charges where billed and payer <> 'nobody' and user_id is not null
  ), accounts_charged as (
    insert into public.account_spend as total (user_id, month, cost)
    select user_id, private.month_of(now()), sum(cost) from charges
    where payer = 'platform' and cost > 0 and user_id is not null group by user_id
    on conflict (user_id, month) do update set cost = total.cost + excluded.cost
  ), platform_charged as (
    insert into public.platform_spend as total (month, cost)
    select private.month_of(now()), sum(cost) from charges where payer = 'platform' and cost > 0 having count(*) > 0
    on conflict (month) do update set cost = total.cost + excluded.cost
  ), workspaces_charged as (
    insert into public.workspace_spend as total (workspace_id, month, spent_by, task_id, task_name, payer, calls, unpriced_calls, cost)
    select for_workspace, private.month_of(now()), user_id, for_task,
      (select name from public.tasks where id = for_task and workspace_id = for_workspace), payer,
      count(*), count(*) - count(cost), coalesce(sum(cost), 0)
    from charges where billed and payer not in ('nobody', 'simulated')
    group by for_workspace, user_id, for_task, payer having exists (select from public.workspaces where id = for_workspace)
    on conflict (workspace_id, month, spent_by, task_id, payer) do update set
      task_name = coalesce(excluded.task_name, total.task_name), calls = total.calls + excluded.calls,
      unpriced_calls = total.unpriced_calls + excluded.unpriced_calls, cost = total.cost + excluded.cost
  ), runs_charged as (
    update public.runs r set spent = r.spent + total.cost
    from (select run_id, sum(cost) as cost from charges where cost > 0 group by run_id) total where r.id = total.run_id
  )
  select job_id, payer, cost, outcome from charges;
end $function$;

CREATE OR REPLACE FUNCTION private.sharable_run(p_run uuid)
 RETURNS public.runs
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  if not private.jwt_is_current() then raise sqlstate 'PT401' using message = 'Session expired. Please login again.'; end if;
  return private.editable_run(p_run);
end $function$;

CREATE OR REPLACE FUNCTION private.snapshot_variant(p_variant uuid)
 RETURNS uuid
 LANGUAGE sql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select (private.record_version(v.workspace_id, v.id, private.current_prompt(v))).id
  from public.variants v
  where v.id = p_variant and v.workspace_id = any (array(select private.editable_workspaces()))
    and exists (select from jsonb_array_elements(v.messages) message where message ->> 'content' ~ '\S')
$function$;

CREATE OR REPLACE FUNCTION private.spare_shared_dataset()
 RETURNS trigger
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  own uuid;
begin
  -- The lock waits for a task that is selecting the dataset just now.
  select id into own from public.datasets where workspace_id = old.workspace_id and task_id = old.id for update;
  if exists (select from private.dataset_uses(old.workspace_id) where dataset_id = own and task_id <> old.id) then
    update public.datasets set task_id = null where id = own;
  end if;
  return old;
end $function$;

CREATE OR REPLACE FUNCTION private.stamp_comment()
 RETURNS trigger
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  if new.comments <> coalesce(old.comments, '') then new.commented_by := auth.uid(); end if;
  return new;
end $function$;

CREATE OR REPLACE FUNCTION private.stamp_variant()
 RETURNS trigger
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  if current_setting('assay.moving', true) = 'on' then return new; end if;
  new.updated_by := coalesce(auth.uid(), old.updated_by);
  new.revision := coalesce(old.revision, 0) + 1;
  new.created_by := case when tg_op = 'INSERT' then auth.uid() else old.created_by end;
  return new;
end $function$;

CREATE OR REPLACE FUNCTION private.stop_work_of_member()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  -- The runs of a deleted workspace are on their way out, and changing them now would break their foreign keys.
  if not exists (select from public.workspaces where id = old.workspace_id) then return null; end if;
  if new.role is distinct from 'owner' then
    delete from public.invitations where workspace_id = old.workspace_id and invited_by = old.user_id and accepted_by is null;
  end if;
  if coalesce(new.role, 'reviewer') = 'reviewer' then
    -- Deleting an account may have cleared started_by already.
    perform private.pause_run(id, 'no_connection', 'The member who started this session can no longer run it. An editor can resume it.')
    from public.runs
    where status = 'in_progress' and workspace_id = old.workspace_id and coalesce(started_by, old.user_id) = old.user_id;
  end if;
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.task_to_move(p_task uuid, p_workspace uuid)
 RETURNS public.tasks
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
declare
  task public.tasks;
begin
  -- A token reaches one workspace, and a move needs two.
  perform private.signed_in_user();
  select * into task from public.tasks where id = p_task and workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
  perform private.require_role(task.workspace_id, case task.workspace_id when p_workspace then 'editor' else 'owner' end);
  perform private.require_role(p_workspace, 'editor');
  return task;
end $function$;

CREATE OR REPLACE FUNCTION private.touch()
 RETURNS trigger
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  if current_setting('assay.moving', true) = 'on' then return new; end if;
  new.created_at := old.created_at;
  new.updated_at := now();
  return new;
end $function$;

CREATE OR REPLACE FUNCTION private.touch_task()
 RETURNS trigger
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
begin
  if current_setting('assay.moving', true) = 'on' then return null; end if;
  update public.tasks set updated_at = now() where id = new.task_id and workspace_id = new.workspace_id;
  return null;
end $function$;

CREATE OR REPLACE FUNCTION public.accept_invitation(p_token text)
 RETURNS uuid
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  caller constant uuid := private.signed_in_user();
  invitation public.invitations;
begin
  perform private.lock_ledger();
  invitation := private.invitation_of(p_token);
  if invitation.accepted_by = caller then return invitation.workspace_id; end if;
  if invitation.accepted_by is not null or not exists (select from auth.users where id = caller and lower(email) = invitation.email) then
    raise sqlstate 'PT403' using hint = 'wrong_address',
      message = format('This invitation is for %s. Sign in with that address to accept it.', invitation.email);
  end if;
  if private.role_in(invitation.workspace_id) is null then
    perform private.add_member(invitation.workspace_id, caller, invitation.role);
  end if;
  update public.invitations set accepted_by = caller where id = invitation.id;
  return invitation.workspace_id;
end $function$;

REVOKE ALL ON FUNCTION "public"."accept_invitation"(text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."accept_invitation"(text) FROM "service_role";

CREATE OR REPLACE FUNCTION public.account_usage()
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  with used as (
    select private.day_of(created_at) as day, provider, model, payer, count(*) as calls,
      count(*) filter (where cost is null and payer <> 'simulated') as unpriced_calls,
      coalesce(sum(input_tokens), 0) as input_tokens, coalesce(sum(output_tokens), 0) as output_tokens,
      coalesce(sum(cost) filter (where payer <> 'simulated'), 0) as cost
    from public.usage_records where user_id = auth.uid() and created_at >= private.month_start() and payer <> 'workspace'
    group by 1, 2, 3, 4
  ), days as (
    select private.month_of(now()) + n as date, coalesce(sum(calls), 0) as calls,
      coalesce(sum(cost) filter (where payer = 'platform'), 0) as platform_cost,
      coalesce(sum(cost) filter (where payer = 'own'), 0) as own_key_cost
    from generate_series(0, private.day_of(now()) - private.month_of(now())) n
    left join used on used.day = private.month_of(now()) + n
    group by n
  ), models as (
    select provider, model, payer, sum(calls) as calls, sum(unpriced_calls) as unpriced_calls,
      sum(input_tokens) as input_tokens, sum(output_tokens) as output_tokens, sum(cost) as cost
    from used group by provider, model, payer order by sum(cost) desc, sum(calls) desc limit 100
  )
  select jsonb_build_object(
    'own_key_cost', (select sum(own_key_cost) from days),
    'days', (select jsonb_agg(days order by date) from days),
    'models', (select coalesce(jsonb_agg(models order by cost desc, calls desc, model), '[]') from models))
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
    select distinct on (variable_values) id, variable_values, output, created_at,
      (select key from jsonb_each_text(variable_values) order by length(value) desc, key limit 1) as longest
    from public.prompt_calls
    where id = any (array(select jsonb_array_elements_text(p_calls)::uuid)) and saved_prompt_id = p_saved
      and variable_values is not null and error is null
    order by variable_values, created_at desc
  ), known as materialized (
    -- Matching on one cell first lets this be a hash join, where containment alone would try every pair.
    select c.id from public.dataset_rows r
    cross join lateral jsonb_each_text(r.variable_values) cell
    join chosen c on c.longest = cell.key and c.variable_values ->> c.longest = cell.value
    where r.dataset_id = p_dataset and r.variable_values @> c.variable_values
  )
  insert into public.dataset_rows (workspace_id, dataset_id, variable_values)
  select d.workspace_id, d.id, c.variable_values
    || case when p_output_column is null then '{}' else jsonb_build_object(p_output_column, coalesce(c.output, '')) end
  from chosen c, public.datasets d
  where d.id = p_dataset and c.id not in (select id from known)
  order by c.created_at;
  get diagnostics added = row_count;
  return added;
end $function$;

CREATE OR REPLACE FUNCTION public.add_run_row(p_run uuid, p_values jsonb, p_id uuid DEFAULT NULL::uuid)
 RETURNS uuid
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  run constant public.runs := private.lock_my_run(
    p_run, '{pending,created,not_started,in_progress,paused,cancelled,completed}', 'given a sample');
  added_id uuid;
begin
  if not run.by_row then perform private.require_payer(run); end if;
  if run.queued_rows = 0 and run.status <> 'completed' then
    update public.run_rows set added = true, id = coalesce(p_id, id)
    where id = (
      select r.id from public.run_rows r
      where r.run_id = run.id and not r.added and r.variable_values = p_values
        and not exists (select 1 from public.results where row_id = r.id)
        and not exists (select 1 from public.jobs where workspace_id = run.workspace_id and run_id = run.id and row_position = r.position)
      order by r.position limit 1)
    returning id into added_id;
    if found then return added_id; end if;
  end if;

  if run.early_stop then
    raise sqlstate 'PT409' using message = 'A session that stops early has shuffled its samples. Add this one to the dataset, and create a new session.';
  end if;
  insert into public.run_rows (id, workspace_id, run_id, position, variable_values, added)
  values (coalesce(p_id, gen_random_uuid()), run.workspace_id, run.id, run.row_count, p_values, true)
  returning id into added_id;
  update public.runs set row_count = row_count + 1,
    columns = columns || array(select key from jsonb_object_keys(p_values) key where key <> all (columns)),
    status = case status when 'completed' then 'pending' else status end
  where id = run.id;
  perform private.recount_run(run.id);
  return added_id;
end $function$;

CREATE OR REPLACE FUNCTION public.admin_prepare_deletion(p_email text)
 RETURNS uuid
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  target uuid;
begin
  perform pg_advisory_xact_lock(hashtext('assay.admins'));
  select id into target from auth.users where lower(email) = lower(p_email);
  if not found then raise sqlstate 'PT404' using message = format('No user has the address %s.', p_email); end if;
  perform private.require_other_owners(target);
  if private.is_admin(target) then
    if not exists (select from auth.users where id <> target and raw_app_meta_data ->> 'role' = 'admin') then
      raise sqlstate 'PT409' using message = 'The last administrator cannot be deleted.';
    end if;
    update auth.users set raw_app_meta_data = raw_app_meta_data - 'role' where id = target;
  end if;
  return target;
end $function$;

CREATE OR REPLACE FUNCTION public.begin_prompt_call(p_kind text, p_id uuid, p_extra_bytes bigint, p_seconds integer, p_version integer DEFAULT NULL::integer, p_user uuid DEFAULT NULL::uuid, p_hash text DEFAULT NULL::text, p_rate integer DEFAULT NULL::integer, p_path text DEFAULT NULL::text)
 RETURNS jsonb
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  caller uuid := p_user;
  reach uuid;
  called record;
  input_bound bigint;
begin
  if p_hash is not null then
    select user_id, workspace_id into caller, reach
    from private.use_token(p_hash, p_rate, case p_kind when 'saved' then 'run' else 'full' end, p_path);
  end if;
  select * into called from private.callable_prompt(caller, reach, p_kind, p_id, p_version);
  input_bound := octet_length(called.prompt::text) + p_extra_bytes;
  return jsonb_build_object('user_id', caller, 'version', called.version, 'prompt', called.prompt, 'input_bound', input_bound,
    'reservation', public.reserve_call(caller, called.workspace, 'api', called.prompt ->> 'provider', called.prompt ->> 'model',
      input_bound, (called.prompt #>> '{parameters,maxTokens}')::integer, p_seconds, called.task));
end $function$;

CREATE OR REPLACE FUNCTION public.comment_result(p_result uuid, p_comments text, p_seen text DEFAULT NULL::text)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  mine constant uuid[] := array(select private.my_workspaces());
  stored record;
begin
  select workspace_id, comments, commented_by into stored from public.results
  where id = p_result and workspace_id = any (mine) for no key update;
  if not found then
    select workspace_id, comments, commented_by into stored from public.imported_results
    where id = p_result and workspace_id = any (mine) for no key update;
  end if;
  if not found then raise sqlstate 'PT404' using message = 'Result not found'; end if;
  if stored.comments = p_comments then return; end if;
  if stored.comments <> p_seen then
    raise sqlstate 'PT409' using hint = 'edit_conflict', message = format(
      'The comment was changed %s in the meantime.', private.changed_by(stored.workspace_id, stored.commented_by));
  end if;

  update public.results set comments = p_comments, commented_by = auth.uid(), updated_at = now()
  where id = p_result and workspace_id = stored.workspace_id;
  update public.imported_results set comments = p_comments where id = p_result and workspace_id = stored.workspace_id;
end $function$;

REVOKE ALL ON FUNCTION "public"."comment_result"(uuid, text, text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."comment_result"(uuid, text, text) FROM "service_role";

CREATE OR REPLACE FUNCTION public.create_improvement(p_run_config uuid, p_run_rows uuid[], p_rewrite jsonb)
 RETURNS uuid
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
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
end $function$;

CREATE OR REPLACE FUNCTION public.create_run(p_run jsonb)
 RETURNS uuid
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  dataset public.datasets;
  run public.runs;
  workspace uuid;
begin
  select workspace_id into workspace from public.tasks
  where id = (p_run ->> 'task_id')::uuid and workspace_id = any (array(select private.my_workspaces())) for key share;
  if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
  perform private.require_role(workspace, 'editor');
  select * into dataset from public.datasets where workspace_id = workspace and id = (p_run ->> 'dataset_id')::uuid for share;
  if not found then raise sqlstate 'PT404' using message = 'Dataset not found'; end if;

  insert into public.runs (id, workspace_id, task_id, dataset_id, name, description, status, columns, row_count,
    repeats, max_cost, reuse, warnings, early_stop, baseline_position, margin, grid)
  select coalesce(given.id, gen_random_uuid()), workspace, given.task_id, dataset.id, given.name, given.description,
    case given.status when 'pending' then 'pending' else 'created' end, dataset.columns, dataset.row_count,
    given.repeats, given.max_cost, coalesce(given.reuse, false), coalesce(given.warnings, '{}'), coalesce(given.early_stop, false),
    given.baseline_position, given.margin,
    jsonb_build_object('models', coalesce(p_run -> 'models', '[]'), 'temperatures', coalesce(p_run -> 'temperatures', '[]'))
  from jsonb_populate_record(null::public.runs, p_run) given
  returning * into run;
  perform private.add_run_configs(run, p_run -> 'prompts', p_run -> 'configs');
  perform private.set_run_evaluators(run, p_run -> 'evaluators');
  perform private.recount_run(run.id);

  -- Early stopping needs the rows in a random order. The run's id is the seed.
  insert into public.run_rows (workspace_id, run_id, position, source_position, source_row_id, variable_values)
  select workspace, run.id, row_number() over (
    order by case when run.early_stop then md5(run.id || ' ' || position) end, position) - 1,
    case when run.early_stop then row_number() over (order by position) - 1 end, id, variable_values
  from public.dataset_rows where dataset_id = dataset.id;
  if run.early_stop then perform private.begin_early_stopping(run); end if;
  return run.id;
end $function$;

CREATE OR REPLACE FUNCTION public.create_wizard(p_prompt text)
 RETURNS uuid
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  wizard public.wizards;
begin
  perform private.require_role(private.current_workspace(), 'editor');
  perform private.admit_wizard();
  insert into public.wizards (workspace_id, started_by, prompt) values (private.current_workspace(), auth.uid(), p_prompt)
  returning * into wizard;
  insert into public.wizard_steps (workspace_id, wizard_id, step, needs, optional)
  select wizard.workspace_id, wizard.id, step, needs::text[], optional from (values
    ('name', '{}', true),
    ('prompt', '{}', false),
    ('task', '{name,prompt}', false),
    ('variables', '{task}', false),
    ('alternative', '{variables}', true),
    ('schema', '{variables}', true),
    -- Which checks fit depends on the format, and the samples fill the column that a check compares with.
    ('goals', '{schema}', true),
    ('samples', '{goals}', true),
    ('session', '{alternative,schema,goals,samples}', false),
    ('evaluation', '{session}', false)) plan(step, needs, optional);
  perform private.open_wizard_steps(wizard);
  return wizard.id;
end $function$;

CREATE OR REPLACE FUNCTION public.create_workspace(p_name text, p_id uuid DEFAULT NULL::uuid)
 RETURNS uuid
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  caller constant uuid := private.signed_in_user();
  workspace constant uuid := coalesce(p_id, gen_random_uuid());
begin
  perform private.lock_ledger();
  if private.role_in(workspace) = 'owner' then return workspace; end if;
  insert into public.workspaces (id, name) values (workspace, p_name);
  perform private.add_member(workspace, caller, 'owner');
  return workspace;
end $function$;

REVOKE ALL ON FUNCTION "public"."create_workspace"(text, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."create_workspace"(text, uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.current_prices(p_models jsonb, p_workspace uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select coalesce(jsonb_agg(
    case when price.input is not null then jsonb_build_object('input', price.input, 'output', price.output) end
    order by m.place), '[]')
  from jsonb_array_elements(p_models) with ordinality as m(asked, place),
    private.connection_for(auth.uid(), (select private.priced_workspace(p_workspace)), m.asked ->> 'provider') route,
    private.price_of(m.asked ->> 'provider', m.asked ->> 'model', now(), route.connection) price
$function$;

REVOKE ALL ON FUNCTION "public"."current_prices"(jsonb, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."current_prices"(jsonb, uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.dataset_users(p_dataset uuid)
 RETURNS TABLE(id uuid, name text)
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select t.id, t.name from public.datasets d, private.dataset_uses(d.workspace_id) u join public.tasks t on t.id = u.task_id
  where d.id = p_dataset and u.dataset_id = d.id order by t.name, t.id
$function$;

REVOKE ALL ON FUNCTION "public"."dataset_users"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."dataset_users"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.delete_result(p_result uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
declare
  mine constant uuid[] := array(select private.my_workspaces());
  result public.results;
begin
  perform private.require_role(workspace_id, 'editor') from public.imported_results where id = p_result and workspace_id = any (mine);
  delete from public.imported_results where id = p_result and workspace_id = any (mine);
  if found then return; end if;
  select * into result from public.results where id = p_result and workspace_id = any (mine);
  if not found then raise sqlstate 'PT404' using message = 'Result not found'; end if;

  perform private.lock_idle_run(result.run_id);
  delete from public.jobs where workspace_id = result.workspace_id and run_id = result.run_id and result_id = result.id;
  delete from public.results where id = result.id;
  update public.runs set queued_rows = least(queued_rows, (select position from public.run_rows where id = result.row_id))
  where id = result.run_id;
  perform private.settle_run(result.run_id);
end $function$;

CREATE OR REPLACE FUNCTION public.delete_workspace(p_workspace uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '60s'
AS $function$
begin
  -- The bulk goes first, since every user's calls wait for as long as the ledger is locked.
  perform private.signed_in_user();
  perform private.require_role(p_workspace, 'owner');
  delete from public.runs r where workspace_id = p_workspace and status <> 'in_progress'
    and not exists (select from public.leases where run_id = r.id)
    and exists (select from public.workspaces where id = p_workspace and personal_of is null);
  perform private.manage_workspace(p_workspace, 'owner');
  delete from public.workspaces where id = p_workspace and personal_of is null;
  if not found then raise sqlstate 'PT409' using message = 'A personal workspace is deleted only with its account.'; end if;
end $function$;

REVOKE ALL ON FUNCTION "public"."delete_workspace"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."delete_workspace"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.discard_import(p_dataset uuid, p_import uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  workspace constant uuid := (private.editable_dataset(p_dataset)).workspace_id;
begin
  delete from public.import_chunks where workspace_id = workspace and dataset_id = p_dataset and import_id = p_import;
end $function$;

CREATE OR REPLACE FUNCTION public.duplicate_dataset(p_dataset uuid)
 RETURNS uuid
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  original constant public.datasets := private.editable_dataset(p_dataset);
  copy_id uuid;
begin
  insert into public.datasets (workspace_id, name, description, columns)
  values (original.workspace_id, left(original.name, 293) || ' (copy)', original.description, original.columns)
  returning id into copy_id;
  insert into public.dataset_rows (workspace_id, dataset_id, variable_values, generated)
  select workspace_id, copy_id, variable_values, generated from public.dataset_rows
  where dataset_id = p_dataset order by position;
  return copy_id;
end $function$;

CREATE OR REPLACE FUNCTION public.evaluate_row(p_row uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  wanted constant public.run_rows := private.my_run_row(p_row);
  run public.runs;
begin
  run := private.lock_my_run(wanted.run_id, '{pending,created,not_started,in_progress,completed}', 'run for one sample');
  if run.early_stop then
    raise sqlstate 'PT409' using message = 'A session that stops early runs its samples in a random order, not one by one.';
  end if;
  if run.by_row then perform private.require_payer(run); end if;
  perform private.queue_rows(run, wanted.position, wanted.position + 1);
  if run.status not in ('in_progress', 'completed') then
    update public.runs set by_row = true where id = run.id;
    perform private.set_running(run.id);
  end if;
end $function$;

CREATE OR REPLACE FUNCTION public.identify_token(p_hash text, p_rate integer, p_path text)
 RETURNS jsonb
 LANGUAGE sql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select jsonb_build_object('token_id', id, 'user_id', user_id, 'workspace_id', workspace_id)
  from private.use_token(p_hash, p_rate, 'full', p_path)
$function$;

CREATE OR REPLACE FUNCTION public.import_result(p_row uuid, p_config uuid, p_fields jsonb)
 RETURNS uuid
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  sample constant public.run_rows := private.my_run_row(p_row);
  given public.imported_results := private.imported_fields(p_fields);
begin
  perform private.require_role(sample.workspace_id, 'editor');
  if not exists (select 1 from public.run_configs where id = p_config and run_id = sample.run_id) then
    raise sqlstate 'PT404' using message = 'Config not found';
  end if;
  if exists (select 1 from public.results where id = given.id and workspace_id = sample.workspace_id) then
    raise sqlstate 'PT409' using message = 'An object with this id already exists.';
  end if;
  -- A page holds its samples' results whole.
  if (select count(*) from public.imported_results where workspace_id = sample.workspace_id and row_id = sample.id) >= 320 then
    raise sqlstate 'PT400' using message = 'This sample has 320 imported results, which is the limit.';
  end if;
  insert into public.imported_results (id, workspace_id, run_id, row_id, config_id,
    output, prompt, scores, cost, latency_ms, stop_reason, comments)
  values (coalesce(given.id, gen_random_uuid()), sample.workspace_id, sample.run_id, sample.id, p_config,
    given.output, given.prompt, given.scores, given.cost, given.latency_ms, given.stop_reason, given.comments)
  returning id into given.id;
  return given.id;
end $function$;

CREATE OR REPLACE FUNCTION public.invite_member(p_workspace uuid, p_email text, p_role text)
 RETURNS jsonb
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  caller constant uuid := private.manage_workspace(p_workspace, 'owner');
  address constant text := lower(btrim(p_email));
  invitation public.invitations;
begin
  if exists (select from public.workspaces where id = p_workspace and personal_of is not null) then
    raise sqlstate 'PT409' using message = 'A personal workspace has no other members. Create a workspace for your team.';
  elsif exists (
    select from public.workspace_members m join auth.users u on u.id = m.user_id
    where m.workspace_id = p_workspace and lower(u.email) = address
  ) then
    raise sqlstate 'PT409' using message = format('%s is a member already.', address);
  elsif (select count(*) from public.invitations where workspace_id = p_workspace and accepted_by is null and email <> address) >= 100 then
    raise sqlstate 'PT400' using message = 'This workspace has 100 open invitations, which is the limit. Revoke one first.';
  -- Each such request may send a mail, and the log remembers those whose invitation was revoked since.
  elsif (
    select count(*) from public.activity
    where user_id = caller and created_at > now() - interval '1 day' and path like 'POST /workspaces/%/invitations'
  ) > 200 then
    raise sqlstate 'PT429' using message = 'You have sent 200 invitations in a day, which is the limit.';
  end if;

  insert into public.invitations (workspace_id, email, role, invited_by) values (p_workspace, address, p_role, caller)
  on conflict (workspace_id, email) do update
    set role = excluded.role, invited_by = caller, accepted_by = null, expires_at = excluded.expires_at
  returning * into invitation;
  return private.describe_invitation(invitation);
end $function$;

REVOKE ALL ON FUNCTION "public"."invite_member"(uuid, text, text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."invite_member"(uuid, text, text) FROM "service_role";

CREATE OR REPLACE FUNCTION public.judge_agreement(p_run uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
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
  ) || private.describe_graders(e) order by e.position), '[]')
  from public.run_evaluators e where e.run_id = p_run and e.type = 'judge' and e.retired_at is null
$function$;

CREATE OR REPLACE FUNCTION public.judge_disagreements(p_run_evaluator uuid, p_offset integer)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select coalesce(jsonb_agg(private.blind_output(result_id) || jsonb_build_object(
    'user_passed', user_passed, 'score', score, 'reason', reason, 'grades', array(
      select jsonb_build_object('user_id', graded_by, 'passed', passed) from public.grades
      where workspace_id = page.workspace_id and result_id = page.result_id and kpi = page.kpi order by created_at)
  ) order by graded_at, result_id), '[]')
  from (
    select g.*, e.workspace_id, e.kpi from public.run_evaluators e, private.graded_scores(e) g
    where e.id = p_run_evaluator and g.user_passed <> g.judge_passed
    order by g.graded_at, g.result_id offset p_offset limit 5) page
$function$;

CREATE OR REPLACE FUNCTION public.keep_version(p_variant uuid)
 RETURNS uuid
 LANGUAGE sql
 SET search_path TO ''
AS $function$
  select private.refuse_reviewer(workspace_id) from public.variants where id = p_variant;
  select private.snapshot_variant(p_variant)
$function$;

CREATE OR REPLACE FUNCTION public.list_invitations(p_workspace uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  perform private.signed_in_user();
  perform private.require_role(p_workspace, 'owner');
  return (
    select coalesce(jsonb_agg(private.describe_invitation(i) order by created_at desc, id), '[]')
    from public.invitations i where workspace_id = p_workspace and accepted_by is null);
end $function$;

REVOKE ALL ON FUNCTION "public"."list_invitations"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."list_invitations"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.list_members(p_workspace uuid, p_user uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  perform private.require_role(p_workspace, 'reviewer');
  return (
    select coalesce(jsonb_agg(to_jsonb(a) || to_jsonb(m) order by array_position('{owner,editor}', m.role), a.email), '[]')
    from public.workspace_members m join public.authors a using (workspace_id, user_id)
    where m.workspace_id = p_workspace and m.user_id = coalesce(p_user, m.user_id));
end $function$;

REVOKE ALL ON FUNCTION "public"."list_members"(uuid, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."list_members"(uuid, uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.list_results(p_limit integer, p_offset integer, p_run uuid DEFAULT NULL::uuid, p_row uuid DEFAULT NULL::uuid, p_result uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_custom_plan'
AS $function$
declare
  mine constant uuid[] := private.listed_workspaces(num_nonnulls(p_run, p_row, p_result) > 0);
  configs uuid[];
begin
  if p_run is not null then
    configs := array(select c.id from private.my_run(p_run) run join public.run_configs c
      on c.workspace_id = run.workspace_id and c.run_id = run.id);
  end if;
  if p_row is not null then perform private.my_run_row(p_row); end if;
  return (
    with listed as materialized (
      select * from (
        select id, workspace_id, run_id, row_id, config_id, repeat from public.results
        union all
        select id, workspace_id, run_id, row_id, config_id, null from public.imported_results) o
      where workspace_id = any (mine) and (p_run is null or config_id = any (configs))
        and (p_row is null or row_id = p_row) and (p_result is null or id = p_result)
    ), page as materialized (
      select l.*, c.prompt_id, row_number() over (order by run.created_at desc, run.id, r.position, c.position, l.repeat, l.id) as n
      from listed l
      join public.runs run on run.id = l.run_id
      join public.run_rows r on r.id = l.row_id
      join public.run_configs c on c.id = l.config_id
      order by n limit least(p_limit, 1000) offset p_offset)
    select jsonb_build_object('total', (select count(*) from listed), 'items', (
      select coalesce(jsonb_agg((
        select private.describe_results(r, null, page.id) -> 0 || jsonb_build_object(
          'prompt_id', page.prompt_id, 'variable_values', r.variable_values,
          'messages', (select messages from public.run_prompts where id = page.prompt_id))
        from public.run_rows r where r.id = page.row_id) order by n), '[]') from page)));
end $function$;

CREATE OR REPLACE FUNCTION public.list_run_rows(p_limit integer, p_offset integer, p_task uuid DEFAULT NULL::uuid, p_run uuid DEFAULT NULL::uuid, p_row uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
 SET jit TO 'off'
 SET plan_cache_mode TO 'force_custom_plan'
AS $function$
declare
  mine constant uuid[] := private.listed_workspaces(num_nonnulls(p_task, p_run, p_row) > 0);
begin
  if p_run is not null then perform private.my_run(p_run); end if;
  if p_task is not null and not exists (select 1 from public.tasks where id = p_task and workspace_id = any (mine)) then
    raise sqlstate 'PT404' using message = 'Task not found';
  end if;
  return (
    with listed as materialized (
      select r.id, r.position, run.id as run_id, run.task_id, run.created_at
      from public.runs run join public.run_rows r on r.run_id = run.id and r.workspace_id = run.workspace_id
      where run.workspace_id = any (mine) and (p_task is null or run.task_id = p_task)
        and (p_run is null or run.id = p_run) and (p_row is null or r.id = p_row)
    ), page as materialized (
      select * from listed order by created_at desc, run_id, position limit least(p_limit, 1000) offset p_offset)
    select jsonb_build_object('total', (select count(*) from listed), 'items', (
      select coalesce(jsonb_agg((
        select jsonb_build_object('id', r.id, 'task_id', page.task_id, 'session_id', r.run_id, 'position', r.position,
          'number', coalesce(r.source_position, r.position) + 1, 'variable_values', r.variable_values, 'created_at', r.created_at, 'updated_at', r.updated_at)
        from public.run_rows r where r.id = page.id) order by created_at desc, run_id, position), '[]') from page)));
end $function$;

CREATE OR REPLACE FUNCTION public.list_tasks(p_limit integer, p_offset integer, p_task uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  with matching as (
    select id, updated_at from public.tasks where id = p_task
    union all
    select id, updated_at from public.tasks where p_task is null and workspace_id = (select private.current_workspace())
  ), page as (
    select id from matching order by updated_at desc, id limit least(p_limit, 1000) offset p_offset
  )
  select jsonb_build_object('total', (select count(*) from matching), 'items', coalesce(jsonb_agg(
    to_jsonb(t) || public.task_overview(t.id) || jsonb_build_object(
      'variants', (
        select coalesce(jsonb_agg(private.describe_variant(v) order by v.position, v.created_at), '[]')
        from public.variants v where v.workspace_id = t.workspace_id and v.task_id = t.id),
      'evaluators', (
        select coalesce(jsonb_agg(e order by e.position, e.created_at), '[]')
        from public.evaluators e where e.workspace_id = t.workspace_id and e.task_id = t.id))
    order by t.updated_at desc, t.id), '[]'))
  from page join public.tasks t using (id)
$function$;

CREATE OR REPLACE FUNCTION public.list_workspaces(p_workspace uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select coalesce(jsonb_agg(jsonb_build_object('id', w.id, 'name', w.name, 'role', m.role, 'personal', w.personal_of is not null)
    order by w.personal_of is null, lower(w.name), w.id), '[]')
  from public.workspace_members m join public.workspaces w on w.id = m.workspace_id
  where m.user_id = (select auth.uid()) and w.id = coalesce(p_workspace, w.id)
$function$;

REVOKE ALL ON FUNCTION "public"."list_workspaces"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."list_workspaces"(uuid) FROM "service_role";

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
      union all select workspace_id, null from public.saved_prompts where id = wanted
      union all select workspace_id, task_id from public.wizards where id = wanted) o
    join public.workspaces w on w.id = o.workspace_id, private.role_in(w.id) held
    where held is not null limit 1);
end $function$;

REVOKE ALL ON FUNCTION "public"."locate"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."locate"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.move_task(p_task uuid, p_workspace uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
 SET statement_timeout TO '120s'
AS $function$
declare
  task public.tasks := private.task_to_move(p_task, p_workspace);
  obstacle text;
begin
  -- With these locks nothing new can attach itself to the task, and none of its runs can start.
  perform 1 from public.variants where workspace_id = task.workspace_id and task_id = p_task for update;
  perform 1 from public.tasks where id = p_task for update;
  task := private.task_to_move(p_task, p_workspace);
  if task.workspace_id = p_workspace then return; end if;
  perform 1 from public.runs where workspace_id = task.workspace_id and task_id = p_task and status <> 'in_progress' for update;
  obstacle := private.move_obstacle(task);
  if obstacle is not null then raise sqlstate 'PT409' using message = obstacle; end if;
  perform 1 from public.datasets where id in (select dataset_id from private.datasets_to_move(task)) for update;

  perform set_config('assay.moving', 'on', true);
  perform private.separate_datasets(task);
  -- Production goes on calling its saved prompts with the tokens that it has, so they stay.
  update public.saved_prompt_versions set task_id = null, run_id = null, config_id = null
  where workspace_id = task.workspace_id and task_id = p_task;
  -- A program may have run one task's variant in another task's session.
  update public.run_prompts p set variant_id = null from public.runs r, public.variants v
  where p.workspace_id = task.workspace_id and r.id = p.run_id and v.id = p.variant_id and (r.task_id = p_task) <> (v.task_id = p_task);
  perform private.move_rows(task, p_workspace);
  perform set_config('assay.moving', '', true);
end $function$;

REVOKE ALL ON FUNCTION "public"."move_task"(uuid, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."move_task"(uuid, uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.open_task(p_task uuid, p_provider text, p_model text)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  workspace uuid;
begin
  select workspace_id into workspace from public.tasks where id = p_task for no key update;
  if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
  -- A reviewer opens the task as it is.
  if workspace not in (select private.editable_workspaces()) then return; end if;

  insert into public.variants (workspace_id, task_id, name, provider, model, messages)
  select workspace, p_task, 'Prompt A', p_provider, p_model,
    jsonb_build_array(jsonb_build_object('id', gen_random_uuid(), 'role', 'user', 'content', ''))
  where not exists (select 1 from public.variants where task_id = p_task);

  insert into public.evaluators (workspace_id, task_id, name, goal)
  select workspace, p_task, 'Default KPI', 'rate the quality of the answer with a decimal number between 0.0 and 1.0'
  where not exists (select 1 from public.evaluators where task_id = p_task);
end $function$;

CREATE OR REPLACE FUNCTION public.outputs_to_grade(p_run_evaluator uuid, p_except uuid[])
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
 SET enable_nestloop TO 'off'
 SET jit TO 'off'
AS $function$
  with judge as (
    select * from public.run_evaluators where id = p_run_evaluator
  ), shuffled as (
    select id, md5(id::text) as lot, row_number() over (partition by row_id order by md5(id::text || row_id)) as turn
    from public.results where config_id = any (array(select id from public.run_configs where run_id = (select run_id from judge)))
  ), chosen as (
    select * from shuffled
    where id in (select result_id from public.scores where evaluator_id = p_run_evaluator and score is not null)
      and id not in (
        select result_id from public.grades where (run_id, kpi) = (select run_id, kpi from judge) and graded_by = (select auth.uid()))
      and id <> all (p_except)
    order by turn, lot limit 10)
  select coalesce(jsonb_agg(private.blind_output(id) order by turn, lot), '[]') from chosen
$function$;

CREATE OR REPLACE FUNCTION public.preview_move(p_task uuid, p_workspace uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  task constant public.tasks := private.task_to_move(p_task, p_workspace);
  source constant uuid := task.workspace_id;
begin
  if source = p_workspace then raise sqlstate 'PT409' using message = 'The task is in this workspace already.'; end if;
  return (
    with used as (
      select d.name, cardinality(u.others) > 0 as copied, jsonb_build_object('id', d.id, 'name', d.name, 'rows', d.row_count,
        'used_by', array(select name from public.tasks where id = any (u.others) order by name)) as dataset
      from private.datasets_to_move(task) u join public.datasets d on d.id = u.dataset_id)
    select jsonb_build_object(
      'variants', (select count(*) from public.variants where workspace_id = source and task_id = task.id),
      'evaluators', (select count(*) from public.evaluators where workspace_id = source and task_id = task.id),
      'sessions', count(r.id), 'share_links', count(s.token),
      'moved_datasets', array(select dataset from used where not copied order by name),
      'copied_datasets', array(select dataset from used where copied order by name),
      'saved_prompts', array(
        select jsonb_build_object('id', id, 'title', title) from public.saved_prompts
        where id in (select saved_prompt_id from public.saved_prompt_versions where workspace_id = source and task_id = task.id)
        order by title),
      -- A token that only runs saved prompts never reached the task.
      'tokens', array(
        select jsonb_build_object('name', name, 'user_id', user_id, 'last_used_at', last_used_at) from public.api_tokens
        where workspace_id = source and scope = 'full' order by created_at),
      'obstacle', private.move_obstacle(task))
    from public.runs r left join public.run_shares s on s.workspace_id = source and s.run_id = r.id
    where r.workspace_id = source and r.task_id = task.id);
end $function$;

REVOKE ALL ON FUNCTION "public"."preview_move"(uuid, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."preview_move"(uuid, uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.price_calls(p_calls jsonb, p_workspace uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select jsonb_build_object(
    'cost_expected', case when count(expected) = count(*) then trim_scale(coalesce(sum(expected), 0)) end,
    'cost_max', case when count(worst) = count(*) then trim_scale(sum(worst)) end)
  from (
    select c.calls * private.call_cost(price, c.input, 0, 0, c.output) as expected,
      c.max_calls * private.worst_case_cost(c.provider, c.model,
        case when c.largest_input > price.long_context_above then c.largest_input else c.max_input end,
        c.max_output, route.connection) as worst
    from jsonb_to_recordset(p_calls) as c(provider text, model text, calls bigint, input bigint, output bigint,
        max_calls bigint, max_input bigint, max_output bigint, largest_input bigint),
      private.connection_for(auth.uid(), (select private.priced_workspace(p_workspace)), c.provider) route,
      private.price_of(c.provider, c.model, now(), route.connection) price) priced
$function$;

REVOKE ALL ON FUNCTION "public"."price_calls"(jsonb, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."price_calls"(jsonb, uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.publish_import(p_dataset uuid, p_import uuid, p_count integer, p_columns text[], p_replace boolean)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  dataset public.datasets := private.editable_dataset(p_dataset);
  names text[];
begin
  select * into dataset from public.datasets where id = p_dataset for no key update;
  if p_count is distinct from (select sum(row_count) from public.import_chunks
    where workspace_id = dataset.workspace_id and dataset_id = p_dataset and import_id = p_import)
  then
    raise sqlstate 'PT409' using message = 'Part of the import did not arrive, so nothing was added. Import the file again.';
  end if;

  if p_replace then
    delete from public.dataset_rows where dataset_id = p_dataset;
    dataset.row_count := 0;
  end if;
  perform private.check_room(dataset.row_count, p_count);
  names := case when dataset.row_count = 0 then p_columns
    else dataset.columns || array(select name from unnest(p_columns) name where name <> all (dataset.columns)) end;
  if cardinality(names) > 200 then
    raise sqlstate 'PT413' using message = 'This import would take the dataset over the limit of 200 columns.';
  end if;
  update public.datasets set columns = names where id = p_dataset;

  insert into public.dataset_rows (workspace_id, dataset_id, variable_values)
  select dataset.workspace_id, p_dataset, jsonb_array_elements(chunk.rows)
  from (select rows from public.import_chunks
    where workspace_id = dataset.workspace_id and dataset_id = p_dataset and import_id = p_import order by start) chunk;
  perform public.discard_import(p_dataset, p_import);
end $function$;

CREATE OR REPLACE FUNCTION public.read_invitation(p_token text)
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select private.describe_invitation(private.invitation_of(p_token))
$function$;

REVOKE ALL ON FUNCTION "public"."read_invitation"(text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."read_invitation"(text) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.remove_member(p_workspace uuid, p_user uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  perform private.manage_workspace(p_workspace, case p_user when auth.uid() then 'reviewer' else 'owner' end);
  delete from public.workspace_members where workspace_id = p_workspace and user_id = p_user;
  if not found then raise sqlstate 'PT404' using message = 'Member not found'; end if;
end $function$;

REVOKE ALL ON FUNCTION "public"."remove_member"(uuid, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."remove_member"(uuid, uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.rename_workspace(p_workspace uuid, p_name text)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  perform private.manage_workspace(p_workspace, 'owner');
  update public.workspaces set name = p_name where id = p_workspace;
end $function$;

REVOKE ALL ON FUNCTION "public"."rename_workspace"(uuid, text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."rename_workspace"(uuid, text) FROM "service_role";

CREATE OR REPLACE FUNCTION public.reserve_call(p_user uuid, p_workspace uuid, p_purpose text, p_provider text, p_model text, p_input_bound bigint, p_output_bound integer, p_seconds integer, p_task uuid DEFAULT NULL::uuid)
 RETURNS jsonb
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  cost numeric;
  route record;
  lease uuid;
begin
  perform private.require_role(p_workspace, 'editor', p_user);
  select * into route from private.connection_for(p_user, p_workspace, p_provider);
  cost := private.worst_case_cost(p_provider, p_model, p_input_bound, p_output_bound, route.connection);
  if route.payer = 'platform' then
    perform private.lock_ledger();
    perform private.refuse_for(code, reason) from private.payment_obstacle(p_user, route.payer, p_model, cost);
    if (
      select cost > private.account_budget(p_user) - coalesce(sum(reserved) filter (where user_id = p_user), 0)
        or cost > private.platform_budget() - coalesce(sum(reserved), 0)
      from public.leases where payer = 'platform'
    ) then
      return null;
    end if;
  end if;

  insert into public.leases (user_id, for_workspace, for_task, connection, payer, purpose, provider, model, reserved, expires_at)
  values (p_user, p_workspace, p_task, route.connection, route.payer, p_purpose, p_provider, p_model, cost,
    clock_timestamp() + p_seconds * interval '1 second')
  returning id into lease;
  return jsonb_build_object(
    'lease_id', lease, 'provider', p_provider, 'model', p_model,
    'rules', private.catalogue_entry(p_provider, p_model),
    'own', (select to_jsonb(c) from public.provider_connections c
      where c.id = case when route.payer in ('own', 'workspace') then route.connection::uuid end));
end $function$;

REVOKE ALL ON FUNCTION "public"."reserve_call"(uuid, uuid, text, text, text, bigint, integer, integer, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."reserve_call"(uuid, uuid, text, text, text, bigint, integer, integer, uuid) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.retry_wizard(p_wizard uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  wizard public.wizards;
  repeated text[];
begin
  select * into wizard from public.wizards
  where id = p_wizard and workspace_id = any (array(select private.my_workspaces())) for no key update;
  if not found then raise sqlstate 'PT404' using message = 'Wizard not found'; end if;
  perform private.require_role(wizard.workspace_id, 'editor');
  if exists (select from public.wizard_steps where wizard_id = wizard.id and status in ('ready', 'running')) then return; end if;
  perform private.admit_wizard();

  with reset as (
    update public.wizard_steps set status = 'waiting', attempts = 0, error = null, error_code = null
    where workspace_id = wizard.workspace_id and wizard_id = wizard.id and status in ('failed', 'skipped') returning step)
  select array(select step from reset) into repeated;

  -- A run is a snapshot, so what is added now needs a new one.
  if wizard.run_id is null or repeated && '{alternative,schema,goals,samples}' then
    update public.wizard_steps set status = 'waiting', attempts = 0, object_id = gen_random_uuid()
    where workspace_id = wizard.workspace_id and wizard_id = wizard.id and step in ('session', 'evaluation');
    wizard.run_id := null;
  end if;
  perform public.resume_run(id) from public.runs where id = wizard.run_id and status in ('paused', 'cancelled');
  update public.wizards set run_id = wizard.run_id, started_by = auth.uid(), started_at = now(), updated_at = now()
  where id = wizard.id;
  perform private.open_wizard_steps(wizard);
end $function$;

CREATE OR REPLACE FUNCTION public.revoke_invitation(p_workspace uuid, p_invitation uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  perform private.manage_workspace(p_workspace, 'owner');
  delete from public.invitations where workspace_id = p_workspace and id = p_invitation and accepted_by is null;
  if not found then raise sqlstate 'PT404' using message = 'Invitation not found'; end if;
end $function$;

REVOKE ALL ON FUNCTION "public"."revoke_invitation"(uuid, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."revoke_invitation"(uuid, uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.save_prompt(p_saved jsonb)
 RETURNS uuid
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  saved public.saved_prompts;
  config public.run_configs;
  run public.runs;
  workspace uuid;
  next_version integer;
begin
  select * into saved from public.saved_prompts
  where id = (p_saved ->> 'id')::uuid and workspace_id = any (array(select private.my_workspaces())) for no key update;
  workspace := coalesce(saved.workspace_id,
    (public.locate(coalesce(p_saved ->> 'config_id', p_saved ->> 'run_id', p_saved ->> 'task_id')::uuid) ->> 'workspace_id')::uuid,
    private.current_workspace());
  perform private.require_role(workspace, 'editor');
  if saved.id is null then
    insert into public.saved_prompts (id, workspace_id, title)
    values (coalesce((p_saved ->> 'id')::uuid, gen_random_uuid()), workspace, p_saved ->> 'title')
    returning * into saved;
  end if;
  select * into config from public.run_configs where workspace_id = saved.workspace_id and id = (p_saved ->> 'config_id')::uuid;
  select * into run from public.runs where workspace_id = saved.workspace_id and id = coalesce(config.run_id, (p_saved ->> 'run_id')::uuid);

  insert into public.saved_prompt_versions (workspace_id, saved_prompt_id, version, prompt, selection_reason,
    task_id, run_id, config_id, measured)
  select saved.workspace_id, saved.id, coalesce(max(version), 0) + 1, p_saved -> 'prompt', coalesce(p_saved ->> 'selection_reason', ''),
    coalesce(run.task_id, (select id from public.tasks where workspace_id = saved.workspace_id and id = (p_saved ->> 'task_id')::uuid)),
    run.id,
    config.id,
    (select value || jsonb_build_object('simulated', run.simulated)
      from jsonb_array_elements(coalesce(run.summary, private.summarize_run(run.workspace_id, run.id)) -> 'configs')
      where value ->> 'id' = config.id::text)
  from public.saved_prompt_versions where workspace_id = saved.workspace_id and saved_prompt_id = saved.id
  returning version into next_version;

  update public.saved_prompts set title = coalesce(p_saved ->> 'title', title),
    live_version = case when (p_saved ->> 'make_live')::boolean then next_version else live_version end
  where id = saved.id;
  return saved.id;
end $function$;

CREATE OR REPLACE FUNCTION public.save_quoted_prices(p_provider text, p_quotes jsonb, p_workspace uuid DEFAULT NULL::uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  own constant uuid := (select id from public.provider_connections where workspace_id = p_workspace and provider = p_provider);
  quoter constant text := case when p_workspace is null then 'platform:' || p_provider else own::text end;
begin
  if quoter is null then return; end if;
  perform pg_advisory_xact_lock(hashtext('assay.quotes.' || quoter));
  delete from public.quoted_prices where connection = quoter and not p_quotes ? model;
  insert into public.quoted_prices
  select quoter, own, e.key, q.* from jsonb_each(p_quotes) e,
    jsonb_to_record(e.value) as q(input numeric, output numeric, cached_input numeric, cache_write numeric)
  except select * from public.quoted_prices where connection = quoter
  on conflict (connection, model) do update set
    input = excluded.input, output = excluded.output, cached_input = excluded.cached_input, cache_write = excluded.cache_write;
end $function$;

REVOKE ALL ON FUNCTION "public"."save_quoted_prices"(text, jsonb, uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."save_quoted_prices"(text, jsonb, uuid) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.save_variant(p_task uuid, p_changes jsonb, p_variant uuid DEFAULT NULL::uuid, p_revision integer DEFAULT NULL::integer)
 RETURNS jsonb
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  asked constant integer := p_changes ->> 'position';
  variant public.variants;
  workspace uuid;
begin
  -- The variant is locked before its task, as an autosave does it.
  select * into variant from public.variants where id = p_variant and task_id = p_task for no key update;
  if not found then
    if p_revision is not null then raise sqlstate 'PT404' using message = 'Variant not found'; end if;
    select workspace_id into workspace from public.tasks where id = p_task for no key update;
    if not found then raise sqlstate 'PT404' using message = 'Task not found'; end if;
    insert into public.variants (id, workspace_id, task_id, position, name, provider, model)
    select coalesce(p_variant, gen_random_uuid()), workspace, p_task, place, private.variant_title(place),
      p_changes ->> 'provider', p_changes ->> 'model'
    from (
      select coalesce(asked, max(position) + 1, 0) as place
      from public.variants where workspace_id = workspace and task_id = p_task) next
    returning * into variant;
    -- It has its place now, which is another if the one that it asked for was taken.
    p_changes := p_changes - 'position';
    if p_changes ->> 'name' = private.variant_title(asked) then p_changes := p_changes - 'name'; end if;
  elsif variant.revision <> p_revision then
    raise sqlstate 'PT409' using message = format(
      'The prompt was changed %s in the meantime.', private.changed_by(variant.workspace_id, variant.updated_by));
  end if;

  update public.variants v set
    (position, name, description, notes, status, provider, model, messages, parameters, tools, response_format, response_schema) = (
      select position, name, description, notes, status, provider, model, messages, parameters, tools, response_format, response_schema
      from jsonb_populate_record(v, p_changes))
  where v.id = variant.id returning * into variant;
  perform private.snapshot_variant(variant.id);
  return private.describe_variant(variant);
end $function$;

CREATE OR REPLACE FUNCTION public.select_for_deployment(p_task uuid, p_variant uuid)
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  version uuid;
begin
  perform private.refuse_reviewer(workspace_id) from public.tasks where id = p_task for no key update;
  if not exists (select from public.variants where id = p_variant and task_id = p_task) then
    raise sqlstate 'PT404' using message = 'Variant not found';
  end if;
  version := private.snapshot_variant(p_variant);
  if version is null then raise sqlstate 'PT400' using message = 'An empty prompt cannot be selected for deployment.'; end if;
  update public.tasks set deployed_version_id = version where id = p_task;
end $function$;

CREATE OR REPLACE FUNCTION public.set_grade(p_run_evaluator uuid, p_result uuid, p_passed boolean DEFAULT NULL::boolean)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  judge public.run_evaluators;
begin
  select e.* into judge from public.run_evaluators e join public.results o on o.run_id = e.run_id
  where e.id = p_run_evaluator and e.type = 'judge' and o.id = p_result and o.output is not null
    and e.workspace_id = any (array(select private.my_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Judged output not found'; end if;

  if p_passed is null then
    delete from public.grades
    where workspace_id = judge.workspace_id and result_id = p_result and kpi = judge.kpi and graded_by = auth.uid();
  else
    insert into public.grades (workspace_id, run_id, result_id, kpi, passed)
    values (judge.workspace_id, judge.run_id, p_result, judge.kpi, p_passed)
    on conflict (workspace_id, result_id, kpi, graded_by) do update set passed = excluded.passed;
  end if;
end $function$;

CREATE OR REPLACE FUNCTION public.set_member_role(p_workspace uuid, p_user uuid, p_role text)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  perform private.manage_workspace(p_workspace, 'owner');
  update public.workspace_members set role = p_role where workspace_id = p_workspace and user_id = p_user;
  if not found then raise sqlstate 'PT404' using message = 'Member not found'; end if;
end $function$;

REVOKE ALL ON FUNCTION "public"."set_member_role"(uuid, uuid, text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."set_member_role"(uuid, uuid, text) FROM "service_role";

CREATE OR REPLACE FUNCTION public.set_sample_values(p_sample uuid, p_values jsonb, p_seen text[] DEFAULT '{}'::text[])
 RETURNS void
 LANGUAGE plpgsql
 SET search_path TO ''
AS $function$
declare
  gone constant text := (
    select name from public.dataset_rows r, unnest(p_seen) name where r.id = p_sample and not r.variable_values ? name limit 1);
begin
  if gone is not null then
    raise sqlstate 'PT409' using message = format('The column "%s" was renamed or deleted in the meantime.', gone);
  end if;
  update public.dataset_rows set variable_values = variable_values || p_values where id = p_sample;
  if not found then raise sqlstate 'PT404' using message = 'Sample not found'; end if;
end $function$;

REVOKE ALL ON FUNCTION "public"."set_sample_values"(uuid, jsonb, text[]) FROM "anon";

REVOKE ALL ON FUNCTION "public"."set_sample_values"(uuid, jsonb, text[]) FROM "service_role";

CREATE OR REPLACE FUNCTION public.share_run(p_run uuid)
 RETURNS text
 LANGUAGE sql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
  insert into public.run_shares (workspace_id, run_id) select workspace_id, id from private.sharable_run(p_run) on conflict do nothing;
  select public.share_token(p_run)
$function$;

REVOKE ALL ON FUNCTION "public"."share_run"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."share_run"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.share_token(p_run uuid)
 RETURNS text
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select token from private.sharable_run(p_run) r left join public.run_shares s on s.workspace_id = r.workspace_id and s.run_id = r.id
$function$;

REVOKE ALL ON FUNCTION "public"."share_token"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."share_token"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.shared_rows(p_token text, p_limit integer, p_offset integer)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  run constant public.runs := private.run_shared_by(p_token);
begin
  return jsonb_build_object('total', run.row_count,
    'items', private.describe_rows(run, array(select generate_series(p_offset, p_offset + least(p_limit, 100) - 1)), null));
end $function$;

REVOKE ALL ON FUNCTION "public"."shared_rows"(text, integer, integer) FROM "anon";

REVOKE ALL ON FUNCTION "public"."shared_rows"(text, integer, integer) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.shared_run(p_token text)
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select jsonb_build_object('summary', public.run_summary(r.id), 'run', to_jsonb(r) || jsonb_build_object(
    'run_prompts', array(select to_jsonb(p) from public.run_prompts p where workspace_id = r.workspace_id and run_id = r.id),
    'run_configs', array(select to_jsonb(c) from public.run_configs c where workspace_id = r.workspace_id and run_id = r.id),
    'run_evaluators', array(select to_jsonb(e) from public.run_evaluators e where workspace_id = r.workspace_id and run_id = r.id)))
  from private.run_shared_by(p_token) r
$function$;

REVOKE ALL ON FUNCTION "public"."shared_run"(text) FROM "anon";

REVOKE ALL ON FUNCTION "public"."shared_run"(text) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.stage_import(p_dataset uuid, p_import uuid, p_start integer, p_rows jsonb)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  dataset constant public.datasets := private.editable_dataset(p_dataset);
begin
  if jsonb_typeof(p_rows) <> 'array' or p_start < 0 or octet_length(p_rows::text) > 8388608 then
    raise sqlstate 'PT400' using message = 'A chunk of an import is a list of rows, of at most 8 MB.';
  end if;
  perform private.check_room(p_start, jsonb_array_length(p_rows));
  -- What a closed tab or a lost connection left behind.
  delete from public.import_chunks where created_at < now() - interval '1 hour';
  insert into public.import_chunks (workspace_id, dataset_id, import_id, start, row_count, rows)
  values (dataset.workspace_id, p_dataset, p_import, p_start, jsonb_array_length(p_rows), p_rows)
  on conflict do nothing;
end $function$;

CREATE OR REPLACE FUNCTION public.task_contents(p_task uuid)
 RETURNS jsonb
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select jsonb_build_object(
    'prompts', (select count(*) from public.variants where workspace_id = t.workspace_id and task_id = t.id),
    'kpis', (select count(*) from public.evaluators where workspace_id = t.workspace_id and task_id = t.id),
    'sessions', runs.total,
    'running', runs.running,
    'samples', own.row_count,
    'dataset_name', own.name,
    'dataset_users', array(
      select u.name from public.dataset_users(own.id) u where u.id <> t.id),
    'deployed', t.deployed_version_id is not null,
    'saved_prompts', (
      select count(distinct saved_prompt_id) from public.saved_prompt_versions where workspace_id = t.workspace_id and task_id = t.id))
  from public.tasks t
  join public.datasets own on own.workspace_id = t.workspace_id and own.task_id = t.id
  cross join lateral (
    select count(*) as total, count(*) filter (where status = 'in_progress') as running
    from public.runs where workspace_id = t.workspace_id and task_id = t.id) runs
  where t.id = p_task
$function$;

CREATE OR REPLACE FUNCTION public.unshare_run(p_run uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  run constant public.runs := private.editable_run(p_run);
begin
  delete from public.run_shares where workspace_id = run.workspace_id and run_id = run.id;
end $function$;

REVOKE ALL ON FUNCTION "public"."unshare_run"(uuid) FROM "anon";

REVOKE ALL ON FUNCTION "public"."unshare_run"(uuid) FROM "service_role";

CREATE OR REPLACE FUNCTION public.update_imported_result(p_imported_result uuid, p_fields jsonb)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  perform private.refuse_reviewer(workspace_id) from public.imported_results where id = p_imported_result;
  update public.imported_results set (output, prompt, scores, cost, latency_ms, stop_reason, comments) = (
    select g.output, g.prompt, g.scores, g.cost, g.latency_ms, g.stop_reason, g.comments from private.imported_fields(p_fields) g)
  where id = p_imported_result and workspace_id = any (array(select private.editable_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Result not found'; end if;
end $function$;

CREATE OR REPLACE FUNCTION public.update_run(p_run uuid, p_name text DEFAULT NULL::text, p_description text DEFAULT NULL::text, p_archived boolean DEFAULT NULL::boolean)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  perform private.editable_run(p_run);
  if p_archived then
    perform private.lock_my_run(p_run, '{pending,created,not_started,paused,cancelled,completed,archived}', 'archived');
    -- A finishing time is kept only where there is a completed run to come back to.
    update public.runs set status = 'archived', pause_code = null, pause_reason = null,
      finished_at = case status when 'completed' then finished_at end
    where id = p_run and status <> 'archived';
  elsif not p_archived then
    update public.runs set status = case when finished_at is null then 'pending' else 'completed' end
    where id = p_run and status = 'archived';
  end if;
  update public.runs set name = coalesce(p_name, name), description = coalesce(p_description, description) where id = p_run;
end $function$;

CREATE OR REPLACE FUNCTION public.update_run_row(p_row uuid, p_values jsonb)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  sample public.run_rows := private.my_run_row(p_row);
begin
  perform private.require_role(sample.workspace_id, 'editor');
  if sample.variable_values = p_values then return; end if;
  perform private.lock_idle_run(sample.run_id);
  sample := private.my_run_row(p_row);
  if exists (select 1 from public.results where row_id = sample.id) then
    raise sqlstate 'PT409' using message = 'This sample has results for its present values. Add a new sample, or delete the results first.';
  end if;
  update public.run_rows set variable_values = p_values, source_row_id = null, updated_at = now() where id = sample.id;
  -- Its waiting jobs were sized and keyed for the old values, so they are made again.
  delete from public.jobs where workspace_id = sample.workspace_id and run_id = sample.run_id and row_id = sample.id;
  update public.runs set queued_rows = least(queued_rows, sample.position),
    columns = columns || array(select key from jsonb_object_keys(p_values) key where key <> all (columns))
  where id = sample.run_id;
end $function$;

CREATE OR REPLACE FUNCTION public.workspace_spending(p_workspace uuid, p_month date DEFAULT NULL::date)
 RETURNS jsonb
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  wanted constant date := coalesce(p_month, private.month_of(now()));
begin
  perform private.require_role(p_workspace, 'reviewer');
  return (
    with sums as materialized (
      select spent_by, task_id, grouping(spent_by) = 0 as of_member, grouping(task_id) = 0 as of_task,
        max(task_name) as task_name, sum(cost) as cost, jsonb_build_object(
          'calls', coalesce(sum(calls), 0), 'unpriced_calls', coalesce(sum(unpriced_calls), 0), 'cost', coalesce(sum(cost), 0),
          'workspace_key_cost', coalesce(sum(cost) filter (where payer = 'workspace'), 0)) as amounts
      from public.workspace_spend where workspace_id = p_workspace and month = wanted
      group by grouping sets ((), (spent_by), (task_id)))
    select amounts || jsonb_build_object(
      'month', to_char(wanted, 'YYYY-MM'),
      'members', (
        select coalesce(jsonb_agg(s.amounts || jsonb_build_object('user_id', s.spent_by, 'name', a.name, 'email', a.email)
          order by s.cost desc, a.email), '[]')
        from sums s left join public.authors a on a.workspace_id = p_workspace and a.user_id = s.spent_by where s.of_member),
      'tasks', (
        select coalesce(jsonb_agg(s.amounts || jsonb_build_object(
          'task_id', s.task_id, 'name', coalesce(t.name, s.task_name), 'gone', s.task_id is not null and t.id is null)
          order by s.cost desc, s.task_id), '[]')
        from sums s left join public.tasks t on t.workspace_id = p_workspace and t.id = s.task_id where s.of_task))
    from sums where not of_member and not of_task);
end $function$;

REVOKE ALL ON FUNCTION "public"."workspace_spending"(uuid, date) FROM "anon";

REVOKE ALL ON FUNCTION "public"."workspace_spending"(uuid, date) FROM "service_role";

CREATE OR REPLACE PROCEDURE private.guard_against_reviewers(IN target regclass)
 LANGUAGE plpgsql
 SET search_path TO ''
AS $procedure$
declare
  command text;
begin
  foreach command in array '{insert,update,delete}'::text[] loop
    execute format(
      'create trigger %I after %s on %s referencing %s table as changed for each statement
       when (pg_trigger_depth() = 0 and current_setting(''role'') = ''authenticated'') execute function private.refuse_reviewers_write()',
      'guard_' || command, command, target, case command when 'insert' then 'new' else 'old' end);
  end loop;
end $procedure$;

CREATE OR REPLACE PROCEDURE private.inherit_workspace(IN target regclass, IN parent text)
 LANGUAGE plpgsql
 SET search_path TO ''
AS $procedure$
begin
  execute format(
    'create trigger inherit_workspace before insert on %s for each row when (new.workspace_id is null) execute function private.%I()',
    target, 'inherit_from_' || parent);
end $procedure$;

CREATE OR REPLACE PROCEDURE private.open_to_members(IN target regclass, IN commands text[])
 LANGUAGE plpgsql
 SET search_path TO ''
AS $procedure$
declare
  is_member constant text := '(workspace_id = any (array(select private.my_workspaces())))';
  may_edit constant text :=
    '(workspace_id = any (array(select private.editable_workspaces())) or private.refuse_reviewer(workspace_id))';
  command text;
begin
  call private.close_table(target);
  foreach command in array commands loop
    execute format('grant %s on %s to authenticated', command, target);
    execute format('create policy %I on %s for %s to authenticated %s',
      'members ' || command, target, command,
      case command
        when 'insert' then 'with check ' || may_edit
        when 'update' then 'using ' || is_member || ' with check ' || may_edit
        else 'using ' || is_member
      end);
    if command <> 'select' then call private.log_writes(target, command); end if;
  end loop;
  if commands <> '{select}' then call private.guard_against_reviewers(target); end if;
end $procedure$;

ALTER TABLE "public"."api_tokens" ADD CONSTRAINT "api_tokens_workspace_id_user_id_fkey" FOREIGN KEY (workspace_id, user_id) REFERENCES public.workspace_members(workspace_id, user_id) ON DELETE CASCADE;

ALTER TABLE "public"."authors" ADD CONSTRAINT "authors_workspace_id_fkey" FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;

ALTER TABLE "public"."grades" ADD CONSTRAINT "grades_pkey" PRIMARY KEY (workspace_id, result_id, kpi, graded_by);

ALTER TABLE "public"."invitations" ADD CONSTRAINT "invitations_workspace_id_accepted_by_fkey" FOREIGN KEY (workspace_id, accepted_by) REFERENCES public.workspace_members(workspace_id, user_id) ON DELETE CASCADE;

ALTER TABLE "public"."invitations" ADD CONSTRAINT "invitations_workspace_id_fkey" FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;

ALTER TABLE "public"."provider_connections" ADD CONSTRAINT "provider_connections_workspace_id_fkey" FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;

ALTER TABLE "public"."provider_connections" ADD CONSTRAINT "provider_connections_workspace_id_provider_key" UNIQUE (workspace_id, provider);

ALTER TABLE "public"."run_shares" ADD CONSTRAINT "run_shares_workspace_id_run_id_fkey" FOREIGN KEY (workspace_id, run_id) REFERENCES public.runs(workspace_id, id) ON DELETE CASCADE;

ALTER TABLE "public"."usage_records" ADD CONSTRAINT "usage_records_payer_check" CHECK ((payer = ANY (ARRAY['platform'::text, 'own'::text, 'workspace'::text, 'simulated'::text])));

ALTER TABLE "public"."workspace_members" ADD CONSTRAINT "workspace_members_role_check" CHECK ((role = ANY (ARRAY['owner'::text, 'editor'::text, 'reviewer'::text])));

ALTER TABLE "public"."workspace_spend" ADD CONSTRAINT "workspace_spend_workspace_id_fkey" FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;

CREATE INDEX api_tokens_workspace_id_user_id_idx ON public.api_tokens USING btree (workspace_id, user_id);

CREATE INDEX invitations_email_idx ON public.invitations USING btree (email);

CREATE INDEX invitations_workspace_id_accepted_by_idx ON public.invitations USING btree (workspace_id, accepted_by);

CREATE TRIGGER record_author AFTER UPDATE ON auth.users FOR EACH ROW EXECUTE FUNCTION private.record_changed_user();

CREATE TRIGGER inherit_workspace BEFORE INSERT ON public.api_tokens FOR EACH ROW WHEN ((new.workspace_id IS NULL)) EXECUTE FUNCTION private.inherit_from_user();

CREATE TRIGGER guard_delete AFTER DELETE ON public.dataset_rows REFERENCING OLD TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_insert AFTER INSERT ON public.dataset_rows REFERENCING NEW TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_update AFTER UPDATE ON public.dataset_rows REFERENCING OLD TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER inherit_workspace BEFORE INSERT ON public.dataset_rows FOR EACH ROW WHEN ((new.workspace_id IS NULL)) EXECUTE FUNCTION private.inherit_from_dataset();

CREATE TRIGGER guard_delete AFTER DELETE ON public.datasets REFERENCING OLD TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_insert AFTER INSERT ON public.datasets REFERENCING NEW TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_update AFTER UPDATE ON public.datasets REFERENCING OLD TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_delete AFTER DELETE ON public.evaluators REFERENCING OLD TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_insert AFTER INSERT ON public.evaluators REFERENCING NEW TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_update AFTER UPDATE ON public.evaluators REFERENCING OLD TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER inherit_workspace BEFORE INSERT ON public.evaluators FOR EACH ROW WHEN ((new.workspace_id IS NULL)) EXECUTE FUNCTION private.inherit_from_task();

CREATE TRIGGER stamp BEFORE INSERT OR UPDATE ON public.imported_results FOR EACH ROW EXECUTE FUNCTION private.stamp_comment();

CREATE TRIGGER inherit_workspace BEFORE INSERT ON public.provider_connections FOR EACH ROW WHEN ((new.workspace_id IS NULL)) EXECUTE FUNCTION private.inherit_from_user();

CREATE TRIGGER limit_rows AFTER INSERT ON public.provider_connections FOR EACH ROW EXECUTE FUNCTION private.limit_connections();

CREATE TRIGGER pause_runs BEFORE DELETE OR UPDATE ON public.provider_connections FOR EACH ROW WHEN ((old.enabled AND (old.user_id IS NULL))) EXECUTE FUNCTION private.pause_runs_of_connection();

CREATE TRIGGER guard_delete AFTER DELETE ON public.runs REFERENCING OLD TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_insert AFTER INSERT ON public.runs REFERENCING NEW TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_update AFTER UPDATE ON public.runs REFERENCING OLD TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_delete AFTER DELETE ON public.saved_prompts REFERENCING OLD TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_insert AFTER INSERT ON public.saved_prompts REFERENCING NEW TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_update AFTER UPDATE ON public.saved_prompts REFERENCING OLD TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_delete AFTER DELETE ON public.tasks REFERENCING OLD TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_insert AFTER INSERT ON public.tasks REFERENCING NEW TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_update AFTER UPDATE ON public.tasks REFERENCING OLD TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_delete AFTER DELETE ON public.variants REFERENCING OLD TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_insert AFTER INSERT ON public.variants REFERENCING NEW TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_update AFTER UPDATE ON public.variants REFERENCING OLD TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER inherit_workspace BEFORE INSERT ON public.variants FOR EACH ROW WHEN ((new.workspace_id IS NULL)) EXECUTE FUNCTION private.inherit_from_task();

CREATE TRIGGER keep_colleagues_prompt BEFORE UPDATE OF provider, model, messages, parameters, tools, response_format, response_schema ON public.variants FOR EACH ROW WHEN ((old.updated_by <> auth.uid())) EXECUTE FUNCTION private.keep_colleagues_prompt();

CREATE TRIGGER guard_delete AFTER DELETE ON public.wizards REFERENCING OLD TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_insert AFTER INSERT ON public.wizards REFERENCING NEW TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER guard_update AFTER UPDATE ON public.wizards REFERENCING OLD TABLE AS changed FOR EACH STATEMENT WHEN (((pg_trigger_depth() = 0) AND (current_setting('role'::text) = 'authenticated'::text))) EXECUTE FUNCTION private.refuse_reviewers_write();

CREATE TRIGGER keep_an_owner AFTER DELETE OR UPDATE ON public.workspace_members FOR EACH ROW WHEN ((old.role = 'owner'::text)) EXECUTE FUNCTION private.keep_an_owner();

CREATE TRIGGER record_author AFTER INSERT ON public.workspace_members FOR EACH ROW EXECUTE FUNCTION private.record_new_member();

CREATE TRIGGER stop_work AFTER DELETE OR UPDATE ON public.workspace_members FOR EACH ROW EXECUTE FUNCTION private.stop_work_of_member();

CREATE POLICY "members select" ON "public"."authors" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members delete" ON "public"."dataset_rows" FOR DELETE TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members insert" ON "public"."dataset_rows" FOR INSERT TO "authenticated" WITH CHECK (((workspace_id = ANY (ARRAY( SELECT private.editable_workspaces() AS editable_workspaces))) OR private.refuse_reviewer(workspace_id)));

CREATE POLICY "members select" ON "public"."dataset_rows" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members update" ON "public"."dataset_rows" FOR UPDATE TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces)))) WITH CHECK (((workspace_id = ANY (ARRAY( SELECT private.editable_workspaces() AS editable_workspaces))) OR private.refuse_reviewer(workspace_id)));

CREATE POLICY "members delete" ON "public"."datasets" FOR DELETE TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members insert" ON "public"."datasets" FOR INSERT TO "authenticated" WITH CHECK (((workspace_id = ANY (ARRAY( SELECT private.editable_workspaces() AS editable_workspaces))) OR private.refuse_reviewer(workspace_id)));

CREATE POLICY "members select" ON "public"."datasets" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members update" ON "public"."datasets" FOR UPDATE TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces)))) WITH CHECK (((workspace_id = ANY (ARRAY( SELECT private.editable_workspaces() AS editable_workspaces))) OR private.refuse_reviewer(workspace_id)));

CREATE POLICY "members delete" ON "public"."evaluators" FOR DELETE TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members insert" ON "public"."evaluators" FOR INSERT TO "authenticated" WITH CHECK (((workspace_id = ANY (ARRAY( SELECT private.editable_workspaces() AS editable_workspaces))) OR private.refuse_reviewer(workspace_id)));

CREATE POLICY "members select" ON "public"."evaluators" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members update" ON "public"."evaluators" FOR UPDATE TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces)))) WITH CHECK (((workspace_id = ANY (ARRAY( SELECT private.editable_workspaces() AS editable_workspaces))) OR private.refuse_reviewer(workspace_id)));

CREATE POLICY "members select" ON "public"."grades" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members select" ON "public"."imported_results" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members select" ON "public"."improvements" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members select" ON "public"."prompt_calls" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members select" ON "public"."results" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members select" ON "public"."run_configs" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members select" ON "public"."run_evaluators" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members select" ON "public"."run_prompts" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members select" ON "public"."run_rows" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members delete" ON "public"."runs" FOR DELETE TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members select" ON "public"."runs" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members select" ON "public"."saved_prompt_versions" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members delete" ON "public"."saved_prompts" FOR DELETE TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members select" ON "public"."saved_prompts" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members update" ON "public"."saved_prompts" FOR UPDATE TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces)))) WITH CHECK (((workspace_id = ANY (ARRAY( SELECT private.editable_workspaces() AS editable_workspaces))) OR private.refuse_reviewer(workspace_id)));

CREATE POLICY "members select" ON "public"."scores" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members delete" ON "public"."tasks" FOR DELETE TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members insert" ON "public"."tasks" FOR INSERT TO "authenticated" WITH CHECK (((workspace_id = ANY (ARRAY( SELECT private.editable_workspaces() AS editable_workspaces))) OR private.refuse_reviewer(workspace_id)));

CREATE POLICY "members select" ON "public"."tasks" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members update" ON "public"."tasks" FOR UPDATE TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces)))) WITH CHECK (((workspace_id = ANY (ARRAY( SELECT private.editable_workspaces() AS editable_workspaces))) OR private.refuse_reviewer(workspace_id)));

CREATE POLICY "members select" ON "public"."variant_versions" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members delete" ON "public"."variants" FOR DELETE TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members insert" ON "public"."variants" FOR INSERT TO "authenticated" WITH CHECK (((workspace_id = ANY (ARRAY( SELECT private.editable_workspaces() AS editable_workspaces))) OR private.refuse_reviewer(workspace_id)));

CREATE POLICY "members select" ON "public"."variants" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members update" ON "public"."variants" FOR UPDATE TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces)))) WITH CHECK (((workspace_id = ANY (ARRAY( SELECT private.editable_workspaces() AS editable_workspaces))) OR private.refuse_reviewer(workspace_id)));

CREATE POLICY "members select" ON "public"."wizard_steps" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members delete" ON "public"."wizards" FOR DELETE TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members select" ON "public"."wizards" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members select" ON "public"."workspace_members" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members select" ON "public"."workspace_spend" FOR SELECT TO "authenticated" USING ((workspace_id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

CREATE POLICY "members select" ON "public"."workspaces" FOR SELECT TO "authenticated" USING ((id = ANY (ARRAY( SELECT private.my_workspaces() AS my_workspaces))));

REVOKE ALL ON FUNCTION "private"."add_member"(uuid, uuid, text) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."call_key"(uuid, text, jsonb) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."callable_prompt"(uuid, uuid, text, uuid, integer) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."changed_by"(uuid, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."changed_by"(uuid, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."connection_for"(uuid, uuid, text) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."current_workspace"() FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."current_workspace"() TO "authenticated";

REVOKE ALL ON FUNCTION "private"."dataset_uses"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."dataset_uses"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."datasets_to_move"(public.tasks) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."describe_graders"(public.run_evaluators) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."describe_graders"(public.run_evaluators) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."describe_invitation"(public.invitations) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."editable_dataset"(uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."editable_run"(uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."editable_workspaces"() FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."editable_workspaces"() TO "authenticated";

REVOKE ALL ON FUNCTION "private"."inherit_from_dataset"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."inherit_from_task"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."inherit_from_user"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."inherited"() FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."inherited"() TO "authenticated", "service_role";

REVOKE ALL ON FUNCTION "private"."invitation_of"(text) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."judged_grades"(public.run_evaluators) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."judged_grades"(public.run_evaluators) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."keep_an_owner"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."keep_colleagues_prompt"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."lanes"(jsonb) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."limit_connections"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."link_token"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."listed_workspaces"(boolean) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."manage_workspace"(uuid, text) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."move_obstacle"(public.tasks) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."move_rows"(public.tasks, uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."my_workspaces"() FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."my_workspaces"() TO "authenticated";

REVOKE ALL ON FUNCTION "private"."own_connection"(uuid, uuid, text) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."pause_runs_of_connection"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."priced_workspace"(uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."record_author"(uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."record_changed_user"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."record_new_member"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."refuse_reviewer"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."refuse_reviewer"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."refuse_reviewers_write"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."request_header"(text) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."require_other_owners"(uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."require_payer"(public.runs) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."require_role"(uuid, text, uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."require_same_servers"(public.runs) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."role_in"(uuid, uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."rubric_of"(public.run_evaluators) FROM "authenticated";

GRANT EXECUTE ON FUNCTION "private"."rubric_of"(public.run_evaluators) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."run_shared_by"(text) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."separate_datasets"(public.tasks) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."sharable_run"(uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."stamp_comment"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."stop_work_of_member"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."task_to_move"(uuid, uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "public"."accept_invitation"(text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."accept_invitation"(text) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."comment_result"(uuid, text, text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."comment_result"(uuid, text, text) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."create_workspace"(text, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."create_workspace"(text, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."current_prices"(jsonb, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."current_prices"(jsonb, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."dataset_users"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."dataset_users"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."delete_workspace"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."delete_workspace"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."invite_member"(uuid, text, text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."invite_member"(uuid, text, text) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."list_invitations"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."list_invitations"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."list_members"(uuid, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."list_members"(uuid, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."list_workspaces"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."list_workspaces"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."locate"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."locate"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."move_task"(uuid, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."move_task"(uuid, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."preview_move"(uuid, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."preview_move"(uuid, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."price_calls"(jsonb, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."price_calls"(jsonb, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."read_invitation"(text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."read_invitation"(text) TO "service_role";

REVOKE ALL ON FUNCTION "public"."remove_member"(uuid, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."remove_member"(uuid, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."rename_workspace"(uuid, text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."rename_workspace"(uuid, text) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."reserve_call"(uuid, uuid, text, text, text, bigint, integer, integer, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."reserve_call"(uuid, uuid, text, text, text, bigint, integer, integer, uuid) TO "service_role";

REVOKE ALL ON FUNCTION "public"."revoke_invitation"(uuid, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."revoke_invitation"(uuid, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."save_quoted_prices"(text, jsonb, uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."save_quoted_prices"(text, jsonb, uuid) TO "service_role";

REVOKE ALL ON FUNCTION "public"."set_member_role"(uuid, uuid, text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."set_member_role"(uuid, uuid, text) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."set_sample_values"(uuid, jsonb, text[]) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."set_sample_values"(uuid, jsonb, text[]) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."share_run"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."share_run"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."share_token"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."share_token"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."shared_rows"(text, integer, integer) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."shared_rows"(text, integer, integer) TO "service_role";

REVOKE ALL ON FUNCTION "public"."shared_run"(text) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."shared_run"(text) TO "service_role";

REVOKE ALL ON FUNCTION "public"."unshare_run"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."unshare_run"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."workspace_spending"(uuid, date) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."workspace_spending"(uuid, date) TO "authenticated";

REVOKE ALL ON PROCEDURE "private"."guard_against_reviewers"(regclass) FROM PUBLIC;

REVOKE ALL ON PROCEDURE "private"."inherit_workspace"(regclass, text) FROM PUBLIC;

REVOKE ALL ON TABLE "public"."authors" FROM "authenticated";

GRANT SELECT ON TABLE "public"."authors" TO "authenticated";

REVOKE ALL ON TABLE "public"."workspace_spend" FROM "authenticated";

GRANT SELECT ON TABLE "public"."workspace_spend" TO "authenticated";

ALTER TABLE "public"."invitations" ADD COLUMN "token" text NOT NULL DEFAULT private.link_token();

ALTER TABLE "public"."invitations" ADD CONSTRAINT "invitations_token_key" UNIQUE (token);

ALTER TABLE "public"."run_shares" ADD COLUMN "token" text NOT NULL DEFAULT private.link_token();

ALTER TABLE "public"."run_shares" ADD CONSTRAINT "run_shares_token_key" UNIQUE (token);

ALTER TABLE "public"."runs" ADD COLUMN "created_by" uuid DEFAULT auth.uid();

ALTER TABLE "public"."saved_prompt_versions" ADD COLUMN "created_by" uuid DEFAULT auth.uid();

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
          WHERE ((saved_prompt_versions.workspace_id = s.workspace_id) AND (saved_prompt_versions.saved_prompt_id = s.id))) AS latest_version
   FROM (public.saved_prompts s
     JOIN public.saved_prompt_versions v ON (((v.workspace_id = s.workspace_id) AND (v.saved_prompt_id = s.id) AND (v.version = s.live_version))));;

REVOKE ALL ON TABLE "public"."live_saved_prompts" FROM "anon";

REVOKE ALL ON TABLE "public"."live_saved_prompts" FROM "service_role";

REVOKE ALL ON TABLE "public"."live_saved_prompts" FROM "authenticated";

GRANT SELECT ON TABLE "public"."live_saved_prompts" TO "authenticated";

ALTER TABLE "public"."variant_versions" ADD COLUMN "created_by" uuid DEFAULT auth.uid();

ALTER TABLE "public"."api_tokens" ALTER COLUMN "workspace_id" SET DEFAULT private.inherited();

ALTER TABLE "public"."dataset_rows" ALTER COLUMN "workspace_id" SET DEFAULT private.inherited();

ALTER TABLE "public"."datasets" ALTER COLUMN "workspace_id" SET DEFAULT private.current_workspace();

ALTER TABLE "public"."evaluators" ALTER COLUMN "workspace_id" SET DEFAULT private.inherited();

ALTER TABLE "public"."grades" ALTER COLUMN "graded_by" SET DEFAULT auth.uid();

ALTER TABLE "public"."provider_connections" ALTER COLUMN "workspace_id" SET DEFAULT private.inherited();

ALTER TABLE "public"."tasks" ALTER COLUMN "workspace_id" SET DEFAULT private.current_workspace();

ALTER TABLE "public"."variants" ALTER COLUMN "workspace_id" SET DEFAULT private.inherited();

reset check_function_bodies;
