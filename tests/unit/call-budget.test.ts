import { expect, test } from "vitest";
import { CallBudget } from "../../supabase/functions/worker/call-budget.ts";

const TEXT = { file_load: 0, checks: [] };

test("requests do not add up, and what is still to be done counts against the next", () => {
  const budget = new CallBudget(10);
  budget.renew();
  budget.renew();
  expect(budget.left).toBe(10);
  for (let count = 0; count < 4; count++) budget.take(TEXT);
  budget.finish(TEXT);
  expect(budget.left).toBe(6);
  budget.renew();
  expect(budget.left).toBe(7);
});

test("files and checks count as calls, unless the job is given back", () => {
  const budget = new CallBudget(10);
  const job = { file_load: 300_000, checks: ["a", "b"] };
  budget.renew();
  budget.take(job);
  expect(budget.left).toBe(5);
  budget.finish(job, 0);
  expect(budget.left).toBe(10);
});
