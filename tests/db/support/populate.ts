import { randomUUID } from "node:crypto";
import { expect, vi } from "vitest";
import { png, refOf } from "../../support/attachments.ts";
import { callApi } from "../../support/requests.ts";
import type { Stack, User } from "../../support/stack.ts";
import { createTeam, join } from "../../support/teams.ts";
import { optimizationRequest, STAGED_IMPORT, rewrite, runRequest } from "./declared.ts";

export interface Tenant extends User {
  workspaceId: string;
  /** Occurs in all of this user's text, and nowhere else. */
  marker: string;
}

/** The owner of a team's workspace. Each user's client names that workspace. */
export interface Team extends Tenant {
  personalId: string;
  editor: User;
  reviewer: User;
  /** A member for the others to manage. */
  colleague: User;
  /** Was an owner, graded an output and left. */
  former: Tenant;
}

const REFUSED_SAMPLE = "a sample that the provider refuses";
const SPENT_QUOTA = "a prompt that finds the quota spent";

/** The provider's script, which leaves each user a run with a failure to retry and a paused one with jobs. */
export function replyToTenants(body) {
  const sent = JSON.stringify(body.messages);
  if (body.response_format?.json_schema?.name === "verdict") {
    return { content: JSON.stringify({ reason: sent.match(/marker-[\w-]+/)[0], score: 0.75 }) };
  }
  if (sent.includes(SPENT_QUOTA)) {
    return {
      status: 429,
      error: { message: "No quota.", type: "insufficient_quota", code: "insufficient_quota" },
    };
  }
  return sent.includes(REFUSED_SAMPLE) ? { status: 400, error: { message: "Refused." } } : undefined;
}

async function dataOf(request) {
  return (await request.throwOnError()).data;
}

async function writeTask({ db }: User, marker: string) {
  const { id } = await dataOf(db.from("tasks").insert({ name: marker }).select().single());
  await dataOf(db.rpc("open_task", { p_task: id, p_provider: "openai", p_model: "gpt-4.1-mini" }));
  await dataOf(db.from("evaluators").update({ goal: marker }).eq("task_id", id));
  const variant = await dataOf(
    db
      .from("variants")
      .update({ name: marker, messages: [{ role: "user", content: `${marker} {text}` }] })
      .eq("task_id", id)
      .select()
      .single(),
  );
  const { dataset_id } = await dataOf(db.from("tasks").select().eq("id", id).single());
  const rows = [marker, REFUSED_SAMPLE].map((text) => ({ dataset_id, variable_values: { text, marker } }));
  await dataOf(db.from("dataset_rows").insert(rows));
  const chunk = { p_dataset: dataset_id, p_start: 0, p_rows: [{ text: marker }] };
  await dataOf(db.rpc("stage_import", { ...STAGED_IMPORT, ...chunk }));
  return { task_id: id, dataset_id, variant_id: variant.id };
}

async function runUntil(stack: Stack, { db }: User, request: object, status: string): Promise<void> {
  const id = await dataOf(db.rpc("create_run", { p_run: request }));
  await dataOf(db.rpc("start_run", { p_run: id }));
  const state = `select status, exists (select from public.leases where run_id = $1) as calling from public.runs where id = $1`;
  await vi.waitFor(async () => expect(await stack.sql(state, [id])).toEqual([{ status, calling: false }]), {
    timeout: 60_000,
    interval: 100,
  });
}

async function gradeOutput({ db }: User): Promise<void> {
  const { result_id, evaluator_id } = await dataOf(db.from("scores").select().limit(1).single());
  await dataOf(db.rpc("set_grade", { p_run_evaluator: evaluator_id, p_result: result_id, p_passed: false }));
}

/** The run has one configuration, so two of its rows stand for the two sides. */
async function comparePair(stack: Stack, { id, workspaceId, marker }: Tenant): Promise<void> {
  await stack.sql(
    `with pair as (
      select workspace_id, run_id, min(id::text)::uuid as low, max(id::text)::uuid as high
      from public.results where workspace_id = $1 group by 1, 2 having count(*) > 1 limit 1
    ), graded as (
      insert into public.pair_grades (workspace_id, run_id, kpi, low_id, high_id, graded_by)
      select workspace_id, run_id, $3, low, high, $2 from pair)
    insert into public.pair_verdicts (workspace_id, run_id, evaluator_id, first_id, second_id, winner, reason)
    select workspace_id, run_id, e.id, low, high, 'tie', $3 from pair join public.run_evaluators e using (workspace_id, run_id)`,
    [workspaceId, id, marker],
  );
}

