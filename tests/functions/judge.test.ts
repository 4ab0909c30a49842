import { expect, test } from "vitest";
import { judgedSection, verdict } from "../support/model-calls.ts";
import { callApi } from "../support/requests.ts";
import { createTask, finishedRun, numberedRows, runTask } from "../support/runs.ts";
import { useProduct } from "../support/use-product.ts";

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
