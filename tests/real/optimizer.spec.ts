import { setTimeout as sleep } from "node:timers/promises";
import { callApi } from "../support/requests.ts";
import { createTask } from "../support/runs.ts";
import { promptOf, ROWS } from "./support/banking.ts";
import { expect, test } from "./support/fixtures.ts";

test("the optimiser runs to its end within its budget", async ({ user, calls }) => {
  const prompt = promptOf([{ role: "user", content: "Name the intent of this message: {text}" }], {
    maxTokens: 12,
  });
  const evaluators = [{ name: "Intent", type: "contains", expected_column: "category" }];
  const task = await createTask(user, { prompts: [prompt], rows: ROWS.slice(0, 24), evaluators });
  let done = await callApi(user, "POST", `/tasks/${task.id}/optimizations`, {
    variant_id: task.variants[0].id,
    max_calls: 70,
  });
  while (done.status === "in_progress") {
    await sleep(1000);
    done = await callApi(user, "GET", `/optimizations/${done.id}`);
  }
  console.log(done.candidates.map(({ status, mean, problem }) => `${status}: ${mean ?? problem}`).join("\n"));
  console.log(`${done.reason} ${done.calls} calls. ${done.test?.sentence ?? "The original stays."}`);
  expect([done.status, done.calls]).toEqual(["completed", calls.length]);
  expect(done.calls).toBeLessThanOrEqual(70);
  expect(done.candidates.length).toBeGreaterThan(1);
});
