import { expect, test } from "vitest";
import { useEvaluationFiles } from "../../support/evaluation-files.ts";
import { isPairwiseCall, judgedSection, preference, preferring } from "../../support/model-calls.ts";
import { hasOutsideData, outsideCsv } from "../../support/outside-data.ts";
import { callApi } from "../../support/requests.ts";
import { createTask, finishedRun, numberedRows, runTask, sessionRequest } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider, answer } = await useProduct();
const { user, folderOf, evaluate } = await useEvaluationFiles(stack);

const BETTER = { name: "Better", type: "pairwise", goal: "Which is kinder?" };
const PROMPTS = ["Answer {question}", "Answer kindly {question}"];
const compared = () => provider.requests.map(({ body }) => body).filter(isPairwiseCall);
const summaryOf = ({ id }) => callApi(user, "GET", `/evaluation-sessions/${id}/summary`);
const command = async ({ id }, name, body?) => {
  await callApi(user, "POST", `/evaluation-sessions/${id}/${name}`, body);
  return finishedRun(user, id);
};
const newTask = (rows, fields = {}) =>
  createTask(user, { prompts: PROMPTS, rows: numberedRows(rows), evaluators: [BETTER], ...fields });

function judgeBy(decide = (body) => preferring("kindly", body), generate?) {
  answer({ generate: (body) => (isPairwiseCall(body) ? decide(body) : generate?.(body)) });
}

test("alone, it decides the verdict, from both orders, blind, within the estimate", async () => {
  judgeBy();
  const task = await newTask(8);
  const estimate = await callApi(user, "POST", "/evaluation-sessions/estimate", sessionRequest(task));
  const run = await runTask(user, task, { config: { reuse: true } });
  const [a, b] = run.configs.map(({ id }) => id);

  expect(await summaryOf(run)).toMatchObject({
    winner: b,
    sentence: expect.stringMatching(/^B beats A head to head: it won 8 and lost 0/),
    head_to_head: [
      {
        evaluator: "Better",
        a,
        b,
        a_wins: 0,
        b_wins: 8,
        win_rate: 1,
        p: expect.closeTo(2 / 2 ** 8, 12),
        picks: 16,
        first_picks: 8,
        longer_picks: 16,
      },
    ],
  });
  expect([estimate.calls, provider.requests.length, run.total_calls, run.finished_calls]).toEqual([
    32, 32, 32, 32,
  ]);
  expect(run.spent).toBeLessThan(estimate.cost_max);
  expect(compared().map((body) => judgedSection(body, "input 1 (user)"))).toEqual(
    Array(16).fill(expect.stringMatching(/^question:\nq\d$/)),
  );
  const exported = await callApi(user, "GET", `/evaluation-sessions/${run.id}/export?format=json`);
  expect(JSON.parse(exported[0].shown_first)).toMatchObject([
    { winner: "second", second_id: exported[1].result_id },
  ]);

  const again = await runTask(user, task, { config: { reuse: true } });
  expect([again.spent, again.finished_calls, (await summaryOf(again)).head_to_head[0].b_wins]).toEqual([
    0, 32, 8,
  ]);
});

test("a judge that always picks the first wins nothing", async () => {
  judgeBy(() => preference("first"));
  expect(await summaryOf(await runTask(user, await newTask(7)))).toMatchObject({
    winner: null,
    head_to_head: [{ a_wins: 0, b_wins: 0, ties: 0, inconsistent: 7, first_picks: 14 }],
  });
});

test("failed calls are errors and not ties, and a retry makes only those", async () => {
  judgeBy(
    () => ({ status: 400 }),
    (body) => (body.messages[0].content === "Answer q0" ? { status: 400 } : undefined),
  );
  const run = await runTask(user, await newTask(3));
  expect(run).toMatchObject({ status: "completed", errors: 5, finished_calls: 12, total_calls: 12 });
  expect((await summaryOf(run)).head_to_head).toMatchObject([{ errors: 3, ties: 0, win_rate: null }]);

  provider.reset();
  judgeBy();
  expect(await command(run, "retry-failed")).toMatchObject({ errors: 0, finished_calls: 12 });
  expect([provider.requests.length, (await summaryOf(run)).head_to_head[0].b_wins]).toEqual([7, 3]);

  await callApi(user, "DELETE", `/evaluation-results/${run.results[1].id}`);
  expect(await command(run, "start")).toMatchObject({ status: "completed", finished_calls: 12 });
  expect(provider.requests).toHaveLength(10);
});

test("a row is an error when most of its repeats could not be judged", async () => {
  judgeBy();
  const run = await runTask(user, await newTask(8), { config: { repeats: 3 } });
  await stack.sql(
    `update pair_verdicts set winner = null, error = 'Failed.' where first_id in (select id from results where run_id = $1 and repeat > 0)`,
    [run.id],
  );
  await stack.sql("update runs set summary = null where id = $1", [run.id]);
  expect(await summaryOf(run)).toMatchObject({ head_to_head: [{ errors: 8, significant: false }] });
});

