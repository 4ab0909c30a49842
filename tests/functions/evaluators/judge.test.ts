import { expect, test } from "vitest";
import { judgedSection, lastMessage, verdict } from "../../support/model-calls.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, finishedRun, numberedRows, runTask, sessionRequest } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider, answer, generations, judgings } = await useProduct();
const user = await stack.signUp();
const rowNumber = (body) => Number(/q(\d+)/.exec(judgedSection(body, "output"))[1]);

async function judgeWith(replies) {
  answer({ judge: (body) => ({ content: replies[rowNumber(body)] }) });
  const run = await runTask(user, await createTask(user, { rows: numberedRows(replies.length) }));
  return { ...run, scores: run.results.map(({ scores }) => scores[0]) };
}

test("a verdict is found inside prose and a code fence", async () => {
  const { scores } = await judgeWith([
    'Let me see.\n```json\n{"score":0.7,"reason":"misses the } in line 2"}\n```',
  ]);
  expect(scores).toMatchObject([{ score: 0.7, reason: "misses the } in line 2" }]);
});

test("a score out of range is asked for again once, and is then an error", async () => {
  const run = await judgeWith(
    ["0.6", "0.8", "7", "-1", "4e30"].map((score) => `{"reason":"r","score":${score}}`),
  );
  expect(run.scores.map(({ score }) => score)).toEqual([0.6, 0.8, null, null, null]);
  expect(run.scores[2].error).toContain("7");
  expect(judgings().map(rowNumber).sort()).toEqual([0, 1, 2, 2, 3, 3, 4, 4]);
  expect(run.configs[0]).toMatchObject({ scored: 2, errors: 3, results: 5 });
  expect(run.configs[0].mean).toBeCloseTo(0.7, 12);
});

test("no score and two scores are errors, and 0 is a score", async () => {
  const { scores } = await judgeWith([
    '{"reason":"cannot tell"}',
    '{"score":0,"reason":"wrong"}',
    '{"score":0.2,"reason":"bad"} or rather {"score":0.9,"reason":"good"}',
  ]);
  expect(scores.map(({ score, error }) => [score, error !== null])).toEqual([
    [null, true],
    [0, false],
    [null, true],
  ]);
});

test("a second reply that is readable counts, and both calls are paid for", async () => {
  const usage = { prompt: 1000, completion: 0 };
  answer({
    judge: (body) => ({
      usage,
      ...(body.messages.length > 2 ? verdict(0.4) : { content: "Eight out of ten." }),
    }),
  });
  const run = await runTask(user, await createTask(user));
  expect(run.results[0].scores).toMatchObject([{ score: 0.4, cost: 0.0002 }]);
});

test("retrying judges the failed rows and generates nothing", async () => {
  const run = await judgeWith([verdict(0.9).content, verdict(0.9).content, "?", "?"]);
  provider.reset();
  answer({ judge: () => verdict(0.3) });
  await callApi(user, "POST", `/evaluation-sessions/${run.id}/retry-failed`);
  const retried = await finishedRun(user, run.id);

  expect(generations()).toEqual([]);
  expect(judgings().map(rowNumber).sort()).toEqual([2, 3]);
  expect(retried).toMatchObject({ status: "completed", errors: 0, finished_calls: 8 });
  expect(retried.results.map(({ score }) => score)).toEqual([0.9, 0.9, 0.3, 0.3]);
});

test("a row that one of its evaluators could not score is left out of the overall mean", async () => {
  const fails = (body) => rowNumber(body) === 1 && judgedSection(body, "rubric name") === "Strict";
  answer({
    judge: (body) =>
      fails(body) ? { refusal: "I cannot grade this." } : verdict(rowNumber(body) === 0 ? 0.5 : 1),
  });
  const evaluators = [
    { name: "Strict", goal: "g" },
    { name: "Kind", goal: "g" },
  ];
  const run = await runTask(user, await createTask(user, { evaluators, rows: numberedRows(2) }));
  expect(run.configs[0]).toMatchObject({
    mean: 0.5,
    scored: 1,
    errors: 1,
    evaluators: [{ scored: 1 }, { mean: 0.75, scored: 2 }],
  });
  expect(run.results[1].scores.map(({ error }) => error)).toContain(
    "The judge refused: I cannot grade this.",
  );
});

