import { randomUUID } from "node:crypto";
import { look } from "@domain/stats/stopping/stopping-rule.ts";
import { expect, test } from "vitest";
import { createGate } from "../../support/gate.ts";
import { judgedSection, lastMessage, verdict } from "../../support/model-calls.ts";
import { hasOutsideData, outsideCsv } from "../../support/outside-data.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import {
  createTask,
  finishedRun,
  numberedRows,
  runTask,
  sessionRequest,
  startTask,
} from "../../support/runs.ts";
import { report } from "../../support/simulation.ts";
import { until } from "../../support/until.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider, answer, generations } = await useProduct({ ASSAY_LEASE_SECONDS: "2" });
const user = await stack.signUp();
const config = { early_stop: true };
const ROWS = 200;

const post = (id, command, body?) => callApi(user, "POST", `/evaluation-sessions/${id}/${command}`, body);
const summaryOf = (id) => callApi(user, "GET", `/evaluation-sessions/${id}/summary`);
const generationsOf = (word) => generations().filter((body) => lastMessage(body).startsWith(word));

/** The judge passes the outputs of the prompts that begin with "good". */
const judge = (body) => verdict(Number(judgedSection(body, "output").includes("good")));
const taskOf = (words, rows = ROWS) =>
  createTask(user, { prompts: words.map((word) => `${word} {question}`), rows: numberedRows(rows) });

async function questionsOf(id) {
  const rows = await rowsOf(
    user.db.from("run_rows").select("variable_values").eq("run_id", id).order("position"),
  );
  return rows.map(({ variable_values }) => variable_values.question);
}

async function create(task, extra = {}) {
  return (await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task, { config, ...extra }))).id;
}

test("the rows are shuffled by the session's id, and stay that way", async () => {
  const task = await taskOf(["good", "bad"]);
  const id = randomUUID();
  const order = await questionsOf(await create(task, { id }));
  const inOrder = numberedRows(ROWS).map(({ question }) => question);
  expect(order.toSorted()).toEqual(inOrder.toSorted());
  expect(await questionsOf(await create(task))).not.toEqual(order);
  expect(await questionsOf(await create(task, { config: {} }))).toEqual(inOrder);

  const [row] = await rowsOf(user.db.from("run_rows").select("id").eq("run_id", id).limit(1));
  for (const call of [
    user.db.rpc("add_run_row", { p_run: id, p_values: { question: "new" } }),
    user.db.rpc("evaluate_row", { p_row: row.id }),
    user.db.rpc("delete_run_row", { p_row: row.id }),
  ]) {
    expect((await call).error).toMatchObject({
      code: "PT409",
      message: expect.stringContaining("stops early"),
    });
  }
  await rowsOf(user.db.from("runs").delete().eq("id", id));
  expect(await questionsOf(await create(task, { id }))).toEqual(order);
});

