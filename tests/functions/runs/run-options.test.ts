import { expect, test } from "vitest";
import { judgedSection, verdict } from "../../support/model-calls.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, finishedRun, numberedRows, runTask, sessionRequest } from "../../support/runs.ts";
import { until } from "../../support/until.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider, answer, generations, judgings } = await useProduct();
const user = await stack.signUp();
const command = async (id, action, body?) => {
  await callApi(user, "POST", `/evaluation-sessions/${id}/${action}`, body);
  return finishedRun(user, id);
};

test("a sweep says beforehand that a model takes no temperature, and runs that model once", async () => {
  const task = await createTask(user);
  const config = { models: ["gpt-6-luna", "gpt-6.1-sol"], temperatures: [0.2, 0.7] };
  const before = await callApi(
    user,
    "POST",
    "/evaluation-sessions/estimate",
    sessionRequest(task, { config }),
  );
  expect(before.calls).toBe(6);
  expect(before.warnings).toEqual([
    "gpt-6.1-sol does not take these as they are set: temperature.",
    "gpt-6.1-sol would get the same request at different temperatures, so it is run once.",
  ]);
  expect(provider.requests).toEqual([]);

  const run = await runTask(user, task, { config });
  expect(run.configs.map(({ label, temperature }) => [label, temperature])).toEqual([
    ["A · gpt-6-luna · t=0.2", 0.2],
    ["A · gpt-6-luna · t=0.7", 0.7],
    ["A · gpt-6.1-sol", null],
  ]);
  expect(
    generations()
      .map(({ temperature }) => temperature ?? 0)
      .sort(),
  ).toEqual([0, 0.2, 0.7]);
});

test("a grid is answered as it was asked for, and adds no version to the variant's history", async () => {
  const task = await createTask(user);
  const create = (config) => callApi(user, "POST", "/evaluation-sessions", sessionRequest(task, { config }));
  const own = { model: task.variants[0].model, version: 1 };
  expect(await create({})).toMatchObject({ config: { models: [], temperatures: [] }, prompts: [own] });

  const grid = { models: ["gpt-6.1-sol", { provider: "openai", model: "gpt-5.4-mini" }], temperatures: [0] };
  expect(await create(grid)).toMatchObject({ config: grid, prompts: [own] });
});

test("a provider that is named without a model is never replaced by another", async () => {
  const prompts = [{ provider: "anthropic", messages: [{ role: "user", content: "{question}" }] }];
  const task_id = (await createTask(user)).id;
  expect(await user.api("POST", "/evaluation-sessions", { task_id, prompts })).toMatchObject({
    status: 400,
    body: { detail: 'No model of "anthropic" is reachable. Add a provider key first.' },
  });
});

test("a session with no samples cannot be started, nor resumed", async () => {
  const request = sessionRequest(await createTask(user, { rows: [] }));
  const { id } = await callApi(user, "POST", "/evaluation-sessions", request);
  const refusal = { status: 400, body: { detail: expect.stringContaining("No samples") } };
  expect(await user.api("POST", `/evaluation-sessions/${id}/start`)).toMatchObject(refusal);
  await command(id, "cancel");
  expect(await user.api("POST", `/evaluation-sessions/${id}/resume`)).toMatchObject(refusal);
});

test("a grid past the limit is refused by name", async () => {
  const config = {
    models: ["gpt-6-luna", "gpt-4.1"],
    temperatures: Array.from({ length: 17 }, (_, step) => step / 10),
  };
  const { body } = await user.api(
    "POST",
    "/evaluation-sessions",
    sessionRequest(await createTask(user), { config }),
  );
  expect(body.detail).toBe("This run has 34 configurations; the limit is 32.");
});

test("repeats are distinct calls, a rerun can reuse them for nothing, and a changed rubric is judged afresh", async () => {
  answer({ generate: (_body, { index }) => ({ content: `take ${index}`, delayMs: 20 }) });
  const task = await createTask(user, { prompts: ["Reuse: {question}"] });
  const first = await runTask(user, task, { config: { repeats: 3, reuse: true } });
  expect(new Set(first.results.map(({ output }) => output)).size).toBe(3);

  provider.reset();
  const again = await runTask(user, task, { config: { repeats: 3, reuse: true } });
  expect(provider.requests).toEqual([]);
  expect(again).toMatchObject({ status: "completed", spent: 0, finished_calls: 6 });
  expect(again.results).toMatchObject(
    first.results.map(({ output, latency_ms }) => ({ output, latency_ms, reused: true, cost: 0, score: 1 })),
  );
  expect(again.configs[0]).toMatchObject({ reused: 3, total_cost: 0, avg_cost: first.configs[0].avg_cost });

  answer({ judge: () => verdict(0.25) });
  const kpis = [{ name: "Quality", goal: "Is the answer short?" }];
  const changed = await runTask(user, task, { kpis, config: { repeats: 3, reuse: true } });
  expect([generations().length, judgings().length, changed.configs[0].mean]).toEqual([0, 3, 0.25]);

  const stranger = await stack.signUp();
  await runTask(stranger, await createTask(stranger, { prompts: ["Reuse: {question}"] }), {
    config: { reuse: true },
  });
  await runTask(user, task);
  expect(generations()).toHaveLength(2);
});