async function callSavedPrompt(user: User, taskId: string, marker: string): Promise<void> {
  const request = { prompt_title: marker, prompt_content: `${marker} {text}`, task_id: taskId };
  const { id } = await callApi(user, "POST", "/prompts/saved", request);
  await callApi(user, "POST", `/prompts/saved/${id}/run`, { text: marker });
}

/** The event is not yet due, and the alert is past sending, so the worker leaves them. */
async function watchSavedPrompt(stack: Stack, user: Tenant): Promise<void> {
  const { marker } = user;
  const version = { prompt_title: marker, prompt_content: `${marker} {text}` };
  const [{ id }] = await dataOf(user.db.from("saved_prompts").select("id"));
  await callApi(user, "POST", "/prompts/saved", { ...version, id });
  await callApi(user, "PUT", `/prompts/saved/${id}/monitor`, {
    sample_rate: 0,
    kpis: [{ name: marker, type: "json" }],
  });
  const experiment = await callApi(user, "POST", `/prompts/saved/${id}/experiments`, {
    versions: [1, 2],
    metric: "feedback",
  });
  await callApi(user, "POST", `/experiments/${experiment.id}/stop`);
  await stack.sql(
    `with alert as (
      insert into public.alerts (workspace_id, saved_prompt_id, version, earlier_mean, recent_mean, recent_calls, attempts, problem)
      values ($1, $2, 1, 1, 0, 1, 9, $4)
    ), counted as (insert into public.experiment_users (workspace_id, experiment_id, subject) values ($1, $3, $4))
    insert into public.score_events (workspace_id, saved_prompt_id, version, score, created_at) values ($1, $2, 1, 1, now() + interval '1 day')`,
    [user.workspaceId, id, experiment.id, marker],
  );
}

async function proposeRewrite({ db }: User, marker: string): Promise<void> {
  const { config_id, row_id } = await dataOf(db.from("results").select().limit(1).single());
  await dataOf(
    db.rpc("create_improvement", {
      p_run_config: config_id,
      p_run_rows: [row_id],
      p_rewrite: rewrite(marker),
    }),
  );
}

async function importResult({ db }: User, marker: string): Promise<void> {
  const { row_id, config_id } = await dataOf(db.from("results").select().limit(1).single());
  await dataOf(db.rpc("import_result", { p_row: row_id, p_config: config_id, p_fields: { output: marker } }));
}

/** One that has stopped, so that the worker leaves it alone. */
async function writeWizard(stack: Stack, userId: string, taskId: string, marker: string): Promise<void> {
  await stack.sql(
    `with wizard as (
      insert into public.wizards (workspace_id, started_by, prompt, task_id)
      select workspace_id, $1, $3, id from public.tasks where id = $2 returning *
    )
    insert into public.wizard_steps (workspace_id, wizard_id, step, needs, optional, status, error)
    select workspace_id, id, 'session', '{}', false, 'failed', prompt from wizard`,
    [userId, taskId, marker],
  );
}

