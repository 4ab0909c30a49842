import { afterAll, describe, expect, test } from "vitest";
import { peopleAgreement } from "../../../supabase/functions/_shared/domain/stats/grading/people-agreement.ts";
import { createGate } from "../../support/gate.ts";
import { isJudgeCall, judgedSection, verdict } from "../../support/model-calls.ts";
import { startProvider } from "../../support/provider/server.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import {
  createTask,
  finishedRun,
  numberedRows,
  runTask,
  sessionRequest,
  startTask,
} from "../../support/runs.ts";
import { tablesHolding } from "../../support/tables-holding.ts";
import { createTeam, inWorkspace, tokenCaller } from "../../support/teams.ts";
import { until } from "../../support/until.ts";
import { useProduct } from "../../support/use-product.ts";
import { apiCaller } from "../../support/user.ts";
import { runWizard, wizardReply } from "../../support/wizard.ts";

const { stack, provider, answer } = await useProduct();
const teamProvider = await startProvider({ apiKey: "sk-the-teams-own-key-7391" });
afterAll(() => teamProvider.close());

const [owner, editor, reviewer] = await Promise.all([1, 2, 3].map(() => stack.signUp()));
const newTeam = (given = {}) => createTeam(stack, { owner, editor, reviewer, ...given });
const idsOf = (items) => items.map(({ id }) => id);
const ROLE_TOO_LOW = { status: 403, body: { detail: { error: "role_too_low" } } };

async function fill(user) {
  const task = await createTask(user);
  const run = await runTask(user, task);
  const saved = await callApi(user, "POST", "/prompts/saved", {
    prompt_title: "Reply",
    prompt_content: "{question}",
  });
  return { task, run, saved };
}