test("re-scoring judges only with the evaluators that changed, and generates nothing", async () => {
  const [kept, old] = [
    { name: "Kept", goal: "Same" },
    { name: "Tone", goal: "Old" },
  ];
  const judge = (body) => verdict({ Same: 1, Old: 0.5, New: 0 }[judgedSection(body, "rubric goal")]);
  answer({ judge });
  const run = await runTask(user, await createTask(user, { rows: numberedRows(3), evaluators: [kept, old] }));
  provider.reset();
  answer({ judge });

  const check = { name: "Short", type: "json", weight: 2 };
  const rescored = await command(run.id, "rescore", { kpis: [kept, { ...old, goal: "New" }, check] });
  expect(provider.requests.map(({ body }) => judgedSection(body, "rubric goal"))).toEqual([
    "New",
    "New",
    "New",
  ]);
  expect(rescored).toMatchObject({
    status: "completed",
    total_calls: 9,
    finished_calls: 9,
    configs: [{ mean: 0.25, scored: 3 }],
  });

  // With no body it takes the task's evaluators, whose scores are all still there.
  expect((await command(run.id, "rescore")).configs[0].mean).toBe(0.75);
  expect(provider.requests).toHaveLength(3);
});

const sessionOf = (id) => callApi(user, "GET", `/evaluation-sessions/${id}`);
const summaryOf = (id) => callApi(user, "GET", `/evaluation-sessions/${id}/summary`);
const STRICT = [{ name: "Quality", goal: "Be strict." }];

test.each([
  ["fails", "completed", () => ({ status: 400 })],
  [
    "fails on one row",
    "completed",
    (body) => (judgedSection(body, "output").endsWith("q1") ? { status: 400 } : verdict(0)),
  ],
  ["pauses", "paused", () => ({ status: 401 })],
  ["is cancelled", "cancelled", () => ({ status: 429, headers: { "retry-after": "30" } })],
])("a re-score that %s mixes no scores, and can be undone for nothing", async (_what, status, judge) => {
  const rows = numberedRows(3);
  const evaluators = [
    { name: "Quality", goal: "Is it kind?" },
    { name: "Has it", type: "contains", options: { text: "Answer" } },
  ];
  const run = await runTask(
    user,
    await createTask(user, { prompts: ["Answer {question}", "{question}"], rows, evaluators }),
  );
  const before = await summaryOf(run.id);
  answer({ judge });
  await callApi(user, "POST", `/evaluation-sessions/${run.id}/rescore`, { kpis: STRICT });
  if (status === "cancelled") await command(run.id, "cancel");
  const broken = await finishedRun(user, run.id);
  expect(broken.status).toBe(status);
  expect(broken.results.filter(({ score }) => score > 0)).toEqual([]);
  expect((await sessionOf(run.id)).rescore.changes).toEqual([
    '"Quality" has a different rubric or judge.',
    '"Has it" was removed.',
  ]);
  // A second attempt must not make the first one the way back.
  if (status === "completed")
    await command(run.id, "rescore", { kpis: [{ name: "Other", goal: "Be harsh." }] });

  await until(
    async () => (await stack.sql("select 1 from leases where run_id = $1", [run.id])).length === 0,
    "the calls to end",
  );
  provider.reset();
  for (let time = 0; time < 2; time++)
    expect(await command(run.id, "undo-rescore")).toMatchObject({ status: "completed", errors: 0 });
  const after = await summaryOf(run.id);
  expect(after).toEqual({
    ...before,
    configs: before.configs.map((config) => ({ ...config, judge_cost: expect.any(Number) })),
  });
  expect(provider.requests).toEqual([]);

  answer();
  expect(await command(run.id, "rescore", { kpis: STRICT })).toMatchObject({
    errors: 0,
    configs: [{ scored: 3 }, { scored: 3 }],
  });
});

