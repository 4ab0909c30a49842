import { randomUUID } from "node:crypto";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { adminCaller, freshToken, setRole } from "../../support/admin.ts";
import { createGate } from "../../support/gate.ts";
import { startMailbox } from "../../support/mailbox.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import {
  createTask,
  finishedRun,
  numberedRows,
  runTask,
  sessionRequest,
  startTask,
} from "../../support/runs.ts";
import { createTeam, join, tokenCaller } from "../../support/teams.ts";
import { until } from "../../support/until.ts";
import { useProduct } from "../../support/use-product.ts";

const mailbox = await startMailbox();
const { stack, provider, answer } = await useProduct({ ...mailbox.env, ASSAY_LOG_LEVEL: "info" });
afterAll(() => mailbox.close());

const [owner, editor, reviewer, outsider] = await Promise.all([1, 2, 3, 4].map(() => stack.signUp()));
const newTeam = (name?) => createTeam(stack, { owner, editor, reviewer }, name);
const newAddress = () => `user-${randomUUID()}@example.test`;
const invite = (team, email, role = "editor") =>
  callApi(team.owner, "POST", `/workspaces/${team.id}/invitations`, { email, role });
const accept = (user, { token }) => user.api("POST", "/invitations/accept", { token });
const offerOf = ({ token }) => fetch(`${stack.url}/functions/v1/api/invitations/${token}`);
const memberPath = (team, user) => `/workspaces/${team.id}/members/${user.id}`;
const refusal = (status, error) => ({ status, body: { detail: { error } } });
const rolesIn = async ({ id }) =>
  (await stack.sql("select role from workspace_members where workspace_id = $1 order by role", [id])).map(
    ({ role }) => role,
  );

describe("an invitation", () => {
  test("is mailed, fits its address in any case, and lets it sign up when sign-up is by invitation", async () => {
    const team = await newTeam("Night <b>desk</b>\r\nBcc: x");
    await stack.sql("update platform_settings set invite_only = true");
    onTestFinished(() => stack.sql("update platform_settings set invite_only = false"));
    await expect(stack.signUp("night.desk@example.test")).rejects.toThrow("Could not sign up");

    const invitation = await invite(team, "Night.Desk@Example.test", "reviewer");
    expect(invitation).toMatchObject({ mail: "sent", url: `${stack.url}/join/${invitation.token}` });
    const [mail] = mailbox.mailsTo("night.desk@example.test");
    expect(mail).toMatchObject({
      subject: 'Join "Night <b>desk</b> Bcc: x" in Assay',
      text: expect.stringContaining(invitation.url),
      html: false,
    });
    expect(await (await offerOf(invitation)).json()).toMatchObject({
      invited_by: owner.email,
      role: "reviewer",
      accepted: false,
    });

    await expect(stack.signUp()).rejects.toThrow("Could not sign up");
    const invited = await stack.signUp("night.desk@example.test");
    const joined = { status: 200, body: { id: team.id, role: "reviewer", personal: false } };
    expect(await Promise.all([accept(invited, invitation), accept(invited, invitation)])).toMatchObject([
      joined,
      joined,
    ]);
    expect(await callApi(owner, "GET", `/workspaces/${team.id}/invitations`)).toEqual([]);
    expect(stack.output()).toContain("/invitations/{token}");
    expect(stack.output()).not.toContain(invitation.token);
  });

  test("fits no other address, expires, is renewed by inviting again, and can be revoked", async () => {
    const team = await newTeam();
    const invitation = await invite(team, outsider.email);
    expect(await accept(reviewer, invitation)).toMatchObject(refusal(403, "wrong_address"));

    await stack.sql("update invitations set expires_at = now() where id = $1", [invitation.id]);
    expect(await accept(outsider, invitation)).toMatchObject(refusal(410, "invitation_expired"));
    expect(await callApi(owner, "GET", `/workspaces/${team.id}/invitations`)).toMatchObject([
      { expired: true },
    ]);
    expect(await invite(team, outsider.email, "owner")).toMatchObject({
      url: invitation.url,
      role: "owner",
      expired: false,
    });

    await callApi(owner, "DELETE", `/workspaces/${team.id}/invitations/${invitation.id}`);
    expect([(await accept(outsider, invitation)).status, (await offerOf(invitation)).status]).toEqual([
      404, 404,
    ]);
    expect(await rolesIn(team)).toEqual(["editor", "owner", "reviewer"]);
  });

  test("does not bring back a removed member, nor outlast the ownership of whoever sent it", async () => {
    const team = await newTeam();
    const used = await invite(team, outsider.email);
    await accept(outsider, used);
    await callApi(owner, "DELETE", memberPath(team, outsider));
    expect(await accept(outsider, used)).toMatchObject({ status: 404 });

    await callApi(owner, "PUT", memberPath(team, editor), { role: "owner" });
    const open = await invite({ ...team, owner: editor }, outsider.email, "owner");
    await callApi(owner, "PUT", memberPath(team, editor), { role: "editor" });
    expect(await accept(outsider, open)).toMatchObject({ status: 404 });
  });

  test("still gives its link when the mail does not go", async () => {
    const team = await newTeam();
    mailbox.beforeAccepting = () => Promise.reject(new Error("Mailbox full"));
    onTestFinished(() => (mailbox.beforeAccepting = undefined));
    const invitation = await invite(team, outsider.email);
    expect(invitation.mail).toBe("failed");
    expect(await accept(outsider, invitation)).toMatchObject({ status: 200 });
  });

  test("is refused for a member, and for a personal workspace", async () => {
    const team = await newTeam();
    const [personal] = await callApi(owner, "GET", "/workspaces");
    await expect(invite(team, editor.email.toUpperCase())).rejects.toThrow(/409.*is a member already/);
    await expect(invite({ ...personal, owner }, newAddress())).rejects.toThrow(/409.*personal workspace/);
    expect(await owner.api("DELETE", `/workspaces/${personal.id}`)).toMatchObject({ status: 409 });
  });
});

