-- Generated from supabase/schemas by `npm run db:migration`.

set check_function_bodies = off;

ALTER TABLE "public"."accounts" ADD COLUMN "password_changed_at" timestamp with time zone;

ALTER TABLE "public"."platform_settings" ADD COLUMN "link_misses" integer NOT NULL DEFAULT 0;

ALTER TABLE "public"."platform_settings" ADD COLUMN "link_misses_until" timestamp with time zone NOT NULL DEFAULT '2000-01-01 00:00:00+00'::timestamp with time zone;

CREATE OR REPLACE FUNCTION private.jwt_is_current()
 RETURNS boolean
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select private.session_is_live() and not exists (
    select from public.accounts a, to_timestamp((auth.jwt() ->> 'iat')::double precision) issued
    where a.user_id = auth.uid() and issued <= a.password_changed_at and not (
      issued > a.password_changed_at - interval '1 second' and exists (
        select from auth.sessions s
        where s.id = (auth.jwt() ->> 'session_id')::uuid and greatest(s.created_at, s.refreshed_at) > a.password_changed_at)))
$function$;

CREATE OR REPLACE FUNCTION private.note_password_change()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  if old.encrypted_password is distinct from new.encrypted_password then
    update public.accounts set password_changed_at = now() where user_id = new.id;
  end if;
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.session_is_live()
 RETURNS boolean
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select exists (select from auth.users where id = auth.uid()) and (
    auth.jwt() ->> 'session_id' is null or exists (
      select from auth.sessions
      where id = (auth.jwt() ->> 'session_id')::uuid and user_id = auth.uid() and (not_after is null or not_after > now())))
$function$;

CREATE OR REPLACE FUNCTION private.signed_in_user()
 RETURNS uuid
 LANGUAGE plpgsql
 STABLE
 SET search_path TO ''
AS $function$
begin
  if not private.jwt_is_current() then
    raise sqlstate 'PT401' using message = 'Session expired. Please login again.';
  elsif auth.jwt() ? 'token_id' then
    raise sqlstate 'PT403' using message = 'A token cannot do this. Sign in to do it.';
  end if;
  return auth.uid();
end $function$;

CREATE OR REPLACE FUNCTION private.upgrade_for(p_user uuid)
 RETURNS SETOF public.plans
 LANGUAGE sql
 STABLE
 SET search_path TO ''
AS $function$
  select next_plan.* from public.accounts a
  join public.plans plan on plan.id = a.plan_id
  join public.plans next_plan on next_plan.id = plan.next_plan_id
  where a.user_id = p_user and next_plan.monthly_limit > coalesce(a.limit_override, plan.monthly_limit)
$function$;

CREATE OR REPLACE FUNCTION public.account_summary()
 RETURNS jsonb
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select jsonb_build_object(
    'account_type', case when private.is_admin(a.user_id) then 'admin' else 'user' end,
    'package', a.plan_id,
    'cost_limit', coalesce(a.limit_override, plan.monthly_limit),
    'next_package', next_plan.id,
    'next_cost_limit', next_plan.monthly_limit,
    'llm_cost_since_billing', private.spent_this_month(a.user_id),
    'renews_on', (private.month_of(now()) + interval '1 month')::date,
    'upgrade_request', (select status from public.upgrade_requests where user_id = a.user_id order by created_at desc limit 1))
  from public.accounts a
  join public.plans plan on plan.id = a.plan_id
  left join private.upgrade_for(auth.uid()) next_plan on true
  where a.user_id = auth.uid()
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

CREATE OR REPLACE FUNCTION public.admin_decide_upgrade(p_request uuid, p_approve boolean)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  request public.upgrade_requests;
begin
  select * into request from public.upgrade_requests where id = p_request for update;
  if not found then raise sqlstate 'PT404' using message = 'Upgrade request not found'; end if;
  if request.status <> 'pending' then
    raise sqlstate 'PT409' using message = format('This request was already %s.', request.status);
  end if;
  update public.upgrade_requests set status = case when p_approve then 'approved' else 'declined' end where id = p_request;
  -- An upgrade never lowers a limit, and a lower limit of the account's own would make it worthless.
  update public.accounts a set plan_id = p.id, limit_override = case
    when coalesce(a.limit_override, former.monthly_limit) > p.monthly_limit then coalesce(a.limit_override, former.monthly_limit) end
  from public.plans p, public.plans former
  where p_approve and a.user_id = request.user_id and p.id = request.plan_id and former.id = a.plan_id;
end $function$;

CREATE OR REPLACE FUNCTION public.check_admin(p_action text DEFAULT NULL::text)
 RETURNS boolean
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
begin
  if not private.jwt_is_current() then return null; end if;
  if auth.jwt() -> 'app_metadata' ->> 'role' is distinct from 'admin' or not private.is_admin(auth.uid()) then
    return false;
  end if;
  if p_action is not null then perform private.log_action(auth.uid(), p_action); end if;
  return true;
end $function$;