test("undoing a re-score does not pay to judge the outputs that came after it", async () => {
  const run = await runTask(user, await createTask(user));
  await command(run.id, "rescore", { kpis: STRICT });
  await callApi(user, "POST", `/evaluation-sessions/${run.id}/add-sample-and-evaluate`, {
    variable_values: { question: "later" },
  });
  await finishedRun(user, run.id);
  provider.reset();
  answer();
  expect(await command(run.id, "undo-rescore")).toMatchObject({
    status: "pending",
    configs: [{ scored: 1 }],
  });
  expect(provider.requests).toEqual([]);
  expect(await command(run.id, "start")).toMatchObject({ status: "completed", configs: [{ scored: 2 }] });
  expect(provider.requests).toHaveLength(1);
});

test("a new name, threshold or weight takes effect, is reported, and costs nothing", async () => {
  answer({ judge: () => verdict(0.7) });
  const [tone, json] = [
    { name: "Tone", goal: "Is it kind?" },
    { name: "Valid", type: "json" },
  ];
  const run = await runTask(user, await createTask(user, { evaluators: [tone, json] }));
  provider.reset();
  const kpis = [{ ...tone, name: "Manner", pass_threshold: 0.8, weight: 3 }, json];
  const rescored = await command(run.id, "rescore", { kpis });
  expect(rescored.configs[0].mean).toBeCloseTo(0.525);
  const [result] = await callApi(user, "GET", `/evaluation-results/by-session/${run.id}`);
  expect(result.kpi_results.Manner).toMatchObject({ score: 0.7, passed: false });
  expect((await sessionOf(run.id)).rescore.changes).toEqual([
    '"Tone" is now called "Manner".',
    'The pass threshold of "Manner" went from 0.6 to 0.8.',
    'The weight of "Manner" went from 1 to 3.',
  ]);

  await command(run.id, "rescore", { kpis });
  expect((await command(run.id, "undo-rescore")).configs).toEqual(run.configs);
  expect(await sessionOf(run.id)).toMatchObject({
    rescore: null,
    kpis: [{ ...tone, pass_threshold: 0.6 }, json],
  });
  expect(provider.requests).toEqual([]);
});

test("a judge is not paid again because an earlier release sent it other parameters", async () => {
  const run = await runTask(user, await createTask(user));
  await stack.sql(
    `update run_evaluators set call_key = 'earlier', parameters = parameters || '{"maxTokens": 9}' where run_id = $1`,
    [run.id],
  );
  expect((await command(run.id, "rescore")).configs).toEqual(run.configs);
  expect(judgings()).toHaveLength(1);
});

test("a judge that has only its name to go by judges again under a new one", async () => {
  const run = await runTask(user, await createTask(user, { evaluators: [{ name: "Tone" }] }));
  await command(run.id, "rescore", { kpis: [{ name: "Accuracy" }] });
  expect(judgings().map((body) => judgedSection(body, "rubric name"))).toEqual(["Tone", "Accuracy"]);
});

test("a re-score with an edited check voids an early stop, and Restore brings its winner back", async () => {
  const check = { name: "Has it", type: "contains", options: { text: "Answer" } };
  const task = await createTask(user, {
    prompts: ["Answer {question}", "{question}"],
    rows: numberedRows(60),
    evaluators: [check],
  });
  const { id, configs } = await runTask(user, task, { config: { early_stop: true } });
  const before = await summaryOf(id);
  expect(before).toMatchObject({ winner: configs[0].id, early_stop: { rescored: false } });
  await command(id, "rescore");
  expect(await summaryOf(id)).toEqual(before);

  await command(id, "rescore", { kpis: [{ ...check, options: { text: "q1" } }] });
  expect(await summaryOf(id)).toMatchObject({ winner: null, early_stop: { rescored: true } });
  await command(id, "undo-rescore");
  expect(await summaryOf(id)).toEqual(before);
});