/** Rows that no user can make, or that last only as long as a call. */
async function writeServerRows(stack: Stack, { id, workspaceId, marker }: Tenant): Promise<void> {
  await stack.sql(
    `with connection as (
      insert into public.provider_connections (workspace_id, user_id, provider, name, dialect, base_url, encrypted_key, key_hint, enabled)
      select id, personal_of, 'example', $2, 'compatible', 'https://example.test/v1', $2 || '-key', $2, false
      from public.workspaces where id = $3
    ), invitation as (
      insert into public.invitations (workspace_id, email, role, invited_by) values ($3, $2, 'owner', $1)
    ), token as (
      insert into public.api_tokens (workspace_id, user_id, name, token_hash, masked_token) values ($3, $1, $2, $2 || '-hash', $2)
    ), upgrade as (
      insert into public.upgrade_requests (user_id, plan_id, status) values ($1, 'paid', 'declined')
    ), comparison as (
      insert into public.run_comparisons (workspace_id, run_id, key, sums)
      select workspace_id, id, $2, '{}' from public.runs where started_by = $1 and status = 'completed'
    ), quote as (
      insert into public.quoted_prices (connection, model) values ($2, $2)
    ), slot as (
      insert into public.connection_slots (worker_id, connection, slots, expires_at)
      values (gen_random_uuid(), $2, 1, now() + interval '1 day')
    )
    insert into public.leases (user_id, connection, payer, purpose, provider, model, reserved, expires_at)
    values ($1, $2, 'platform', 'generate', 'openai', 'gpt-4.1-mini', 0.01, now() + interval '1 day')`,
    [id, marker, workspaceId],
  );
}

async function personalWorkspaceOf(stack: Stack, user: User): Promise<string> {
  return (await stack.sql("select id from public.workspaces where personal_of = $1", [user.id]))[0].id;
}

function newMarker(): string {
  return `marker-${randomUUID().slice(0, 8)}`;
}

/** Gives the tenant rows in every table. A new table gets its rows here. */
async function fill(stack: Stack, user: Tenant): Promise<void> {
  const { marker } = user;
  const ids = await writeTask(user, marker);
  const p_run = await dataOf(
    user.db.rpc("create_run", { p_run: runRequest(ids, `${marker}, never started`) }),
  );
  await dataOf(user.db.rpc("share_run", { p_run }));
  await dataOf(
    user.db.rpc("create_run", {
      p_run: runRequest(ids, `${marker}, half made`),
      p_copy: crypto.randomUUID(),
    }),
  );
  await runUntil(stack, user, runRequest(ids, `${marker} {text}`), "completed");
  await runUntil(stack, user, runRequest(ids, `${marker} {text}, ${SPENT_QUOTA}`), "paused");
  await gradeOutput(user);
  await comparePair(stack, user);
  await callSavedPrompt(user, ids.task_id, marker);
  await watchSavedPrompt(stack, user);
  await refOf(user, "grey.png", png({ padding: 8 }));
  await proposeRewrite(user, marker);
  await importResult(user, marker);
  const p_optimization = await dataOf(user.db.rpc("create_optimization", optimizationRequest(ids, marker)));
  await dataOf(user.db.rpc("cancel_optimization", { p_optimization }));
  await writeWizard(stack, user.id, ids.task_id, marker);
  await writeServerRows(stack, user);
}

async function asTenant(stack: Stack, user: User): Promise<Tenant> {
  return { ...user, marker: newMarker(), workspaceId: await personalWorkspaceOf(stack, user) };
}

/** Someone who works alone. */
export async function createTenant(stack: Stack): Promise<Tenant> {
  const tenant = await asTenant(stack, await stack.signUp());
  await fill(stack, tenant);
  return tenant;
}

/** Whoever holds an invitation may read its address. So that this is no leak, the address is its token here. */
async function inviteElsewhere(stack: Stack, host: User, { email }: User): Promise<void> {
  const { id } = await callApi(host, "POST", "/workspaces", { name: "Elsewhere" });
  await callApi(host, "POST", `/workspaces/${id}/invitations`, { email, role: "editor" });
  await stack.sql("update public.invitations set token = email where workspace_id = $1", [id]);
}

export async function createTeamTenant(stack: Stack): Promise<Team> {
  const marker = newMarker();
  const team = await createTeam(stack, {}, marker);
  const owner = { ...team.owner, marker, workspaceId: team.id };
  const colleague = await join(team, await stack.signUp(), "editor");
  const former = await join(team, await stack.signUp(), "owner");
  await fill(stack, owner);
  await gradeOutput(former);
  await callApi(former, "DELETE", `/workspaces/${team.id}/members/${former.id}`);
  await inviteElsewhere(stack, colleague, owner);
  return {
    ...owner,
    personalId: await personalWorkspaceOf(stack, owner),
    editor: team.editor,
    reviewer: team.reviewer,
    colleague,
    former: await asTenant(stack, former),
  };
}
