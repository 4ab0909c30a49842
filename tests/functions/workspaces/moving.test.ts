import { expect, onTestFinished, test } from "vitest";
import { createGate } from "../../support/gate.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import {
  createTask,
  finishedRun,
  numberedRows,
  runTask,
  sessionRequest,
  startTask,
} from "../../support/runs.ts";
import { createTeam, tokenCaller } from "../../support/teams.ts";
import { until } from "../../support/until.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider, answer } = await useProduct();
const [owner, editor, reviewer] = await Promise.all([1, 2, 3].map(() => stack.signUp()));
const newTeam = (given = {}) => createTeam(stack, { owner, editor, reviewer, ...given });
const move = (user, task, { id }) => user.api("POST", `/tasks/${task.id}/move`, { workspace_id: id });
const preview = (user, task, { id }) => callApi(user, "GET", `/tasks/${task.id}/move?workspace_id=${id}`);
const choose = (user, task, dataset_id) =>
  rowsOf(user.db.from("tasks").update({ dataset_id }).eq("id", task.id));

async function createDataset(user, name) {
  const { id } = await callApi(user, "POST", "/datasets", { name });
  await callApi(user, "POST", `/datasets/${id}/samples`, { variable_values: { question: name } });
  return id;
}

/** The rows of the dataset that a task or a run points at. */
async function questionsOf(user, table, id) {
  const { dataset_id } = await rowsOf(user.db.from(table).select().eq("id", id).single());
  const rows = await rowsOf(
    user.db.from("dataset_rows").select().eq("dataset_id", dataset_id).order("position"),
  );
  return rows.map((row) => row.variable_values.question);
}

test("a task moves as its preview says, and whatever shared its data keeps that data", async () => {
  const user = await stack.signUp();
  const team = await newTeam({ editor: user });
  const task = await createTask(user, { rows: numberedRows(2) });
  const [borrower, sharer] = [
    await createTask(user, { name: "Borrower" }),
    await createTask(user, { name: "Sharer" }),
  ];
  const [alone, common] = [await createDataset(user, "Alone"), await createDataset(user, "Common")];
  await choose(user, borrower, task.datasetId);
  await choose(user, sharer, common);
  await choose(user, task, alone);
  const run = await runTask(user, task, { config: { dataset_id: common } });
  const saved = await callApi(user, "POST", "/prompts/saved", {
    prompt_title: "Live",
    config_id: run.configs[0].id,
  });
  const link = await callApi(user, "POST", `/evaluation-sessions/${run.id}/share`);
  const token = await tokenCaller(stack, user, { name: "CI" });
  const production = await tokenCaller(stack, user, { name: "Production", scope: "run" });
  const read = (caller) =>
    Promise.all(
      [
        `/tasks/${task.id}`,
        `/evaluation-results/by-session/${run.id}`,
        `/evaluation-sessions/${run.id}/summary`,
      ].map((path) => callApi(caller, "GET", path)),
    );
  const [taskBefore, ...before] = await read(token);

  expect(await preview(user, task, team)).toMatchObject({
    variants: 1,
    evaluators: 1,
    sessions: 1,
    share_links: 1,
    moved_datasets: [{ id: alone, name: "Alone", rows: 1 }],
    copied_datasets: [
      { id: common, used_by: ["Sharer"] },
      { id: task.datasetId, rows: 2, used_by: ["Borrower"] },
    ],
    saved_prompts: [{ id: saved.id, title: "Live" }],
    tokens: [{ name: "CI" }],
    obstacle: null,
  });
  const moved = { status: 200, body: { id: task.id, workspace_id: team.id } };
  expect(await Promise.all([move(user, task, team), move(user, task, team)])).toMatchObject([moved, moved]);

  expect(await read(reviewer)).toEqual([{ ...taskBefore, workspace_id: team.id }, ...before]);
  expect(await questionsOf(team.reviewer, "tasks", task.id)).toEqual(["Alone"]);
  expect(await questionsOf(team.reviewer, "runs", run.id)).toEqual(["Common"]);
  expect(await questionsOf(user, "tasks", borrower.id)).toEqual(["q0", "q1"]);
  expect(await questionsOf(user, "tasks", sharer.id)).toEqual(["Common"]);
  expect(await callApi(reviewer, "GET", `/task-samples/by-task/${task.id}`)).toHaveLength(2);
  expect(await callApi(team.reviewer, "GET", "/datasets")).toHaveLength(3);

  expect(await token.api("GET", `/tasks/${task.id}`)).toMatchObject({ status: 404 });
  expect(await production.api("POST", `/prompts/saved/${saved.id}/run`, { question: "q" })).toMatchObject({
    status: 200,
  });
  expect((await fetch(`${stack.url}/functions/v1/api/shared/${link.token}`)).status).toBe(200);
  expect(await runTask(team.owner, task)).toMatchObject({ status: "completed", errors: 0 });
});