test("the configurations' costs add up with the ledger after failures, a retry and a re-score", async () => {
  answer({
    judge: (body) => (judgedSection(body, "output").endsWith("q0") ? { content: "No verdict." } : verdict(1)),
  });
  const run = await runTask(
    user,
    await createTask(user, { prompts: ["A {question}", "B {question}"], rows: numberedRows(2) }),
  );
  expect(run.errors).toBe(2);
  answer();
  await command(run.id, "retry-failed");
  const { configs, spent } = await command(run.id, "rescore", { kpis: STRICT });

  const sum = (items, key) => items.reduce((total, item) => total + item[key], 0);
  const ledger = await rowsOf(
    user.db.from("usage_records").select("cost").match({ run_id: run.id, purpose: "judge" }),
  );
  expect(ledger).toHaveLength(12);
  expect(sum(configs, "judge_cost")).toBeCloseTo(sum(ledger, "cost"), 12);
  expect(sum(configs, "judge_cost") + sum(configs, "total_cost")).toBeCloseTo(spent, 12);
  expect(sum(configs, "current_judge_cost")).toBeLessThan(sum(configs, "judge_cost") / 2);
});

test("the estimate learns from the task's last run, and the worst case holds", async () => {
  answer({ generate: () => ({ content: "word ".repeat(320) }) });
  const task = await createTask(user, { rows: numberedRows(10) });
  await runTask(user, task);
  const { id } = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task));
  const estimate = await callApi(user, "POST", `/evaluation-sessions/${id}/estimate`);
  expect(await callApi(user, "POST", "/evaluation-sessions/estimate", sessionRequest(task))).toEqual({
    ...estimate,
    labels: ["A"],
  });

  const { spent, total_calls } = await command(id, "start");
  expect(estimate.calls).toBe(total_calls);
  expect(Math.abs(estimate.cost_expected / spent - 1)).toBeLessThan(0.25);
  expect(estimate.cost_max).toBeGreaterThan(spent);
});

test("before any run, an answer that must match a column is expected to be as long as that", async () => {
  answer({ generate: () => ({ content: "card_arrival" }) });
  const task = await createTask(user, {
    prompts: [`${"Pick the label. ".repeat(10)}{question}`],
    rows: numberedRows(10).map((row) => ({ ...row, label: "card_arrival" })),
    evaluators: [{ name: "Label", type: "exact", expected_column: "label" }],
  });
  const estimate = await callApi(user, "POST", "/evaluation-sessions/estimate", sessionRequest(task));
  const { spent } = await runTask(user, task);
  expect(Math.abs(estimate.cost_expected / spent - 1)).toBeLessThan(0.25);
});

test("a run that stopped at its cap goes on under a higher one", async () => {
  answer({ generate: () => ({ usage: { prompt: 10, completion: 512 } }) });
  const run = await runTask(user, await createTask(user, { rows: numberedRows(10) }), {
    config: { max_cost: 0.002 },
  });
  expect(run.pause_code).toBe("run_cap");
  expect(await command(run.id, "resume", { max_cost: 1 })).toMatchObject({
    status: "completed",
    configs: [{ scored: 10 }],
  });
});

test("a cap that leaves no room for one call refuses the command by code, and a higher one lets it through", async () => {
  const request = sessionRequest(await createTask(user), { config: { max_cost: 0.00001 } });
  const { id } = await callApi(user, "POST", "/evaluation-sessions", request);
  const overCap = { status: 400, body: { detail: { error: "run_cap_reached" } } };
  expect(await user.api("POST", `/evaluation-sessions/${id}/start`)).toMatchObject(overCap);
  expect(provider.requests).toEqual([]);
  expect(await command(id, "start", { max_cost: 1 })).toMatchObject({ status: "completed", max_cost: 1 });

  const kpis = [{ name: "Tone", goal: "Is it polite?" }];
  const rescore = (max_cost) => user.api("POST", `/evaluation-sessions/${id}/rescore`, { kpis, max_cost });
  expect(await rescore(0.00001)).toMatchObject(overCap);
  expect(await rescore(2)).toMatchObject({ status: 200, body: { config: { max_cost: 2 } } });
  await finishedRun(user, id);
});

test("rows can be added and evaluated one by one, and none is run twice", async () => {
  const task = await createTask(user, { rows: numberedRows(3) });
  const { id } = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task));
  const evaluate = async (question) => {
    const p_row = await rowsOf(user.db.rpc("add_run_row", { p_run: id, p_values: { question } }));
    await rowsOf(user.db.rpc("evaluate_row", { p_row }));
    return finishedRun(user, id);
  };
  expect(await evaluate("q1")).toMatchObject({
    status: "pending",
    row_count: 3,
    results: [{ output: "echo: Answer: q1", score: 1 }],
  });
  expect(await command(id, "start")).toMatchObject({ status: "completed", configs: [{ scored: 3 }] });
  expect(await evaluate("extra")).toMatchObject({
    status: "completed",
    row_count: 4,
    configs: [{ scored: 4 }],
  });
  expect(generations()).toHaveLength(4);
});
