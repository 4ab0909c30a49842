import { beforeEach, expect, test } from "vitest";
import { lastMessage } from "../../support/model-calls.ts";
import { answerOrder, createOrderTask, orderRows, runWrongOn } from "../../support/order-task.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, finishedRun, numberedRows, runTask, sessionRequest } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider, answer, generations, judgings } = await useProduct();
const user = await stack.signUp();

const historyOf = (task, query = "") => callApi(user, "GET", `/tasks/${task.id}/history${query}`);
const latestOf = async (task) => (await historyOf(task))[0];
const post = ({ id }, command, body?) => callApi(user, "POST", `/evaluation-sessions/${id}/${command}`, body);
const textsOf = ({ changes }) => changes.map(({ text }) => text);

async function command(run, name, body?) {
  await post(run, name, body);
  return finishedRun(user, run.id);
}

beforeEach(() => answer({ generate: answerOrder }));

test("each completed run is compared with the one before, also after that one is deleted or archived", async () => {
  const task = await createOrderTask(user, [2]);
  expect(await historyOf(task)).toEqual([]);
  const first = await runWrongOn(user, task, 2);
  await rowsOf(user.db.rpc("select_for_deployment", { p_task: task.id, p_variant: task.variants[0].id }));
  await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task));
  const second = await runWrongOn(user, task, 2, { config: { models: ["gpt-4o"] } });
  const third = await runWrongOn(user, task, 22);

  const history = await historyOf(task);
  expect(history).toMatchObject([
    {
      id: third.id,
      number: 4,
      best: { id: third.configs[0].id, label: "A", mean: 0.45 },
      deployed: null,
      previous: { session_id: second.id, rows: 40, diff: -0.5, finding: "worse" },
    },
    { id: second.id, deployed: null, previous: { session_id: first.id, diff: 0, p: 1, finding: "unclear" } },
    { id: first.id, number: 1, previous: null, changes: [], deployed: { version: 1, mean: 0.95 } },
  ]);
  expect(textsOf(history[0])).toEqual([
    expect.stringMatching(/^Prompt: A v\d → A v\d$/),
    `Model: gpt-4o → ${first.configs[0].model}`,
  ]);
  const summary = `/evaluation-sessions/${third.id}/summary?baseline=${second.configs[0].id}`;
  const { configs, baseline } = await callApi(user, "GET", summary);
  const [{ diff, ci, p, rows }] = baseline.comparisons;
  expect(history[0]).toMatchObject({ best: { ci: configs[0].ci }, previous: { diff, ci, p, rows } });
  expect(await historyOf(task, "?limit=1&offset=1")).toEqual([history[1]]);

  await callApi(user, "DELETE", `/evaluation-sessions/${second.id}`);
  expect(await latestOf(task)).toMatchObject({
    number: 4,
    previous: { session_id: first.id, finding: "worse" },
  });
  await rowsOf(user.db.rpc("update_run", { p_run: first.id, p_archived: true }));
  expect(await historyOf(task)).toMatchObject([{ id: third.id, previous: null }]);
});

test("a comparison is read from the rows once, and again only when a run has changed", async () => {
  const task = await createOrderTask(user, [0], 10);
  const first = await runWrongOn(user, task, 0);
  const second = await runWrongOn(user, task, 8);
  expect((await latestOf(task)).previous).toMatchObject({ rows: 10, diff: -0.8 });

  // Behind the run's back, so only a second reading of the rows would notice.
  await stack.sql("update public.results set score = 0 where run_id = $1", [second.id]);
  expect((await latestOf(task)).previous).toMatchObject({ rows: 10, diff: -0.8 });
  await callApi(user, "DELETE", `/evaluation-samples/${first.results[0].row_id}`);
  expect((await latestOf(task)).previous).toMatchObject({ rows: 9, diff: -1 });
});

