import { peakMegabytes } from "../support/memory.ts";
import { isJudgeCall, verdict } from "../support/model-calls.ts";
import { onEach } from "./support/stacks.ts";
import { timeRun } from "./support/time-run.ts";
import { orderTask } from "./support/written-run.ts";

const CALL_MS = 200;
const CONCURRENCY = 64;
const TARGETS = { pglite: { 250: 1.1, 2500: 1.15 }, postgres: { 250: 1.06, 2500: 1.15 } };

export default async function throughput({ databases, report }) {
  await onEach(databases, async ({ stack, provider, database }) => {
    const user = await stack.signUp();
    for (const rowCount of [250, 2500]) {
      provider.reset();
      provider.script((body) => ({ delayMs: CALL_MS, ...(isJudgeCall(body) && verdict(1)) }));
      // Four prompts, each output judged.
      const calls = rowCount * 4 * 2;
      const floor = (calls * CALL_MS) / CONCURRENCY / 1000;
      const { seconds } = await timeRun(user, await orderTask(user, rowCount));
      const detail = `${seconds.toFixed(1)} s against ${floor} s`;
      report({
        what: `${calls} calls on ${database}`,
        value: seconds / floor,
        atMost: TARGETS[database][rowCount],
        detail,
      });
      if (process.platform === "linux")
        report({
          what: "  the functions' peak memory",
          value: peakMegabytes(stack),
          unit: " MB",
          atMost: 220,
        });
    }
  });
}
