import assert from "node:assert/strict";
import { peakMegabytes } from "../support/memory.ts";
import { onEach } from "./support/stacks.ts";
import { timeRun } from "./support/time-run.ts";
import { answerAtOnce, CHECK, orderTask } from "./support/written-run.ts";

const RESULTS = Number(process.env.BENCH_RESULTS ?? 200_000);
const evaluators = [CHECK];

export default async function memory({ databases, report }) {
  await onEach(databases, async ({ stack, provider, database }) => {
    const peak = (what, detail) =>
      report({ what, value: peakMegabytes(stack), unit: " MB", atMost: 220, detail });
    answerAtOnce(provider);
    const user = await stack.signUp();
    const { id, seconds } = await timeRun(user, await orderTask(user, RESULTS / 4, { evaluators }));
    peak(
      `The functions after a run of ${RESULTS} results on ${database}`,
      `${Math.round(RESULTS / seconds)} results a second`,
    );

    const url = `${stack.url}/functions/v1/api/evaluation-sessions/${id}/export?format=jsonl`;
    const response = await fetch(url, { headers: { authorization: `Bearer ${user.token}` } });
    let lines = 0;
    for await (const piece of response.body) lines += piece.filter((byte) => byte === 10).length;
    assert.equal(lines, RESULTS);
    peak("  and its export");

    provider.script(() => ({ delayMs: 300, endless: 200 }));
    await timeRun(user, await orderTask(user, 16, { evaluators }), 64);
    peak("  and 64 endless answers at once");
  });
}
