import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { runRequest } from "../../db/support/declared.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, finishedRun, numberedRows, sessionRequest } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack } = await useProduct();
const user = await stack.signUp();
const task = await createTask(user, { rows: numberedRows(900) });
const ids = { task_id: task.id, dataset_id: task.datasetId, variant_id: task.variants[0].id };

const rpc = (name, args) => rowsOf(user.db.rpc(name, args));
/** Gives the run's id, which serves as its copy's too. */
const begin = (extra = {}, id = randomUUID()) =>
  rpc("create_run", { p_run: { ...runRequest(ids, "{question}"), id, ...extra }, p_copy: id });
const rowsIn = (id) =>
  stack.sql(
    "select position, source_position, source_row_id, variable_values from run_rows where run_id = $1 order by 1",
    [id],
  );
const isStored = async (id) => (await stack.sql("select from runs where id = $1", [id])).length > 0;

test.each([false, true])(
  "rows copied in steps are those of one statement (shuffled: %s)",
  async (early_stop) => {
    const id = await begin({ early_stop });
    const states = [];
    while (states.at(-1) !== "done") states.push(await rpc("copy_run_rows", { p_copy: id }));
    expect(states).toEqual(["more", "more", "done"]);
    const shape = () =>
      stack.sql("select number, open_rows, scoring_key is null as plain from runs where id = $1", [id]);
    const [inSteps, stepped] = [await rowsIn(id), await shape()];

    await rowsOf(user.db.from("runs").delete().eq("id", id));
    await rpc("create_run", { p_run: { ...runRequest(ids, "{question}"), id, early_stop } });
    expect(inSteps).toHaveLength(900);
    expect(inSteps).toEqual(await rowsIn(id));
    expect(stepped).toEqual(await shape());
    expect(inSteps.some(({ position, source_position }) => (source_position ?? position) !== position)).toBe(
      early_stop,
    );
  },
);

test("a half-copied run is no session, gives way to a second try, and expires", async () => {
  const [retried, abandoned] = [await begin(), await begin()];
  await rpc("copy_run_rows", { p_copy: retried });
  expect((await user.api("POST", `/evaluation-sessions/${retried}/start`)).status).toBe(404);
  expect((await callApi(user, "GET", "/evaluation-sessions")).map(({ id }) => id)).not.toContain(retried);

  const create = () => user.api("POST", "/evaluation-sessions", sessionRequest(task, { id: retried }));
  expect([(await create()).status, (await create()).status]).toEqual([200, 409]);
  expect(await rowsIn(retried)).toHaveLength(900);

  await stack.sql("update run_copies set created_at = now() - interval '2 hours' where run_id = $1", [
    abandoned,
  ]);
  await rowsOf(stack.service().rpc("expire_old_records"));
  expect([await isStored(retried), await isStored(abandoned)]).toEqual([true, false]);
});

test("of two requests with one id, one makes the session and the other is told that it exists", async () => {
  const id = randomUUID();
  const answers = await Promise.all(
    ["First", "Second"].map((name) =>
      user.api("POST", "/evaluation-sessions", sessionRequest(task, { id, name })),
    ),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  const winner = answers.findIndex(({ status }) => status === 200);
  expect(answers[winner].body.name).toBe(["First", "Second"][winner]);
  expect(await rowsIn(id)).toHaveLength(900);
});

test("a run is dropped when its dataset changes between two steps", async () => {
  const id = await begin();
  await rpc("copy_run_rows", { p_copy: id });
  const edit = user.db.from("dataset_rows").update({ variable_values: { question: "edited" } });
  await rowsOf(edit.eq("dataset_id", task.datasetId).eq("variable_values->>question", "q0"));
  expect(await rpc("copy_run_rows", { p_copy: id })).toBe("gone");
  expect(await isStored(id)).toBe(false);
});

test("a summary made in parts is the one that a single statement gives", async () => {
  const wide = await createTask(user, {
    prompts: ["A {question}", "B {question}", "C {question}"],
    rows: numberedRows(1600),
  });
  const { id } = await callApi(
    user,
    "POST",
    "/evaluation-sessions",
    sessionRequest(wide, { config: { repeats: 2 } }),
  );
  await stack.sql(
    `with stored as (
      insert into results (workspace_id, run_id, row_id, config_id, repeat, output, error, cost, latency_ms, score)
      select r.workspace_id, r.run_id, r.id, c.id, n, case when mix > 0 then 'text' end, case when mix = 0 then 'failed' end,
        0.000013 * mix, 100 + r.position % 97 * mix, nullif(mix, 0) / 12.0
      from run_rows r join run_configs c using (run_id), generate_series(0, 1) n,
        lateral (select (r.position * (c.position + 2) + n * c.position) % 13 as mix) seeded
      where run_id = $1 returning *)
    insert into scores (workspace_id, run_id, result_id, evaluator_id, score, cost)
    select o.workspace_id, run_id, o.id, e.id, o.score, 0.00002 from stored o join run_evaluators e using (run_id) where o.score is not null`,
    [id],
  );
  await stack.sql(
    "update runs set status = 'in_progress', queued_rows = row_count, started_by = created_by where id = $1",
    [id],
  );

  const { summary } = await finishedRun(user, id);
  const [{ inParts, whole }] = await stack.sql(
    'select summary as "inParts", private.summarize_run(workspace_id, id) as whole from runs where id = $1',
    [id],
  );
  const rounded = (sums) =>
    JSON.stringify(sums, (_, value) => (typeof value === "number" ? value.toPrecision(10) : value), 1);
  expect(rounded(inParts)).toBe(rounded(whole));
  expect(inParts.pairs.map(({ n }) => n > 1400)).toEqual([true, true, true]);
  expect(summary.configs).toHaveLength(3);
});
