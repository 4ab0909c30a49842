import { expect, test } from "vitest";
import { CallBudget } from "../../supabase/functions/worker/call-budget.ts";

const TEXT = { file_load: 0, checks: [] };

test("requests do not add up, and what is still to be done counts against the next", () => {
  const budget = new CallBudget(10);
  budget.renew();
  budget.renew();
  expect(budget.left).toBe(10);
  budget.take(Array(4).fill(TEXT));
  budget.finish(TEXT);
  expect(budget.left).toBe(6);
  budget.renew();
  expect(budget.left).toBe(7);
});

test("files and checks count as calls, unless the job is given back", () => {
  const budget = new CallBudget(10);
  const job = { file_load: 300_000, checks: ["a", "b", "c", "d"] };
  budget.renew();
  budget.take([job]);
  expect(budget.left).toBe(5);
  budget.finish(job, 0);
  expect(budget.left).toBe(10);
});

test("checks never take it past its budget", () => {
  const budget = new CallBudget(20);
  budget.renew();
  const jobs = budget.take(Array(8).fill({ ...TEXT, checks: Array(20).fill("a") }));
  expect(jobs.map(({ checks }) => checks.length)).toEqual([20, 20, 0, 0, 0, 0, 0, 0]);
  expect(budget.left).toBe(2);
});
