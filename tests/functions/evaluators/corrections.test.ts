import { expect, test } from "vitest";
import { answering, helperCalls, helperOf } from "../../support/assistant.ts";
import { RIGHT, useEvaluationFiles } from "../../support/evaluation-files.ts";
import { judgedSection, lastMessage, verdict } from "../../support/model-calls.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, finishedRun, numberedRows, runTask } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider, answer } = await useProduct();
const { user, folderOf, evaluate } = await useEvaluationFiles(stack);

const numberIn = (text) => Number(/q(\d+)/.exec(text)[1]);
const peoplePass = (output) => numberIn(output) % 10 < 7;
const lenient = (body) => verdict(Number(numberIn(judgedSection(body, "output")) % 10 < 9));
const pathOf = ({ id }, rest) => `/evaluation-sessions/${id}/${rest}`;
const queueOf = (run, limit) =>
  callApi(user, "GET", pathOf(run, `grading-queue?evaluator=Quality&limit=${limit}`));
const correctedOf = async (run) =>
  (await callApi(user, "GET", pathOf(run, "summary"))).configs[0].evaluators[0].corrected;

async function grade(run, outputs) {
  for (const { result_id, output } of outputs)
    await callApi(user, "POST", pathOf(run, "grades"), {
      evaluator: "Quality",
      result_id,
      pass: peoplePass(output),
    });
}

test("only the queue's own order corrects a score, and only as it was given blind", async () => {
  answer({ judge: lenient });
  const run = await runTask(user, await createTask(user, { rows: numberedRows(100) }));
  expect(await correctedOf(run)).toBeNull();
  const queue = await queueOf(run, 100);
  expect(Object.keys(queue[0])).toEqual(["result_id", "input", "output"]);
  await grade(run, queue.slice(0, 30).toReversed());
  const corrected = await correctedOf(run);
  expect(corrected.grades).toBe(30);
  expect(
    Math.abs(corrected.mean - queue.slice(0, 30).filter(({ output }) => peoplePass(output)).length / 30),
  ).toBeLessThan(0.25);
  expect((await queueOf(run, 1))[0]).toEqual(queue[30]);

  await grade(
    run,
    queue.slice(31).filter(({ output }) => !peoplePass(output)),
  );
  const p_run_evaluator = run.configs[0].evaluators[0].id;
  const review = {
    p_run_evaluator,
    p_result: queue[0].result_id,
    p_passed: !peoplePass(queue[0].output),
    p_source: "review",
  };
  await rowsOf(user.db.rpc("set_grade", review));
  expect(await correctedOf(run)).toEqual(corrected);

  await grade(run, await queueOf(run, 100));
  expect(await correctedOf(run)).toMatchObject({ grades: 100, mean: expect.closeTo(0.7, 9) });
});

test("a rubric is proposed from some grades, and tested on others, which alone judge it later", async () => {
  const instructions = "Fail sevens and eights, as in {seven}.";
  answer({
    generate: (body) =>
      helperOf(body) === "rubric" ? answering({ diagnosis: "Too kind.", instructions }) : undefined,
    judge: (body) =>
      lastMessage(body).includes(instructions)
        ? verdict(Number(peoplePass(judgedSection(body, "output"))))
        : verdict(1),
  });
  const run = await runTask(user, await createTask(user, { rows: numberedRows(70) }));
  const improve = () => user.api("POST", pathOf(run, "improve-judge"), { evaluator: "Quality" });
  expect(await improve()).toMatchObject({
    status: 400,
    body: { detail: expect.stringMatching(/^Grade more/) },
  });
  await grade(run, await queueOf(run, 100));
  provider.requests.length = 0;

  const { body: proposal } = await improve();
  const shown = lastMessage(helperCalls(provider, "rubric")[0]).match(/q\d+/g).map(numberIn);
  const tested = helperCalls(provider, "verdict").map((body) => numberIn(judgedSection(body, "output")));
  expect(tested.filter((row) => shown.includes(row))).toEqual([]);
  expect(proposal).toMatchObject({
    instructions: "Fail sevens and eights, as in \\{seven}.",
    held_out: tested.length,
    before: { agreed: tested.filter((row) => row % 10 < 7).length },
    after: { agreed: tested.length },
  });

  expect((await correctedOf(run)).grades).toBe(70);
  await callApi(user, "POST", pathOf(run, "rescore"), {
    kpis: [{ name: "Quality", instructions: proposal.instructions }],
  });
  await finishedRun(user, run.id);
  const { grades } = await correctedOf(run);
  expect([grades >= tested.length, grades <= 70 - proposal.learned_from]).toEqual([true, true]);
});

test("slices show a group that fell while the total rose, open their rows, and can fail a gate", async () => {
  const rows = numberedRows(40).map((row, index) => ({
    ...row,
    language: index < 30 ? "en" : " de",
    label: "yes",
  }));
  answer({
    generate: (body) => ({
      content: lastMessage(body).startsWith("New") === numberIn(lastMessage(body)) < 30 ? "yes" : "no",
    }),
  });
  const prompts = ["Old", "New"].map((label) => ({ label, text: `${label} {question}` }));
  const folder = folderOf({
    "assay.yaml": { dataset: rows, prompts, evaluators: [RIGHT], gate: { baseline: "Old" } },
  });
  expect(await evaluate(folder, ["--slice", "langauge"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no column "langauge"'),
  });
  expect(provider.requests).toEqual([]);
  const { code, stdout, report } = await evaluate(folder, ["--slice", "language"]);
  expect([code, report.summary.winner]).toEqual([1, report.summary.configs[1].id]);
  expect(stdout).toContain("Where language is “de”, it is worse by 100.0 points");

  expect(await callApi(user, "GET", pathOf(report.session, "slices"))).toMatchObject([
    {
      value: "en",
      rows: 30,
      configs: [{ mean: 0 }, { mean: 1 }],
      comparisons: [{ diff: 1, significant: true }],
      warnings: [],
    },
    {
      value: "de",
      rows: 10,
      comparisons: [{ diff: -1, p_adjusted: expect.closeTo(2 / 2 ** 10, 12) }],
      warnings: [expect.stringMatching(/^New is ahead of Old overall/)],
    },
  ]);
  const opened = await rowsOf(
    user.db.rpc("slice_rows", { p_run: report.session.id, p_column: "language", p_value: "de", p_offset: 8 }),
  );
  expect(opened.map(({ number }) => number)).toEqual([39, 40]);
});