describe("a member of a team", async () => {
  const LISTS = [
    "/tasks",
    "/datasets",
    "/evaluation-sessions",
    "/evaluation-samples",
    "/evaluation-results",
    "/prompts/saved",
  ];
  const user = await stack.signUp();
  const listed = async (caller) =>
    Promise.all(LISTS.map(async (path) => idsOf(await callApi(caller, "GET", path))));
  const team = await newTeam({ editor: user });
  answer();
  const own = await fill(user);
  const alone = await listed(user);
  const shared = await fill(team.editor);
  const together = await listed(team.editor);

  test("who names no workspace lists, creates and deletes as they did alone", async () => {
    const platform = {
      api: apiCaller(stack.url, (await callApi(team.editor, "GET", "/api-keys/platform")).bearer_token),
    };
    expect([...alone, ...together].map(({ length }) => length)).toEqual(Array(12).fill(1));
    expect(new Set([alone, together].flat(2)).size).toBe(12);
    for (const caller of [user, platform]) {
      expect(await listed(caller)).toEqual(alone);
      expect(await callApi(caller, "GET", "/tasks/latest")).toMatchObject({ id: own.task.id });
    }

    expect(await rowsOf(user.db.from("workspaces").select().single())).toMatchObject({
      personal_of: user.id,
    });
    expect(idsOf(await rowsOf(user.db.from("results").select()))).toEqual(idsOf(own.run.results));
    expect(idsOf((await rowsOf(user.db.rpc("list_tasks", { p_limit: 9, p_offset: 0 }))).items)).toEqual([
      own.task.id,
    ]);
    const { id } = await rowsOf(user.db.from("tasks").insert({ name: "Scratch" }).select().single());
    await callApi(team.editor, "POST", "/tasks", { name: "Scratch" });
    expect(idsOf(await rowsOf(user.db.from("tasks").delete().eq("name", "Scratch").select()))).toEqual([id]);
  });

  test("finds an object by its id whichever workspace is named, and its children land beside it", async () => {
    const { task, run } = shared;
    for (const caller of [user, inWorkspace(stack, user, crypto.randomUUID())]) {
      expect(await callApi(caller, "GET", `/tasks/${task.id}`)).toMatchObject({ workspace_id: team.id });
      expect(idsOf(await callApi(caller, "GET", `/evaluation-sessions?task_id=${task.id}`))).toContain(
        run.id,
      );
      expect(await rowsOf(caller.db.rpc("locate", { p_id: run.id }))).toEqual({
        workspace_id: team.id,
        task_id: task.id,
        role: "editor",
        personal: false,
      });
    }
    await callApi(user, "POST", `/datasets/${task.datasetId}/samples`, {
      variable_values: { question: "Added" },
    });
    expect(
      await rowsOf(team.reviewer.db.from("dataset_rows").select().eq("dataset_id", task.datasetId)),
    ).toHaveLength(2);
    const saved = await callApi(user, "POST", "/prompts/saved", {
      prompt_title: "Best",
      config_id: run.configs[0].id,
    });
    expect(saved).toMatchObject({
      workspace_id: team.id,
      evaluation_session_id: run.id,
      created_by: user.id,
    });
    const crossed = sessionRequest(task, { config: { dataset_id: own.task.datasetId } });
    expect(await user.api("POST", "/evaluation-sessions", crossed)).toMatchObject({ status: 404 });
  });

  test.each([crypto.randomUUID(), "support"])(
    "gets a 404, not an empty list, from the workspace %s",
    async (id) => {
      const lost = inWorkspace(stack, user, id);
      for (const path of LISTS)
        expect(await lost.api("GET", path), path).toMatchObject({
          status: 404,
          body: { detail: { error: "workspace_not_found" } },
        });
      expect(await lost.api("POST", "/datasets", { name: "Lost" })).toMatchObject({ status: 404 });
    },
  );

  test("has tokens that each reach one workspace", async () => {
    const forTeam = await tokenCaller(stack, user, { workspace_id: team.id });
    const forSelf = await tokenCaller(stack, user);
    expect(await callApi(forTeam, "GET", "/workspaces")).toMatchObject([{ id: team.id, role: "editor" }]);
    expect(await callApi(forTeam, "POST", "/datasets", { name: "By token" })).toMatchObject({
      workspace_id: team.id,
    });
    for (const [token, reached, other] of [
      [forTeam, shared, own],
      [forSelf, own, shared],
    ]) {
      const tries = ({ task, saved }) =>
        Promise.all([
          token.api("GET", `/tasks/${task.id}`),
          token.api("POST", `/prompts/saved/${saved.id}/run`, { question: "q" }),
        ]);
      expect(await tries(reached)).toMatchObject([{ status: 200 }, { status: 200 }]);
      expect(await tries(other)).toMatchObject([{ status: 404 }, { status: 404 }]);
    }
    expect(await inWorkspace(stack, forSelf, team.id).api("GET", "/tasks")).toMatchObject({ status: 404 });
    expect(await forSelf.api("POST", `/tasks/${own.task.id}/move`, { workspace_id: team.id })).toMatchObject({
      status: 403,
    });

    const reading = await tokenCaller(stack, team.reviewer);
    expect(
      await reading.api("POST", `/prompts/saved/${shared.saved.id}/run`, { question: "q" }),
    ).toMatchObject(ROLE_TOO_LOW);
  });
});