test("other evaluators or other rows are named in place of a drop, until a re-score makes the runs alike", async () => {
  const task = await createOrderTask(user, [0], 20);
  const first = await runWrongOn(user, task, 0, {
    kpis: [{ name: "Any", type: "regex", options: { pattern: "." } }],
  });
  await runWrongOn(user, task, 15);
  const apart = await latestOf(task);
  expect(apart.previous).toMatchObject({
    finding: "not_comparable",
    sentence: expect.stringContaining("the evaluators changed"),
  });
  expect(textsOf(apart)).toContain("Evaluators changed");
  await command(first, "rescore");
  expect((await latestOf(task)).previous).toMatchObject({ finding: "worse", diff: -0.75 });
  await command(first, "undo-rescore");
  expect((await latestOf(task)).previous.finding).toBe("not_comparable");

  const other = await createTask(user, { rows: orderRows(20, 10) });
  await runWrongOn(user, task, 30, { config: { dataset_id: other.datasetId } });
  const moved = await latestOf(task);
  expect(moved.previous).toMatchObject({
    rows: 10,
    finding: "not_comparable",
    sentence: expect.stringContaining("the rows changed, and only 10 of 20 are the same"),
  });
  expect(textsOf(moved)).toContain("Rows: 10 new, 10 gone");
});

test("a run with no score and the trial of a rewrite are passed over", async () => {
  const task = await createOrderTask(user, [0], 10);
  const first = await runWrongOn(user, task, 0);
  const p_rewrite = { messages: task.variants[0].messages, note: "", cases: 1, simulated: false };
  const ids = { p_run_config: first.configs[0].id, p_run_rows: [first.results[0].row_id] };
  await command({ id: await rowsOf(user.db.rpc("create_improvement", { ...ids, p_rewrite })) }, "start");
  answer({ generate: () => ({ status: 400 }) });
  await runWrongOn(user, task, 1);
  answer({ generate: answerOrder });
  await runWrongOn(user, task, 9);
  expect(await historyOf(task)).toMatchObject([
    { previous: { session_id: first.id, finding: "worse" } },
    {
      best: { mean: null },
      previous: { finding: "not_comparable", sentence: expect.stringContaining("errors") },
    },
    { id: first.id },
  ]);
});

test("a configuration that mostly failed hides no drop, and a run that mostly failed is passed over", async () => {
  const task = await createOrderTask(user, [0, 1], 20);
  const failUnless = (works) =>
    answer({ generate: (body) => (works(lastMessage(body)) ? answerOrder(body) : { status: 400 }) });
  const first = await runTask(user, task);
  failUnless((text) => text.endsWith(" 19?"));
  await runTask(user, task);
  failUnless((text) => text.startsWith("Miss 11") || text.endsWith(" 19?"));
  await runWrongOn(user, task, 11);
  expect(await latestOf(task)).toMatchObject({
    best: { label: "A", mean: 0.45 },
    previous: { session_id: first.id, finding: "worse" },
  });
});

test("a KPI's name and the key that paid make no other judge, to compare or to pay for", async () => {
  answer();
  const member = await stack.signUp();
  const task = await createTask(member, { rows: numberedRows(2) });
  const first = await runTask(member, task);
  await callApi(member, "PUT", "/provider-connections/openai", {
    key: provider.apiKey,
    base_url: provider.url,
  });
  await runTask(member, task, { kpis: [{ name: "Renamed", goal: "Is the answer helpful?" }] });
  expect((await callApi(member, "GET", `/tasks/${task.id}/history`))[0]).toMatchObject({
    previous: { finding: "unclear" },
    changes: [],
  });
  await callApi(member, "POST", `/evaluation-sessions/${first.id}/rescore`);
  await finishedRun(member, first.id);
  expect(judgings()).toHaveLength(4);
});