describe("a workspace keeps an owner", () => {
  const ONLY_OWNER = {
    status: 409,
    body: {
      detail: { error: "only_owner", message: expect.stringContaining("Make another member an owner first") },
    },
  };

  test("when the only one steps down, or leaves", async () => {
    const [team, [personal]] = [await newTeam(), await callApi(owner, "GET", "/workspaces")];
    for (const workspace of [team, personal]) {
      expect(await owner.api("PUT", memberPath(workspace, owner), { role: "editor" })).toMatchObject(
        ONLY_OWNER,
      );
      expect(await owner.api("DELETE", memberPath(workspace, owner))).toMatchObject(ONLY_OWNER);
    }
  });

  test.each([
    ["leave", (team, user) => user.api("DELETE", memberPath(team, user)), [204, 409]],
    ["step down", (team, user) => user.api("PUT", memberPath(team, user), { role: "editor" }), [200, 409]],
    ["remove each other", (team, user, other) => user.api("DELETE", memberPath(team, other)), [204, 404]],
  ])("when two %s at once", async (_, act, statuses) => {
    const team = await newTeam();
    await callApi(owner, "PUT", memberPath(team, editor), { role: "owner" });
    // On PostgreSQL this holds the first change open until the second request has come.
    await stack.sql(`create or replace function public.linger() returns trigger language plpgsql as $$
      begin perform pg_sleep(0.3); return null; end $$`);
    await stack.sql(
      "create trigger zz_linger after update or delete on workspace_members for each row execute function public.linger()",
    );
    onTestFinished(() => stack.sql("drop function public.linger cascade"));

    const answers = await Promise.all([act(team, owner, editor), act(team, editor, owner)]);
    expect(answers.map(({ status }) => status).sort()).toEqual(statuses);
    expect((await rolesIn(team)).filter((role) => role === "owner")).toHaveLength(1);
  });
});

test.each([
  ["is removed", "DELETE", undefined, 404, 401],
  ["becomes a reviewer", "PUT", { role: "reviewer" }, 403, 403],
])(
  "the work of an editor who %s stops, and a colleague resumes it",
  async (_, method, change, asUser, asToken) => {
    const team = await newTeam();
    const token = await tokenCaller(stack, team.editor);
    const gate = createGate();
    answer({ generate: () => gate.opened });
    const task = await createTask(team.editor, { rows: numberedRows(2) });
    const { id } = await startTask(team.editor, task);
    await until(() => provider.requests.length > 0, "a call to begin");

    await callApi(owner, method, memberPath(team, editor), change);
    gate.open();
    expect(await finishedRun(team.owner, id)).toMatchObject({
      status: "paused",
      pause_reason: expect.stringContaining("can no longer run it"),
    });
    expect(await editor.api("POST", `/evaluation-sessions/${id}/resume`)).toMatchObject({ status: asUser });
    expect(await token.api("POST", `/evaluation-sessions/${id}/resume`)).toMatchObject({ status: asToken });

    await callApi(owner, "POST", `/evaluation-sessions/${id}/resume`);
    expect(await finishedRun(team.owner, id)).toMatchObject({
      status: "completed",
      created_by: editor.id,
      started_by: owner.id,
    });
  },
);

test("a token stays ended when its maker comes back", async () => {
  const team = await newTeam();
  const token = await tokenCaller(stack, team.reviewer);
  await callApi(reviewer, "DELETE", memberPath(team, reviewer));
  expect((await team.reviewer.db.from("tasks").select()).error).toMatchObject({
    hint: "workspace_not_found",
  });
  await join(team, reviewer, "reviewer");
  expect(await token.api("GET", "/tasks")).toMatchObject({ status: 401 });
});