test("a task waits for its running session, and a cancelled one resumes after the move", async () => {
  const team = await newTeam();
  const gate = createGate();
  answer({ generate: () => gate.opened });
  const task = await createTask(editor);
  const { id } = await startTask(editor, task, { name: "Slow" });
  await until(() => provider.requests.length > 0, "a call to begin");
  const { obstacle } = await preview(editor, task, team);
  expect(obstacle).toContain('"Slow" is running');
  await callApi(editor, "POST", `/evaluation-sessions/${id}/cancel`);
  expect(await move(editor, task, team)).toMatchObject({ status: 409, body: { detail: obstacle } });

  gate.open();
  await until(async () => (await move(editor, task, team)).status === 200, "the call to end");
  await callApi(owner, "POST", `/evaluation-sessions/${id}/resume`);
  expect(await finishedRun(team.owner, id)).toMatchObject({ status: "completed", configs: [{ scored: 1 }] });
});

test("only an owner takes a task out, only to where they can edit, and its authors' names go along", async () => {
  const [team, other] = [await newTeam(), await newTeam({ owner: reviewer, reviewer: owner })];
  const task = await createTask(team.editor);
  expect([await move(editor, task, other), await move(owner, task, other)]).toMatchObject([
    { status: 403 },
    { status: 403 },
  ]);
  const [personal] = await callApi(owner, "GET", "/workspaces");
  expect(await move(owner, task, personal)).toMatchObject({ status: 200 });
  const authors = await callApi(owner, "GET", `/workspaces/${personal.id}/authors`);
  expect(new Set(authors.map(({ email }) => email))).toEqual(new Set([owner.email, editor.email]));
  expect(await editor.api("GET", `/tasks/${task.id}`)).toMatchObject({ status: 404 });
});

test("a move that fails part-way leaves everything as it was", async () => {
  const team = await newTeam();
  const [task, borrower] = [await createTask(editor), await createTask(editor)];
  await choose(editor, borrower, task.datasetId);
  await stack.sql(
    `alter table variants add constraint stays_out check (workspace_id <> '${team.id}') not valid`,
  );
  onTestFinished(() => stack.sql("alter table variants drop constraint stays_out"));
  const before = await callApi(editor, "GET", "/datasets");
  expect(await move(editor, task, team)).toMatchObject({ status: 400 });
  expect(await callApi(editor, "GET", "/datasets")).toEqual(before);
  expect(await callApi(team.owner, "GET", "/tasks")).toEqual([]);
});

test("a task moves although another task's session ran its variant", async () => {
  const team = await newTeam();
  const [task, other] = [await createTask(editor), await createTask(editor)];
  await callApi(
    editor,
    "POST",
    "/evaluation-sessions",
    sessionRequest({ ...other, variants: task.variants }),
  );
  expect((await move(editor, task, team)).status).toBe(200);
});