test("each meets the baseline, a row counts once whatever its repeats, and a re-score can rank all pairs", async () => {
  judgeBy();
  const check = { name: "JSON", type: "json" };
  const task = await newTask(3, { prompts: [...PROMPTS, "Say {question}"], evaluators: [BETTER, check] });
  const run = await runTask(user, task, { config: { baseline: "B", repeats: 2 } });
  const [a, b, c] = run.configs.map(({ id }) => id);
  expect(await summaryOf(run)).toMatchObject({
    configs: Array(3).fill({ mean: 0, evaluators: [check] }),
    head_to_head: [
      { a: b, b: a, a_wins: 3 },
      { a: b, b: c, a_wins: 3 },
    ],
    rankings: [],
  });
  expect(compared()).toHaveLength(24);

  const kpis = [{ ...BETTER, options: { pairs: "all" } }];
  expect(
    await callApi(user, "POST", `/evaluation-sessions/${run.id}/rescore/estimate`, { kpis }),
  ).toMatchObject({ calls: 36 });
  await command(run, "rescore", { kpis });
  const { rankings, head_to_head } = await summaryOf(run);
  expect([compared().length, head_to_head.length, rankings[0].configs[0].id]).toEqual([60, 3, b]);
  await command(run, "undo-rescore");
  expect((await summaryOf(run)).head_to_head).toHaveLength(2);
});

test("a cap holds over both orders, and the run resumes", async () => {
  judgeBy();
  const task = await newTask(10);
  const whole = await runTask(user, task);
  const max_cost = 0.0009 + whole.spent / 3;
  const run = await runTask(user, task, { config: { max_cost } });
  expect(run.status).toBe("paused");
  expect(run.spent).toBeLessThanOrEqual(max_cost);
  expect(await command(run, "resume", { max_cost: 1 })).toMatchObject({
    status: "completed",
    spent: whole.spent,
  });
});

test.each([
  [{ prompts: PROMPTS.slice(1) }, {}, /one configuration/],
  [{}, { config: { early_stop: true } }, /without early stopping/],
  [{ evaluators: [{ ...BETTER, options: { pair: "all" } }] }, {}, /one option, "pairs"/],
])("what cannot work is refused beforehand: %j %j", async (fields, extra, detail) => {
  expect(
    await user.api("POST", "/evaluation-sessions", sessionRequest(await newTask(2, fields), extra)),
  ).toMatchObject({
    status: 400,
    body: { detail: expect.stringMatching(detail) },
  });
});

test("people grade pairs, and a share link keeps their grades back", async () => {
  judgeBy();
  const run = await runTask(user, await newTask(4));
  const queue = () => callApi(user, "GET", `/evaluation-sessions/${run.id}/grading-queue`);
  for (const [index, { result_id, second_id, output }] of (await queue()).slice(0, 3).entries()) {
    const winner = index === 0 ? "tie" : output.includes("kindly") ? "first" : "second";
    await callApi(user, "POST", `/evaluation-sessions/${run.id}/grades`, {
      evaluator: "Better",
      result_id,
      second_id,
      winner,
    });
  }
  expect(await queue()).toHaveLength(1);
  expect((await summaryOf(run)).head_to_head[0].people).toEqual({ a_wins: 0, b_wins: 2, ties: 1, agreed: 2 });
  const { token } = await callApi(user, "POST", `/evaluation-sessions/${run.id}/share`);
  expect((await callApi(user, "GET", `/shared/${token}`)).summary.head_to_head).toMatchObject([
    { b_wins: 4, people: null },
  ]);
});

test("it decides a file's gate", async () => {
  judgeBy();
  const prompts = PROMPTS.map((text, index) => ({ text, label: ["Plain", "Kind"][index] }));
  const folder = folderOf({ "assay.yaml": { dataset: numberedRows(8), prompts, evaluators: [BETTER] } });
  expect(await evaluate(folder, ["--baseline", "Plain"])).toMatchObject({ code: 0 });
  expect(await evaluate(folder, ["--baseline", "Kind"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("Failed: Plain. Better: Kind beats Plain"),
  });
  expect(await evaluate(folder, ["--min-score", "0.5"])).toMatchObject({ code: 2 });
});

test.runIf(hasOutsideData).each([
  ["GPT-4/Vanilla", 196, 193],
  ["ChatGPT/Vanilla", 128, 148],
])(
  "LLMBar's verdicts of %s give the first output %i wins and the second %i",
  async (judge, a_wins, b_wins) => {
    const lines = outsideCsv("llmbar-judge-agreement/verdicts.csv");
    judgeBy((body) => {
      const [, shownFirst, row] = /(\d) q(\d+)/.exec(judgedSection(body, "first output"));
      const pick = lines[row][`${judge}:${shownFirst === "1" ? "original" : "swapped"}`];
      return pick ? preference(pick === shownFirst ? "first" : "second") : { content: "Unclear" };
    });
    const run = await runTask(
      user,
      await newTask(lines.length, { prompts: ["1 {question}", "2 {question}"] }),
    );
    const [met] = (await summaryOf(run)).head_to_head;
    expect(met).toMatchObject({ a_wins, b_wins, ties: 0 });
    expect(met.inconsistent + met.errors).toBe(419 - a_wins - b_wins);
  },
);