test("a team's key serves all of an editor's work there, unseen, and its spending is told apart", async () => {
  const spender = await stack.signUp();
  const team = await newTeam({ editor: spender });
  const connection = { key: teamProvider.apiKey, base_url: teamProvider.url };
  expect(await team.editor.api("PUT", "/provider-connections/openai", connection)).toMatchObject(
    ROLE_TOO_LOW,
  );
  await callApi(team.owner, "PUT", "/provider-connections/openai", connection);
  await callApi(spender, "PUT", "/provider-connections/openai", { key: provider.apiKey });
  expect(JSON.stringify(await callApi(team.editor, "GET", "/provider-connections"))).not.toMatch(
    /7391"|encrypted/,
  );
  teamProvider.script(wizardReply);

  const { task, saved } = await fill(team.editor);
  // These name no workspace, so the task's own must decide.
  await callApi(spender, "POST", `/tasks/${task.id}/run-prompt`, {
    prompt: sessionRequest(task).prompts[0],
    variable_values: { question: "q" },
  });
  await callApi(spender, "POST", `/tasks/${task.id}/generate_goals`);
  await callApi(owner, "POST", `/prompts/saved/${saved.id}/run`, { question: "q" });
  const wizard = await runWizard(team.editor, "Sort this ticket. Answer with the label only: {ticket}");
  expect(wizard.status).toBe("completed");
  expect(await callApi(reviewer, "GET", `/tasks/${wizard.task_id}`)).toMatchObject({ workspace_id: team.id });
  expect(provider.requests).toEqual([]);

  await callApi(owner, "DELETE", `/tasks/${task.id}`);
  const spending = await callApi(reviewer, "GET", `/workspaces/${team.id}/spending`);
  const calls = teamProvider.requests.length;
  const [{ cost }] = await stack.sql(
    "select sum(cost) as cost from usage_records where user_id in ($1, $2) and payer = 'workspace'",
    [owner.id, spender.id],
  );
  expect(spending).toMatchObject({
    calls,
    cost,
    workspace_key_cost: cost,
    members: [
      { email: spender.email, calls: calls - 1 },
      { email: owner.email, calls: 1 },
    ],
  });
  expect(spending.tasks).toContainEqual(
    expect.objectContaining({ task_id: task.id, name: "Support replies", gone: true, calls: 4 }),
  );
  expect(await callApi(spender, "GET", "/account/usage")).toMatchObject({ own_key_cost: 0, models: [] });
  expect(await callApi(owner, "GET", `/workspaces/${team.id}/spending?month=2001-01`)).toMatchObject({
    calls: 0,
    members: [],
  });

  await callApi(team.owner, "PUT", "/provider-connections/openai", { enabled: false });
  await callApi(spender, "POST", `/prompts/saved/${saved.id}/run`, { question: "q" });
  expect(await callApi(spender, "GET", "/account/usage")).toMatchObject({
    models: [{ payer: "own", calls: 1 }],
  });
  expect(teamProvider.requests).toHaveLength(calls);
});

test("the second of two people to edit a prompt or a comment is told who was first", async () => {
  const team = await newTeam();
  const { task, run } = await fill(team.editor);
  const [{ id, revision }] = task.variants;
  const edit = (user, content) => user.api("PUT", `/tasks/variants/${id}`, { content, ifRevision: revision });
  const { body: first } = await edit(owner, "First {question}");
  expect(first).toMatchObject({ createdBy: editor.id, updatedBy: owner.id });
  expect(await edit(editor, "Second {question}")).toMatchObject({
    status: 409,
    body: { detail: `The prompt was changed by ${owner.email} in the meantime.` },
  });
  expect(await rowsOf(team.editor.db.from("variant_versions").select("created_by").order("version"))).toEqual(
    [{ created_by: editor.id }, { created_by: owner.id }],
  );
  for (const name of ["Sent back", "Sent back again"])
    await callApi(editor, "PUT", `/tasks/variants/${id}`, { ...first, name });

  const comment = (user, p_comments) =>
    user.db.rpc("comment_result", { p_result: run.results[0].id, p_comments, p_seen: "" });
  for (let time = 0; time < 2; time++) await rowsOf(comment(reviewer, "Too long."));
  expect((await comment(editor, "Fine.")).error).toMatchObject({
    hint: "edit_conflict",
    message: expect.stringContaining(reviewer.email),
  });
  expect(await callApi(editor, "GET", `/evaluation-results/by-session/${run.id}`)).toMatchObject([
    { comments: "Too long.", commented_by: reviewer.id },
  ]);
});