test("a score too small to square does not stop the worker", async () => {
  const run = await judgeWith(['{"reason":"next to nothing","score":1e-200}']);
  expect(run).toMatchObject({ status: "completed", configs: [{ mean: 0, scored: 1 }] });
});

const REUSING = { config: { reuse: true } };
const goalsSent = () =>
  judgings()
    .map((body) => judgedSection(body, "rubric goal"))
    .sort();
const createSession = (task, extra) =>
  callApi(user, "POST", "/evaluation-sessions", sessionRequest(task, extra));
const rescore = (run, kpis) => callApi(user, "POST", `/evaluation-sessions/${run.id}/rescore`, { kpis });

async function replaceRows(task, rows) {
  await rowsOf(user.db.from("dataset_rows").delete().eq("dataset_id", task.datasetId));
  const stored = rows.map((variable_values) => ({ dataset_id: task.datasetId, variable_values }));
  await rowsOf(user.db.from("dataset_rows").insert(stored));
  provider.reset();
  answer();
}

test("the model and the judge get a value's own characters, and an output is not a template", async () => {
  const x = `3 < 5 & "it's" <ok>`;
  answer({ generate: () => ({ content: "see {x} and {{x" }) });
  await runTask(user, await createTask(user, { prompts: ["Check {x}"], rows: [{ x }] }));
  expect(generations().map(lastMessage)).toEqual([`Check ${x}`]);
  expect(judgedSection(judgings()[0], "input 1 (user)")).toBe(`Check ${x}`);
  expect(judgedSection(judgings()[0], "output")).toBe("see {x} and {{x");
});

test("paths are filled, a row that lacks one fails by name for nothing, and reuse follows the root column", async () => {
  const turns = '["hi","bye"]';
  const rows = [{ turns, order: '{"total": 2.10}' }, { turns, order: "{}" }, { turns }];
  const task = await createTask(user, { prompts: ["Ask {turns[0]}: {order.total}"], rows });
  const run = await runTask(user, task);
  expect(generations().map(lastMessage)).toEqual(["Ask hi: 2.10"]);
  expect(judgings().map((body) => judgedSection(body, "input 1 (user)"))).toEqual(["Ask hi: 2.10"]);
  const lacking = { error: expect.stringContaining("{order.total}"), cost: null };
  expect(run.results).toMatchObject([{ error: null }, lacking, lacking]);

  await replaceRows(task, [rows[0], { turns, order: '{"total": 9007199254740993}' }]);
  const again = await runTask(user, task, REUSING);
  expect(generations().map(lastMessage)).toEqual(["Ask hi: 9007199254740993"]);
  expect(again.results.map(({ reused }) => reused)).toEqual([true, false]);
});

test("a column with the whole name wins even where a row leaves it out, and no path reads the expected answer", async () => {
  const evaluators = [{ name: "Same", type: "exact", expected_column: "user" }];
  const rows = [{ "user.name": "Ada", user: '{"name": "secret"}' }, { user: '{"name": "secret"}' }];
  await runTask(user, await createTask(user, { prompts: ["Hi {user.name}!"], rows, evaluators }));
  expect(generations().map(lastMessage).sort()).toEqual(["Hi !", "Hi Ada!"]);

  const leaking = await createTask(user, { prompts: ["Hi {user.id}"], rows, evaluators });
  await expect(createSession(leaking)).rejects.toThrow(/would be sent .*user.*the expected answer/);
});

test("a rubric and a contains text are filled from the row, and a score is reused only for equal values", async () => {
  answer({ generate: () => ({ content: "Rome, {city}" }) });
  const evaluators = [
    { name: "Place", goal: "Mentions {city}, not \\{city}" },
    { name: "Has it", type: "contains", options: { text: "{city}" } },
    { name: "Literal", type: "contains", options: { text: "\\{city}" } },
  ];
  const rows = ["Rome", "Oslo", ""].map((city) => ({ question: "Where?", city }));
  const task = await createTask(user, { rows, evaluators });
  const run = await runTask(user, task);
  expect(goalsSent()).toEqual(["", "Oslo", "Rome"].map((city) => `Mentions ${city}, not {city}`));
  expect(run.configs[0].evaluators.slice(1)).toMatchObject([
    { mean: 0.5, scored: 2 },
    { mean: 1, scored: 3 },
  ]);
  const stored = await rowsOf(
    user.db.from("run_evaluators").select("variables").eq("run_id", run.id).order("position"),
  );
  expect(stored.map(({ variables }) => variables)).toEqual([["city"], ["city"], []]);

  await replaceRows(task, [rows[0], { question: "Where?", city: "Lima" }]);
  await runTask(user, task, REUSING);
  expect(generations()).toEqual([]);
  expect(goalsSent()).toEqual(["Mentions Lima, not {city}"]);
});