CREATE OR REPLACE FUNCTION public.claim_wizard_steps(p_lease_seconds integer)
 RETURNS jsonb
 LANGUAGE sql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
  with due as (
    select workspace_id, wizard_id, step from public.wizard_steps
    where status in ('ready', 'running') and (status = 'ready' or leased_until < clock_timestamp())
    limit 32 for update skip locked
  ), claimed as (
    update public.wizard_steps s set status = 'running', attempts = attempts + 1, lease = gen_random_uuid(),
      leased_until = clock_timestamp() + p_lease_seconds * interval '1 second'
    from due where (s.workspace_id, s.wizard_id, s.step) = (due.workspace_id, due.wizard_id, due.step)
    returning s.*)
  select coalesce(jsonb_agg(to_jsonb(c) || jsonb_build_object(
    'user_id', w.started_by, 'prompt', w.prompt, 'task_id', w.task_id, 'run_id', w.run_id,
    'answers', (
      select jsonb_object_agg(step, answer) from public.wizard_steps
      where workspace_id = w.workspace_id and wizard_id = w.id and step in ('name', 'prompt', 'goals')))), '[]')
  from claimed c join public.wizards w on w.id = c.wizard_id
$function$;

CREATE OR REPLACE FUNCTION public.current_account(p_path text DEFAULT NULL::text)
 RETURNS uuid
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  account constant uuid := (select auth.uid() where private.session_is_live() and auth.jwt() -> 'token_id' is null);
begin
  if p_path is not null then perform private.log_action(account, p_path); end if;
  return account;
end $function$;

CREATE OR REPLACE FUNCTION public.finish_wizard_step(p_lease uuid, p_error text DEFAULT NULL::text, p_error_code text DEFAULT NULL::text)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  wizard public.wizards;
  ended public.wizard_steps;
begin
  select * into wizard from public.wizards
  where id = (select wizard_id from public.wizard_steps where lease = p_lease) for no key update;
  update public.wizard_steps set lease = null, leased_until = null, error = p_error, error_code = p_error_code,
    status = case when p_error is null then 'done' when optional and p_error_code is null then 'skipped' else 'failed' end
  where lease = p_lease returning * into ended;
  if not found then return; end if;

  -- Without its samples there is nothing to run, but the task is made and its user can add some.
  if ended.step = 'session' and ended.status = 'failed'
    and exists (select from public.wizard_steps where wizard_id = wizard.id and step = 'samples' and status = 'skipped')
    and exists (select from public.datasets where workspace_id = wizard.workspace_id and task_id = wizard.task_id and row_count = 0)
  then
    update public.wizard_steps set status = 'skipped', error = p_error
    where workspace_id = wizard.workspace_id and wizard_id = wizard.id and step in ('session', 'evaluation');
  elsif ended.step = 'task' then
    select id into wizard.task_id from public.tasks where workspace_id = wizard.workspace_id and id = ended.object_id;
  elsif ended.step = 'session' then
    select id into wizard.run_id from public.runs where workspace_id = wizard.workspace_id and id = ended.object_id;
  end if;
  update public.wizards set task_id = wizard.task_id, run_id = wizard.run_id, updated_at = now() where id = wizard.id;
  perform private.open_wizard_steps(wizard);
end $function$;

CREATE OR REPLACE FUNCTION public.password_link_email(p_token text, p_is_invitation boolean)
 RETURNS text
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  settings public.platform_settings;
  address text;
begin
  select * into settings from public.platform_settings for no key update;
  if settings.link_misses >= 100 and settings.link_misses_until > now() then
    raise sqlstate 'PT429' using message = 'Too many unknown links have been tried.',
      detail = ceil(extract(epoch from settings.link_misses_until - now()))::integer;
  end if;
  select email into address from auth.users where p_token <> '' and case
    when p_is_invitation then
      confirmation_token = p_token and confirmation_sent_at > now() - interval '1 hour' and email_confirmed_at is null
    else recovery_token = p_token and recovery_sent_at > now() - interval '1 hour' end;
  if not found then
    update public.platform_settings set
      link_misses = case when link_misses_until > now() then link_misses + 1 else 1 end,
      link_misses_until = case when link_misses_until > now() then link_misses_until else now() + interval '1 hour' end
    where singleton;
  end if;
  return address;
end $function$;

REVOKE ALL ON FUNCTION "public"."password_link_email"(text, boolean) FROM "anon";

REVOKE ALL ON FUNCTION "public"."password_link_email"(text, boolean) FROM "authenticated";

CREATE OR REPLACE FUNCTION public.request_upgrade()
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO ''
AS $function$
declare
  next_plan constant text := (select id from private.upgrade_for(auth.uid()));
begin
  if next_plan is null then
    raise sqlstate 'PT409' using message = 'No package has a higher limit than yours. Ask an administrator for a higher limit.';
  end if;
  insert into public.upgrade_requests (user_id, plan_id) values (auth.uid(), next_plan) on conflict do nothing;
end $function$;

CREATE OR REPLACE FUNCTION public.require_sign_in()
 RETURNS uuid
 LANGUAGE sql
 STABLE SECURITY DEFINER
 SET search_path TO ''
AS $function$
  select private.signed_in_user()
$function$;

REVOKE ALL ON FUNCTION "public"."require_sign_in"() FROM "anon";

REVOKE ALL ON FUNCTION "public"."require_sign_in"() FROM "service_role";

CREATE TRIGGER note_password_change AFTER UPDATE ON auth.users FOR EACH ROW EXECUTE FUNCTION private.note_password_change();

REVOKE ALL ON FUNCTION "private"."jwt_is_current"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."note_password_change"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."session_is_live"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."signed_in_user"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."upgrade_for"(uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "public"."password_link_email"(text, boolean) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."password_link_email"(text, boolean) TO "service_role";

REVOKE ALL ON FUNCTION "public"."require_sign_in"() FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "public"."require_sign_in"() TO "authenticated";

reset check_function_bodies;