test("each person has their own grades, and the judge is held to each output's majority, once", async () => {
  const team = await newTeam();
  answer({ judge: (body) => verdict(judgedSection(body, "output").includes("q3") ? 0 : 1) });
  const run = await runTask(team.editor, await createTask(team.editor, { rows: numberedRows(4) }));
  const p_run_evaluator = run.results[0].scores[0].evaluator_id;
  const queueOf = async (user) =>
    idsOf(await rowsOf(user.db.rpc("outputs_to_grade", { p_run_evaluator, p_except: [] })));
  const grade = (user, row, p_passed?) =>
    rowsOf(user.db.rpc("set_grade", { p_run_evaluator, p_result: run.results[row].id, p_passed }));
  const order = await queueOf(owner);

  // The judge passes rows 0 to 2. The people: all pass row 0, two of three fail row 1, two split on row 2.
  for (const [row, passed] of [true, false, true, false].entries()) await grade(owner, row, passed);
  expect([await queueOf(owner), await queueOf(reviewer)]).toEqual([[], order]);
  for (const [row, passed] of [true, false, false, true].entries()) await grade(reviewer, row, passed);
  for (const row of [0, 1]) await grade(editor, row, true);
  await grade(reviewer, 3);

  const [{ counts, graders, panels }] = await rowsOf(reviewer.db.rpc("judge_agreement", { p_run: run.id }));
  expect(new Set(counts)).toEqual(
    new Set(
      [
        [true, true],
        [false, true],
        [false, false],
      ].map(([user_passed, judge_passed]) => ({ user_passed, judge_passed, count: 1 })),
    ),
  );
  expect(graders.map(({ user_id }) => user_id)).toEqual([owner.id, reviewer.id, editor.id]);
  expect(peopleAgreement(panels)).toMatchObject({
    outputs: 3,
    tied: 1,
    people: { share: expect.closeTo((1 + 1 / 3 + 0) / 3) },
    judge: { share: expect.closeTo((1 + 1 / 3 + 1 / 2) / 3) },
  });
  expect(await rowsOf(editor.db.rpc("judge_disagreements", { p_run_evaluator, p_offset: 0 }))).toMatchObject([
    {
      id: run.results[1].id,
      user_passed: false,
      grades: [owner, reviewer, editor].map(({ id }) => ({ user_id: id })),
    },
  ]);
});

test("a share link shows one run's prompts, rows and outputs to anyone, and nothing else, until it is revoked", async () => {
  const team = await newTeam();
  provider.script((body) => {
    if (isJudgeCall(body)) return verdict(1);
    return body.messages[0].content.endsWith("q1")
      ? { status: 400, error: { message: "Not for org-secret." } }
      : undefined;
  });
  const task = await createTask(team.editor, { name: "Task-secret", rows: numberedRows(3) });
  const earlier = await runTask(team.editor, task);
  const run = await runTask(team.editor, task, { name: "Shown", description: "Note-secret" });
  await rowsOf(
    reviewer.db.rpc("comment_result", { p_result: run.results[0].id, p_comments: "Comment-secret" }),
  );
  const path = `/evaluation-sessions/${run.id}/share`;
  expect(await editor.api("GET", path)).toMatchObject({ status: 404 });
  const link = await callApi(editor, "POST", path);
  expect(link.url).toBe(`${stack.url}/shared/${link.token}`);
  expect(await callApi(owner, "POST", path)).toEqual(link);

  const open = (rest = "") => fetch(`${stack.url}/functions/v1/api/shared/${link.token}${rest}`);
  const [shown, rows] = [await (await open()).json(), await (await open("/samples?limit=2")).json()];
  expect(shown).toMatchObject({
    session: {
      name: "Shown",
      columns: ["question"],
      prompts: [{ messages: [{ content: "Answer: {question}" }] }],
    },
    summary: {
      provisional: false,
      configs: (await callApi(owner, "GET", `/evaluation-sessions/${run.id}/summary`)).configs,
    },
  });
  expect(rows).toMatchObject([
    {
      variable_values: { question: "q0" },
      results: [{ output: "echo: Answer: q0", scores: [{ score: 1 }] }],
    },
    { results: [{ output: null, error: "This step failed." }] },
  ]);
  const hidden = [
    "-secret",
    team.id,
    task.id,
    task.datasetId,
    task.variants[0].id,
    earlier.id,
    editor.id,
    reviewer.id,
  ];
  expect(hidden.filter((text) => JSON.stringify([shown, rows]).includes(text))).toEqual([]);

  await callApi(editor, "DELETE", path);
  expect([(await open()).status, (await open("/samples")).status]).toEqual([404, 404]);
  expect((await callApi(editor, "POST", path)).token).not.toBe(link.token);
});