test("a run that stopped early keeps its rows' numbers, and is compared on the rows that it ran", async () => {
  const task = await createOrderTask(user, [0, 120], 120);
  const stopped = await runTask(user, task, { config: { early_stop: true } });
  const ran = stopped.configs[0].scored;
  expect(ran).toBeLessThan(120);

  const exported = (query) =>
    callApi(user, "GET", `/evaluation-sessions/${stopped.id}/export?format=json${query}`);
  const lines = await exported("");
  const numbers = lines.map(({ sample }) => sample);
  expect(numbers).toEqual(lines.map(({ order }) => Number(order) + 1));
  expect((await exported("&sort=number")).map(({ sample }) => sample)).toEqual(
    numbers.toSorted((a, b) => a - b),
  );
  const changed = await exported(`&baseline=${stopped.configs[0].id}&config_id=${stopped.configs[1].id}`);
  const samples = await callApi(user, "GET", `/evaluation-samples/by-session/${stopped.id}`);
  const cell = { p_config: stopped.configs[0].id, p_evaluator: stopped.configs[0].evaluators[0].id };
  const confused = await rowsOf(
    user.db.rpc("confusion_rows", { ...cell, p_expected: "shipped", p_given: "shipped" }),
  );
  for (const shifts of [
    changed.map(({ sample, order }) => sample - order),
    samples.map(({ number, variable_values }) => number - variable_values.order),
    confused.map(({ number, values }) => number - Object.fromEntries(values).order),
  ])
    expect(new Set(shifts)).toEqual(new Set([1]));

  await runTask(user, { ...task, variants: task.variants.slice(1) });
  expect((await latestOf(task)).previous).toMatchObject({
    config_id: stopped.configs[0].id,
    rows: ran,
    finding: "worse",
    sentence: expect.stringContaining("about 100.0 points"),
  });
});

test.each(["paused", "cancelled"])(
  "a %s run retries its failures, and goes on under a higher cap",
  async (status) => {
    const task = await createOrderTask(user, [0], 12);
    const usage = { prompt: 10, completion: 500 };
    answer({ generate: (_, { index }) => (index === 0 ? { status: 400 } : { content: "shipped", usage }) });
    const { id } = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task));
    const { cost_max } = await post({ id }, "estimate");
    const run = await command({ id }, "start", { max_cost: cost_max / 3 });
    expect(run).toMatchObject({ status: "paused", pause_code: "run_cap", errors: 1 });
    if (status === "cancelled") await post(run, "cancel");

    for (const name of ["resume", "retry-failed"]) {
      const refused = await user.api("POST", `/evaluation-sessions/${id}/${name}`);
      expect(refused.body.detail.error).toBe("run_cap_reached");
    }
    expect(await finishedRun(user, id)).toMatchObject({ status, errors: 1 });
    const done = await command(run, "retry-failed", { max_cost: 1 });
    expect(done).toMatchObject({
      status: "completed",
      errors: 0,
      finished_calls: 12,
      configs: [{ scored: 12 }],
    });
    expect(generations()).toHaveLength(13);
  },
);

test("a re-score is priced by the judgings that it will really make", async () => {
  answer();
  const quality = { name: "Quality", goal: "Is it helpful?" };
  const task = await createTask(user, {
    prompts: ["A {question}", "B {question}"],
    rows: numberedRows(3),
    evaluators: [quality],
  });
  const run = await runTask(user, task);
  const strict = { name: "Quality", goal: "Is it exact?" };
  for (const [kpis, calls] of [
    [undefined, 0],
    [
      [
        { ...quality, name: "Renamed", weight: 2 },
        { name: "JSON", type: "json" },
      ],
      0,
    ],
    [[strict], 6],
    [[quality], 0],
  ]) {
    provider.requests.length = 0;
    const before = await finishedRun(user, run.id);
    const estimate = await post(run, "rescore/estimate", { kpis });
    const after = await command(run, "rescore", { kpis });
    expect([estimate.calls, judgings().length]).toEqual([calls, calls]);
    expect(estimate.cost_expected > 0).toBe(calls > 0);
    expect(after.spent - before.spent).toBeLessThanOrEqual(estimate.cost_max);
  }
});
