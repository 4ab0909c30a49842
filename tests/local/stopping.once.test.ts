import { expect, onTestFinished, test } from "vitest";
import { verdict } from "../support/model-calls.ts";
import { createTask, finishedRun, numberedRows, startTask } from "../support/runs.ts";
import { until } from "../support/until.ts";
import { useProduct } from "../support/use-product.ts";
import { childrenOf } from "./fixtures.ts";

const { stack, provider, answer } = await useProduct({ ASSAY_CONCURRENCY: "16" });
const user = await stack.signUp();

test("Ctrl-C in mid-run repeats no call, and the ledger equals the provider's count", async () => {
  answer({ generate: () => ({ delayMs: 400 }), judge: () => ({ ...verdict(1), delayMs: 400 }) });
  const { id } = await startTask(user, await createTask(user, { rows: numberedRows(40) }));
  await until(() => provider.requests.length > 20, "the second wave of calls");

  // As a terminal does, to every process.
  for (const { pid } of childrenOf(stack.pid())) process.kill(pid, "SIGINT");
  let madeBefore;
  await stack.restart({ whileStopped: async () => void (madeBefore = provider.requests.length) });

  expect(await finishedRun(user, id)).toMatchObject({ status: "completed", errors: 0 });
  expect([madeBefore < 80, provider.requests.length]).toEqual([true, 80]);
  expect(
    await stack.sql("select count(*), bool_or(estimated) as estimated from usage_records where run_id = $1", [
      id,
    ]),
  ).toEqual([{ count: 80, estimated: false }]);
});

test("a slow provider's worker holds little beyond its calls in flight, which is what a crash would charge", async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  onTestFinished(release);
  answer({ generate: () => held });
  const { id } = await startTask(user, await createTask(user, { rows: numberedRows(40) }));
  await expect.poll(() => stack.sql("select count(*) from leases")).toEqual([{ count: 18 }]);
  release();
  expect(await finishedRun(user, id)).toMatchObject({ status: "completed", errors: 0 });
  expect(provider.requests).toHaveLength(80);
});

test("a process that cannot be started again ends Assay with the cause", async () => {
  const gateway = () => childrenOf(stack.pid()).find(({ command }) => command.endsWith("gateway.js"));
  const killed = new Set();
  while (killed.size < 6) {
    const { pid } = await until(() => (killed.has(gateway()?.pid) ? undefined : gateway()), "a new gateway");
    killed.add(pid);
    process.kill(pid, "SIGKILL");
  }
  await expect.poll(() => stack.output()).toMatch(/error: The gateway process stopped .* 5 times in a row/);
});