test("with no mail server an invitation is a link to pass on, and deleting the workspace leaves nothing of it", async () => {
  const team = await newTeam();
  const invitation = await callApi(owner, "POST", `/workspaces/${team.id}/invitations`, {
    email: "new@example.test",
  });
  expect(invitation).toMatchObject({
    mail: "no_server",
    role: "editor",
    url: `${stack.url}/join/${invitation.token}`,
  });
  await fill(team.editor);
  await tokenCaller(stack, team.editor);
  await stack.sql("update runs set status = 'in_progress' where workspace_id = $1", [team.id]);
  await callApi(owner, "DELETE", `/workspaces/${team.id}`);
  expect(await tablesHolding(stack, team.id)).toEqual(["public.activity"]);
});

test("what a colleague wrote last is kept as their version before anyone changes it", async () => {
  const team = await newTeam();
  const [{ id }] = (await createTask(team.editor, { prompts: ["Theirs"] })).variants;
  for (const content of ["Mine", "Mine again"])
    await rowsOf(
      team.owner.db
        .from("variants")
        .update({ messages: [{ role: "user", content }] })
        .eq("id", id),
    );
  expect(await rowsOf(team.owner.db.from("variant_versions").select())).toMatchObject([
    { created_by: editor.id, prompt: { messages: [{ content: "Theirs" }] } },
  ]);
});

test("a run never passes to another member's money or server unasked, nor tells of a key", async () => {
  const [ada, bob] = [await stack.signUp(), await stack.signUp()];
  const team = await newTeam({ owner: ada, editor: bob });
  const connect = (user, { apiKey, url }) =>
    callApi(user, "PUT", "/provider-connections/openai", { key: apiKey, base_url: url });
  await connect(team.owner, teamProvider);
  const task = await createTask(team.editor);
  const gate = createGate();
  teamProvider.reset();
  teamProvider.script(() => gate.opened);
  const { id } = await startTask(team.editor, task);
  await until(() => teamProvider.requests.length > 0, "a call to begin");
  await callApi(team.owner, "PUT", "/provider-connections/openai", { enabled: false });
  gate.open();
  expect(await finishedRun(team.editor, id)).toMatchObject({
    status: "paused",
    pause_reason: expect.stringContaining("was switched off"),
  });

  await connect(bob, teamProvider);
  await connect(ada, provider);
  expect(await ada.api("POST", `/evaluation-sessions/${id}/resume`)).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining("another server") },
  });

  teamProvider.script(() => ({
    status: 401,
    error: { message: "Incorrect API key provided: sk-te*****7391." },
  }));
  const { pause_reason } = await runTask(team.editor, task);
  expect(pause_reason).toContain("Incorrect API key provided: [key].");

  const { id: other } = await callApi(bob, "POST", "/evaluation-sessions", sessionRequest(task));
  await callApi(bob, "POST", `/evaluation-sessions/${other}/share`);
  await bob.db.auth.signOut();
  for (const name of ["share_run", "share_token"])
    expect(await team.editor.db.rpc(name, { p_run: other })).toMatchObject({ status: 401 });
});
