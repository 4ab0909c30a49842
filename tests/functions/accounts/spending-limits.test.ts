import { afterEach, expect, test } from "vitest";
import { createGate } from "../../support/gate.ts";
import { verdict } from "../../support/model-calls.ts";
import { callApi } from "../../support/requests.ts";
import {
  createTask,
  finishedRun,
  numberedRows,
  runTask,
  sessionRequest,
  startTask,
} from "../../support/runs.ts";
import { until } from "../../support/until.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider, answer } = await useProduct({ ASSAY_CONCURRENCY: "64" });
const prompts = [{ model: "gpt-4.1", messages: [{ role: "user", content: "{question}" }] }];
const setLimit = (user, dollars) =>
  stack.sql("update accounts set limit_override = $2 where user_id = $1", [user.id, dollars]);
const spentBy = async (user) =>
  (await stack.sql("select sum(cost) as cost from usage_records where user_id = $1", [user.id]))[0].cost;
const idle = () =>
  until(async () => (await stack.sql("select 1 from leases")).length === 0, "the leases to end");
afterEach(() => stack.sql("update platform_settings set monthly_cap = 100"));

/** Every generation uses all of its 512 tokens, and costs $0.004116. None ends until `together` are in flight. */
function spendFully(together = 1) {
  const { opened: released, open: release } = createGate();
  answer({
    async generate(_body, { index }) {
      if (index + 1 >= together) release();
      await released;
      return { usage: { prompt: 10, completion: 512 } };
    },
    judge: () => ({ ...verdict(1), usage: { prompt: 0, completion: 0 } }),
  });
}

test("with 64 calls in flight a nearly spent account stays within its limit, until the month rolls over", async () => {
  const user = await stack.signUp();
  await stack.sql("insert into account_spend values ($1, private.month_of(now()), 4.6)", [user.id]);
  spendFully(64);
  const task = await createTask(user, { prompts, rows: numberedRows(120) });
  const run = await runTask(user, task);
  await idle();

  expect(provider.peakConcurrency).toBe(64);
  expect(run).toMatchObject({ status: "paused", pause_code: "account_limit" });
  const [{ cost }] = await stack.sql("select cost from account_spend where user_id = $1", [user.id]);
  expect(cost).toBeLessThanOrEqual(5);
  expect(cost).toBeGreaterThan(4.99);
  expect(cost - 4.6).toBeCloseTo(await spentBy(user), 10);

  const refused = { status: 403, body: { detail: { error: "account_limit_reached" } } };
  const fresh = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task));
  expect(await user.api("POST", `/evaluation-sessions/${fresh.id}/start`)).toMatchObject(refused);
  expect(await user.api("POST", `/evaluation-sessions/${run.id}/resume`)).toMatchObject(refused);

  await stack.sql("update account_spend set month = month - interval '1 month' where user_id = $1", [
    user.id,
  ]);
  await callApi(user, "POST", `/evaluation-sessions/${run.id}/resume`);
  expect(await finishedRun(user, run.id)).toMatchObject({ status: "completed", configs: [{ scored: 120 }] });
});

test("two runs of one account share its limit, and two accounts share the platform's cap", async () => {
  const [first, second] = [await stack.signUp(), await stack.signUp()];
  await setLimit(first, 0.05);
  await stack.sql(
    "update platform_settings set monthly_cap = 0.2 + (select coalesce(sum(cost), 0) from platform_spend)",
  );
  spendFully();
  const owners = [first, first, second];
  const tasks = await Promise.all(
    owners.map((user) => createTask(user, { prompts, rows: numberedRows(60) })),
  );
  const sessions = await Promise.all(
    owners.map((user, index) => callApi(user, "POST", "/evaluation-sessions", sessionRequest(tasks[index]))),
  );
  await Promise.all(
    owners.map((user, index) => user.api("POST", `/evaluation-sessions/${sessions[index].id}/start`)),
  );
  const runs = await Promise.all(owners.map((user, index) => finishedRun(user, sessions[index].id)));
  await idle();

  expect(runs[2].pause_code).toBe("platform_cap");
  expect(await spentBy(first)).toBeLessThanOrEqual(0.05);
  const total = (await spentBy(first)) + (await spentBy(second));
  expect(total).toBeLessThanOrEqual(0.2);
  expect(total).toBeGreaterThan(0.19);
});

test("a run's own cap is never passed", async () => {
  const user = await stack.signUp();
  spendFully();
  const { id } = await startTask(user, await createTask(user, { prompts, rows: numberedRows(100) }), {
    config: { max_cost: 0.1 },
  });
  await finishedRun(user, id);
  await idle();
  const run = await finishedRun(user, id);
  expect(run).toMatchObject({ status: "paused", pause_code: "run_cap", spent: await spentBy(user) });
  expect(run.spent).toBeLessThanOrEqual(0.1);
  expect(run.spent).toBeGreaterThan(0.09);
});