test.each([
  { name: "Place", goal: "Mentions {town}" },
  { name: "Place", goal: "g", instructions: "Mind {town}" },
  { name: "Place", type: "contains", options: { text: "{town}" } },
])("an unknown name in %j is refused before a run and before a re-score", async (kpi) => {
  const task = await createTask(user);
  const refusal = /no column .*town.*which the evaluator .*Place/;
  await expect(createSession(task, { kpis: [kpi] })).rejects.toThrow(refusal);
  expect(generations()).toEqual([]);
  await expect(rescore(await runTask(user, task), [kpi])).rejects.toThrow(refusal);
});

test("a session whose samples come later takes a path's root or its whole name, and wants the rubric's values", async () => {
  const evaluators = [{ name: "Place", goal: "Mentions {city}" }];
  const { id } = await createSession(
    await createTask(user, { prompts: ["To {order.to}"], rows: [], evaluators }),
  );
  const evaluate = (variable_values) =>
    callApi(user, "POST", `/evaluation-sessions/${id}/add-sample-and-evaluate`, { variable_values });
  await expect(evaluate({ order: { to: "Ada" } })).rejects.toThrow("variable: city");
  await evaluate({ order: { to: "Ada" }, city: "Rome" });
  await evaluate({ "order.to": "Bo", city: "Oslo" });
  expect(generations().map(lastMessage)).toEqual(["To Ada", "To Bo"]);
  expect(goalsSent()).toEqual(["Mentions Oslo", "Mentions Rome"]);
});

test("the judge is sent the prompt's tools, with their properties in order", async () => {
  const properties = { zone: { type: "string" }, at: { type: "string" } };
  const functions = [
    { name: "ring", description: "Rings a bell", parameters: { type: "object", properties } },
  ];
  const task = await createTask(user);
  await runTask(user, task, { prompts: [{ ...sessionRequest(task).prompts[0], functions }] });
  expect(judgedSection(judgings()[0], "tool definitions")).toBe(JSON.stringify(functions));
});

test("a stored output's thinking never reaches the judge, and one that is all thinking is not judged", async () => {
  const run = await runTask(user, await createTask(user, { rows: numberedRows(2) }));
  for (const [index, output] of ["<think>Maybe 12? No.</think>\n14", "<think>Maybe 12"].entries())
    await stack.sql("update public.results set output = $1 where id = $2", [output, run.results[index].id]);
  provider.reset();
  answer();
  await rescore(run, [{ name: "Right", goal: "Is it 14?" }]);
  const { results } = await finishedRun(user, run.id);
  expect(judgings().map((body) => judgedSection(body, "output"))).toEqual(["14"]);
  expect(results[1].scores.map(({ error }) => error)).toContainEqual(expect.stringContaining("cut off"));
});

test("an estimate counts the part of a value that a path takes, and a rubric's variables", async () => {
  const rows = [{ order: JSON.stringify({ city: "Rome", notes: "n".repeat(40_000) }) }];
  async function expectedCost(prompt, goal) {
    const task = await createTask(user, { prompts: [prompt], rows, evaluators: [{ name: "Fit", goal }] });
    return (await callApi(user, "POST", "/evaluation-sessions/estimate", sessionRequest(task))).cost_expected;
  }
  const short = await expectedCost("{order.city}", "Fits");
  // 10,000 tokens at $0.10 a million.
  expect((await expectedCost("{order.city}", "Fits{order.notes}")) - short).toBeCloseTo(0.001, 6);
  expect((await expectedCost("{order.city}{order.notes}", "Fits")) - short).toBeCloseTo(0.002, 6);
});

test("a session that was stored before rubrics took variables goes on with its braces as typed", async () => {
  const { id } = await createSession(await createTask(user));
  await stack.sql("update public.run_evaluators set goal = 'Mentions {city}' where run_id = $1", [id]);
  await callApi(user, "POST", `/evaluation-sessions/${id}/start`);
  expect(await finishedRun(user, id)).toMatchObject({ errors: 0 });
  expect(goalsSent()).toEqual(["Mentions {city}"]);
});
