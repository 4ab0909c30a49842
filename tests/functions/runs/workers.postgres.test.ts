import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { isJudgeCall, verdict } from "../../support/model-calls.ts";
import { startProvider } from "../../support/provider/server.ts";
import { createTask, numberedRows, runTask } from "../../support/runs.ts";
import { readDataFile, startStack } from "../../support/stack.ts";
import { createPostgresDatabase } from "../../support/postgres.ts";

const CONCURRENCY = 6;

async function wakeOften(stack, signal) {
  const { workerSecret } = await readDataFile(stack.dataDir, "secrets.json");
  while (!signal.aborted) {
    await fetch(`${stack.url}/functions/v1/worker`, {
      method: "POST",
      headers: { authorization: `Bearer ${workerSecret}` },
    });
    // Each request gives a worker a new share, so it must have used the last one up by then.
    await sleep(300);
  }
}

test("three workers never take the same job, and together keep to the connection's concurrency", async () => {
  const database = await createPostgresDatabase();
  const providers = await Promise.all([1, 2, 3].map(() => startProvider()));
  const inFlight = { now: 0, peak: 0 };
  const stacks = [];
  onTestFinished(async () => {
    await Promise.all([
      ...stacks.map((stack) => stack.stop()),
      ...providers.map((provider) => provider.close()),
    ]);
    await database.drop();
  });
  for (const provider of providers) {
    provider.script(async (body) => {
      inFlight.peak = Math.max(inFlight.peak, ++inFlight.now);
      await sleep(30);
      inFlight.now--;
      return isJudgeCall(body) ? verdict(1) : undefined;
    });
    // A small share makes the workers keep handing over, as hosted invocations do.
    const share = { ASSAY_CONCURRENCY: String(CONCURRENCY), ASSAY_WORKER_MAX_CALLS: "8" };
    const env = {
      ...share,
      DATABASE_URL: database.url,
      OPENAI_API_KEY: provider.apiKey,
      OPENAI_BASE_URL: provider.url,
    };
    stacks.push(await startStack({ env }));
  }

  const user = await stacks[0].signUp();
  const task = await createTask(user, { rows: numberedRows(150) });
  const waking = new AbortController();
  const wakers = stacks.map((stack) => wakeOften(stack, waking.signal));
  const run = await runTask(user, task).finally(() => waking.abort());
  await Promise.all(wakers);

  const calls = providers.flatMap(({ requests }) => requests.map(({ body }) => JSON.stringify(body)));
  expect(run.configs).toMatchObject([{ scored: 150 }]);
  expect([calls.length, new Set(calls).size]).toEqual([300, 300]);
  expect(providers.map(({ requests }) => requests.length > 0)).toEqual([true, true, true]);
  expect(inFlight.peak).toBe(CONCURRENCY);
});