test("the run ends when one is left, and neither a retry nor a re-score goes past where each stopped", async () => {
  const id = await create(await taskOf(["bad", "good"]), { config: { ...config, repeats: 2 } });
  const [first] = await questionsOf(id);
  answer({ judge, generate: (body) => (lastMessage(body) === `bad ${first}` ? { status: 400 } : undefined) });
  await post(id, "start");
  const run = await finishedRun(user, id);
  const [bad, good] = run.configs;
  const { early_stop, ...summary } = await summaryOf(id);
  // Nine clear rows decide; the row with the failure is not one.
  expect(early_stop.stopped).toMatchObject([
    { id: bad.id, dropped_at_row: 10, beaten_by: good.id, rows_run: bad.results / 2 },
    { id: good.id, dropped_at_row: null, rows_run: good.results / 2 },
  ]);
  expect(summary).toMatchObject({ winner: good.id, alpha: 0.03, comparisons: [{ method: "early_stop" }] });
  const outputs = bad.results + good.results;
  expect(generations()).toHaveLength(outputs);
  expect(outputs).toBeLessThanOrEqual(4 * 25);
  expect(run).toMatchObject({
    status: "completed",
    total_calls: 2 * outputs,
    finished_calls: 2 * outputs,
    errors: 2,
  });
  expect(early_stop.calls_saved).toBe(8 * ROWS - 2 * outputs);
  expect(early_stop.money_saved / run.spent / (early_stop.calls_saved / run.total_calls)).toBeCloseTo(1, 0);

  provider.reset();
  answer({ judge });
  await post(id, "retry-failed");
  expect(await finishedRun(user, id)).toMatchObject({ finished_calls: 2 * outputs, errors: 0 });
  expect(provider.requests).toHaveLength(4);
  expect((await summaryOf(id)).winner).toBe(good.id);

  provider.reset();
  answer();
  await post(id, "rescore", { kpis: [{ name: "Quality", goal: "Is it polite?" }] });
  expect(await finishedRun(user, id)).toMatchObject({
    total_calls: 2 * outputs,
    finished_calls: 2 * outputs,
  });
  expect([generations().length, provider.requests.length]).toEqual([0, outputs]);
  expect(await summaryOf(id)).toMatchObject({ winner: null, early_stop: { rescored: true } });
});

test("a slow row holds the rule back, and a drop outlasts a crash and a resume while the equals run on", async () => {
  const id = await create(await taskOf(["good", "bad", "good too"], 60));
  const questions = await questionsOf(id);
  const state = async () => (await rowsOf(user.db.from("runs").select().eq("id", id)))[0];
  const holding = (row, reply) => ({
    judge,
    generate: (body) => (lastMessage(body) === `good ${questions[row]}` ? reply : undefined),
  });

  answer(holding(3, { hang: true }));
  await post(id, "start");
  const stalled = await until(async () => {
    const run = await state();
    return run.finished_calls === 6 * run.open_rows - 2 && run.looked_rows === 3 && run;
  });
  expect(stalled.open_rows).toBe(25);
  expect((await summaryOf(id)).early_stop.stopped).toEqual([]);

  // What a second worker would report, had it been shown rows that are already recorded.
  const stale = {
    p_run: id,
    p_from: 0,
    p_until: 3,
    p_evidence: [],
    p_drops: [{ config: 0, beaten_by: 1, at_row: 1 }],
  };
  await rowsOf(stack.service().rpc("record_look", stale));

  const { opened, open: release } = createGate();
  answer(holding(59, opened));
  await stack.restart({ signal: "SIGKILL" });
  await until(async () => (await state()).looked_rows === 59);
  await post(id, "cancel");
  release();
  await post(id, "resume");

  const run = await finishedRun(user, id);
  const { early_stop, winner, sentence } = await summaryOf(id);
  const rows = questions.map(() => [
    [1, 1],
    [0, 0],
    [1, 1],
  ]);
  const [{ at_row }] = look({ from: 0, evidence: null, running: [true, true, true], rows }).drops;
  expect(early_stop.stopped).toMatchObject([{ id: run.configs[1].id, dropped_at_row: at_row, rows_run: 25 }]);
  expect(generationsOf("bad")).toHaveLength(25);
  expect(run.configs.map(({ scored }) => scored)).toEqual([60, 25, 60]);
  expect(run).toMatchObject({ status: "completed", total_calls: 290, finished_calls: 290 });
  expect([winner, sentence]).toEqual([null, expect.stringMatching(/^Too close.* B fell clearly behind/)]);
  expect(await stack.sql("select 1 from jobs where run_id = $1", [id])).toEqual([]);
});

