import { expect, test } from "vitest";
import { judgedSection, verdict } from "../../support/model-calls.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, finishedRun, numberedRows, runTask } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, answer, judgings } = await useProduct();
const user = await stack.signUp();

const call = (name, args) => rowsOf(user.db.rpc(name, args));
const numberIn = (text) => Number(/q(\d+)/.exec(text)[1]);
const judgeBy = (score) => answer({ judge: (body) => score(numberIn(judgedSection(body, "output"))) });
const countWhere = (counts, wanted) =>
  counts
    .filter((cell) => Object.entries(wanted).every(([key, value]) => cell[key] === value))
    .map(({ count }) => count);

test("outputs come blind, in a steady random order that gives every row a turn first", async () => {
  const task = await createTask(user, { prompts: ["A {question}", "B {question}"], rows: numberedRows(10) });
  const run = await runTask(user, task);
  const [{ id: p_run_evaluator }] = await call("judge_agreement", { p_run: run.id });
  const next = (p_except = []) => call("outputs_to_grade", { p_run_evaluator, p_except });

  const first = await next();
  expect(Object.keys(first[0]).sort()).toEqual([
    "context",
    "id",
    "messages",
    "output",
    "steps",
    "values",
    "variable_types",
  ]);
  const rows = first.map(({ output }) => numberIn(output));
  expect(new Set(rows).size).toBe(10);
  expect(rows).not.toEqual(rows.toSorted());
  const second = await next(first.map(({ id }) => id));
  expect(await next([...first, ...second].map(({ id }) => id))).toEqual([]);

  await call("set_grade", { p_run_evaluator, p_result: first[0].id, p_passed: true });
  expect(await next()).toEqual([...first.slice(1), second[0]]);
  await call("set_grade", { p_run_evaluator, p_result: first[0].id });
  expect(await next()).toEqual(first);

  const other = await runTask(user, await createTask(user));
  const misplaced = await user.db.rpc("set_grade", {
    p_run_evaluator,
    p_result: other.results[0].id,
    p_passed: true,
  });
  expect(misplaced.error.message).toBe("Judged output not found");
});

test("grades are counted against each KPI's threshold, and outlast a re-score", async () => {
  judgeBy((row) => (row === 9 ? { status: 400 } : verdict(row / 10, `Row ${row}.`)));
  const evaluators = [{ name: "Quality" }, { name: "Tone" }, { name: "Valid", type: "json" }];
  const run = await runTask(user, await createTask(user, { rows: numberedRows(10), evaluators }));
  const [old] = await call("judge_agreement", { p_run: run.id });
  for (const { id, output } of run.results) {
    await call("set_grade", { p_run_evaluator: old.id, p_result: id, p_passed: numberIn(output) >= 4 });
  }

  const [quality, ...others] = await call("judge_agreement", { p_run: run.id });
  expect(others).toMatchObject([{ name: "Tone", counts: [] }]);
  // 0.6 passes, and the error of the last row is in no count.
  expect(countWhere(quality.counts, { judge_passed: true })).toEqual([3]);
  expect(countWhere(quality.counts, { user_passed: false })).toEqual([4]);
  expect(await call("judge_disagreements", { p_run_evaluator: old.id, p_offset: 0 })).toMatchObject([
    { user_passed: true, score: 0.4, reason: "Row 4." },
    { user_passed: true, score: 0.5, reason: "Row 5." },
  ]);

  judgeBy((row) => verdict(Number(row >= 3)));
  await callApi(user, "POST", `/evaluation-sessions/${run.id}/rescore`, {
    kpis: [{ name: "Quality", goal: "Be fair." }],
  });
  await finishedRun(user, run.id);
  const [{ counts, earlier }] = await call("judge_agreement", { p_run: run.id });
  expect(countWhere(counts, { user_passed: true, judge_passed: true })).toEqual([6]);
  expect(earlier).toMatchObject([{ id: old.id }]);
  const changed = { judge_passed: true, earlier_passed: false };
  expect(countWhere(earlier[0].counts, { ...changed, user_passed: true })).toEqual([2]);
  expect(countWhere(earlier[0].counts, { ...changed, user_passed: false })).toEqual([1]);
  expect(countWhere(earlier[0].counts, { earlier_passed: true })).toEqual([3]);
});

test("grades follow a KPI through renames, and the judge check reports a moved threshold", async () => {
  judgeBy((row) => verdict(row / 4));
  const evaluators = [
    { name: "Quality", goal: "Is it good?" },
    { name: "Tone", goal: "Is it kind?" },
  ];
  const task = await createTask(user, { rows: numberedRows(4), evaluators });
  const run = await runTask(user, task);
  const [{ id }] = await call("judge_agreement", { p_run: run.id });
  for (const result of run.results)
    await call("set_grade", { p_run_evaluator: id, p_result: result.id, p_passed: true });
  const edit = (position, changes) =>
    rowsOf(user.db.from("evaluators").update(changes).match({ task_id: task.id, position }));
  async function rescore(kpis?) {
    await callApi(user, "POST", `/evaluation-sessions/${run.id}/rescore`, { kpis });
    await finishedRun(user, run.id);
    return call("judge_agreement", { p_run: run.id });
  }

  await edit(1, { name: "Spare" });
  await edit(0, { name: "Tone", pass_threshold: 0.25 });
  await edit(1, { name: "Quality" });
  const [swapped, ungraded] = await rescore();
  expect(swapped).toMatchObject({ id, name: "Tone", earlier: [{ id, pass_threshold: 0.6 }] });
  expect(countWhere(swapped.counts, { judge_passed: true })).toEqual([3]);
  expect(countWhere(swapped.earlier[0].counts, { judge_passed: true, earlier_passed: false })).toEqual([2]);
  expect(ungraded.counts).toEqual([]);
  expect(judgings()).toHaveLength(8);

  await edit(0, { name: "Worth", goal: "Is it worth reading?" });
  const [reworded] = await rescore();
  expect(reworded).toMatchObject({ name: "Worth", earlier: [{ id }] });
  expect(countWhere(reworded.counts, { judge_passed: true })).toEqual([3]);
  expect(await call("outputs_to_grade", { p_run_evaluator: reworded.id, p_except: [] })).toEqual([]);

  expect(await rescore([{ name: "Length", goal: "Is it short?" }])).toMatchObject([
    { counts: [], earlier: [] },
  ]);
});