test("an ended session manages no members", async () => {
  const team = await createTeam(stack, { editor, reviewer });
  await stack.sql("delete from auth.sessions where user_id = $1", [team.owner.id]);
  const removal = await team.owner.db.rpc("remove_member", { p_workspace: team.id, p_user: editor.id });
  expect(removal.error).toMatchObject({ code: "PT401" });
  expect(await team.owner.api("DELETE", memberPath(team, editor))).toMatchObject({ status: 401 });
});

test("deleting an account is refused for an only owner, and otherwise leaves the team all that it had", async () => {
  await setRole(stack, outsider, "admin");
  const admin = adminCaller(stack, await freshToken(stack, outsider));
  const team = await createTeam(stack, { editor, reviewer });
  const founder = team.owner;
  await stack.sql(`update auth.users set raw_user_meta_data = '{"name": "Founder"}' where id = $1`, [
    founder.id,
  ]);
  await callApi(founder, "PUT", "/provider-connections/openai", { key: provider.apiKey });
  const task = await createTask(founder);
  const run = await runTask(founder, task);
  const [{ id: p_result, scores }] = run.results;
  await rowsOf(
    founder.db.rpc("set_grade", { p_run_evaluator: scores[0].evaluator_id, p_result, p_passed: true }),
  );
  await rowsOf(founder.db.rpc("comment_result", { p_result, p_comments: "Good." }));

  expect(await admin("POST", "/delete-user", { email: founder.email })).toMatchObject({
    status: 409,
    body: { detail: { error: "only_owner", message: expect.stringContaining('only owner of "Support"') } },
  });
  await expect(stack.sql("delete from auth.users where id = $1", [founder.id])).rejects.toThrow("only owner");
  await callApi(founder, "PUT", memberPath(team, editor), { role: "owner" });
  expect(await admin("POST", "/delete-user", { email: founder.email })).toMatchObject({ status: 200 });

  const read = (table, column) => rowsOf(team.reviewer.db.from(table).select(`by:${column}`));
  const made = [
    ["variant_versions", "created_by"],
    ["runs", "created_by"],
    ["grades", "graded_by"],
    ["results", "commented_by"],
  ];
  for (const [table, column] of made) expect(await read(table, column), table).toEqual([{ by: founder.id }]);
  const author = { user_id: founder.id, email: founder.email, name: "Founder" };
  expect(await callApi(reviewer, "GET", `/workspaces/${team.id}/authors`)).toContainEqual(author);
  expect(await runTask(team.editor, task)).toMatchObject({ status: "completed" });
  const spending = await callApi(reviewer, "GET", `/workspaces/${team.id}/spending`);
  expect(spending.members).toContainEqual(expect.objectContaining({ ...author, calls: 2 }));
  expect(spending).toMatchObject({ calls: 4, workspace_key_cost: spending.cost });
});

describe("two members who start at once never pass", () => {
  const prompts = [{ model: "gpt-4.1", messages: [{ role: "user", content: "{question}" }] }];
  const idle = () =>
    until(async () => (await stack.sql("select 1 from leases")).length === 0, "the leases to end");

  /** Each call costs $0.004116. With `shared`, both start the same session. */
  async function startTogether(config, shared) {
    const team = await newTeam();
    answer({ generate: () => ({ usage: { prompt: 10, completion: 512 } }) });
    const task = await createTask(team.owner, {
      prompts,
      rows: numberedRows(30),
      evaluators: [{ name: "JSON", type: "json" }],
    });
    const create = () => callApi(owner, "POST", "/evaluation-sessions", { ...sessionRequest(task), config });
    const first = await create();
    const ids = [first.id, shared ? first.id : (await create()).id];
    await Promise.all(
      [owner, editor].map((user, index) => user.api("POST", `/evaluation-sessions/${ids[index]}/start`)),
    );
    const runs = await Promise.all(ids.map((id) => finishedRun(team.owner, id)));
    await idle();
    const { cost } = await callApi(owner, "GET", `/workspaces/${team.id}/spending`);
    expect(cost).toBeCloseTo(provider.requests.length * 0.004116, 10);
    return { cost, codes: runs.map(({ pause_code }) => pause_code) };
  }

  test("the cap of the server's key", async () => {
    await idle();
    await stack.sql(
      "update platform_settings set monthly_cap = 0.05 + (select coalesce(sum(cost), 0) from platform_spend)",
    );
    onTestFinished(() => stack.sql("update platform_settings set monthly_cap = 100"));
    const { cost, codes } = await startTogether({}, false);
    expect(codes).toContain("platform_cap");
    expect(cost).toBeGreaterThan(0.04);
    expect(cost).toBeLessThanOrEqual(0.05);
  });

  test("a session's own cap", async () => {
    const { cost, codes } = await startTogether({ max_cost: 0.05 }, true);
    expect(codes).toEqual(["run_cap", "run_cap"]);
    expect(cost).toBeGreaterThan(0.04);
    expect(cost).toBeLessThanOrEqual(0.05);
  });
});