test("with a baseline, only what falls outside the margin is dropped, and the cheapest of the rest is named", async () => {
  const isRight = {
    "gpt-4.1": (row) => row % 5 > 0,
    "gpt-6-luna": (row) => row % 5 > 0,
    "gpt-4o-mini": (row) => row % 10 > 5,
    "gpt-4o": () => true,
  };
  answer({
    generate: (body) => ({
      content: isRight[body.model](Number(lastMessage(body).slice(1))) ? "yes" : "nay",
    }),
  });
  const task = await createTask(user, {
    prompts: ["{question}"],
    rows: numberedRows(ROWS).map((row) => ({ ...row, label: "yes" })),
    evaluators: [{ name: "Right", type: "exact", expected_column: "label" }],
  });
  const asked = { ...config, models: Object.keys(isRight), baseline: "gpt-4.1" };
  const session = await startTask(user, task, { id: "00000000-0000-4000-8000-000000000002", config: asked });
  expect(session.config).toMatchObject({ baseline: "A · gpt-4.1", margin: 0.05 });
  const [base, cheap, poor, best] = (await finishedRun(user, session.id)).configs;
  expect([base, cheap, best].map(({ scored }) => scored)).toEqual([ROWS, ROWS, ROWS]);
  expect(poor.scored).toBeLessThan(ROWS / 2);
  expect(await summaryOf(session.id)).toMatchObject({
    winner: best.id,
    early_stop: { margin: 0.05, stopped: [{ id: poor.id, beaten_by: base.id }] },
    baseline: {
      id: base.id,
      cheapest: cheap.id,
      sentence: expect.stringMatching(/^A · gpt-6-luna is the cheapest/),
    },
  });

  // The rows that a stopped configuration was spared are not missing, on either side.
  const whole = await runTask(user, task);
  for (const [id, baseline] of [
    [whole.id, poor.id],
    [session.id, whole.configs[0].id],
  ]) {
    const { comparisons } = (
      await callApi(user, "GET", `/evaluation-sessions/${id}/summary?baseline=${baseline}`)
    ).baseline;
    expect(comparisons).toContainEqual(
      expect.objectContaining({ rows: poor.scored, rows_possible: poor.scored, low_coverage: false }),
    );
  }

  for (const [wrong, cause] of [
    [{ baseline: "gpt-7" }, 'No configuration is labelled "gpt-7". There are: "A · gpt-4.1"'],
    [{ temperatures: [0, 1] }, "fits more than one configuration"],
    [{ baseline: null, margin: 0.1 }, "A margin needs a baseline"],
  ]) {
    const request = sessionRequest(task, { config: { ...asked, ...wrong } });
    expect(await user.api("POST", "/evaluation-sessions", request)).toMatchObject({
      status: 400,
      body: { detail: expect.stringContaining(cause) },
    });
  }
});

test("one configuration runs every row", async () => {
  expect((await runTask(user, await taskOf(["good"], 70), { config })).configs).toMatchObject([
    { scored: 70 },
  ]);
});

test.runIf(hasOutsideData)(
  "replaying GSM8K finds the best model with under a quarter of the calls",
  async () => {
    const items = outsideCsv("gsm8k-model-scores/final_answers.csv");
    const models = ["6b_finetuning", "6b_verification", "175b_finetuning", "175b_verification"];
    answer({
      generate(body) {
        const [model, item] = lastMessage(body).split(" ");
        return { content: items[item][model] || "none" };
      },
    });
    const task = await createTask(user, {
      prompts: models.map((model) => `${model} {item}`),
      rows: items.map(({ gold }, item) => ({ item: String(item), gold })),
      evaluators: [{ name: "Correct", type: "exact", expected_column: "gold" }],
    });
    const { id } = await startTask(user, task, { id: "00000000-0000-4000-8000-000000000001", config });
    const run = await finishedRun(user, id);
    expect((await summaryOf(id)).winner).toBe(run.configs[3].id);
    const calls = provider.requests.length / (models.length * items.length);
    report("GSM8K through the product", { calls });
    expect(calls).toBeLessThanOrEqual(0.25);
    expect(run.finished_calls).toBe(provider.requests.length);
  },
);
