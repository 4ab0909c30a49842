import { peakMegabytes } from "../support/memory.ts";
import { isJudgeCall, verdict } from "../support/model-calls.ts";
import { onEach } from "./support/stacks.ts";
import { timeRun } from "./support/time-run.ts";
import { median } from "./support/timing.ts";
import { orderTask } from "./support/written-run.ts";

const CALL_MS = 200;
const CONCURRENCY = 64;
const TARGETS = { pglite: { 250: 1.1, 2500: 1.15 }, postgres: { 250: 1.06, 2500: 1.15 } };

export default async function throughput({ databases, report }) {
  await onEach(databases, async ({ stack, provider, database }) => {
    const user = await stack.signUp();
    for (const [rowCount, runs] of [
      [250, 3],
      [2500, 1],
    ]) {
      provider.reset();
      provider.script((body) => ({ delayMs: CALL_MS, ...(isJudgeCall(body) && verdict(1)) }));
      // Four prompts, each output judged.
      const calls = rowCount * 4 * 2;
      const floor = (calls * CALL_MS) / CONCURRENCY / 1000;
      const times = [];
      while (times.length < runs) times.push((await timeRun(user, await orderTask(user, rowCount))).seconds);
      const detail = `${times.map((seconds) => seconds.toFixed(2)).join(", ")} s against ${floor} s`;
      report({
        what: `${calls} calls on ${database}`,
        value: median(times) / floor,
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
