import { setTimeout as sleep } from "node:timers/promises";
import { peakMegabytes } from "../support/memory.ts";
import { isJudgeCall, verdict } from "../support/model-calls.ts";
import { startProvider } from "../support/provider/server.ts";
import { callApi, rowsOf } from "../support/requests.ts";
import { createTask, sessionRequest } from "../support/runs.ts";
import { startStack } from "../support/stack.ts";

const CALL_MS = 200;
const CONCURRENCY = 64;
const PROMPTS = ["Answer", "Answer briefly", "Answer kindly", "Answer formally"].map(
  (lead) => `${lead}: {question}`,
);
const TARGETS = { pglite: { 250: 1.35, 2500: 1.15 }, postgres: { 250: 1.2, 2500: 1.15 } };

/** Seconds from the start request until the run reads `completed`. */
async function timeRun(user, rowCount) {
  const rows = Array.from({ length: rowCount }, (_, index) => ({ question: `Where is order ${index}?` }));
  const task = await createTask(user, { prompts: PROMPTS, rows });
  const { id } = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task));
  const startedAt = Date.now();
  await callApi(user, "POST", `/evaluation-sessions/${id}/start`);
  for (;;) {
    await sleep(500);
    const [run] = await rowsOf(user.db.from("runs").select("status, errors, finished_at").eq("id", id));
    if (run.status === "in_progress") continue;
    if (run.status !== "completed" || run.errors > 0)
      throw new Error(`The run ended as ${JSON.stringify(run)}`);
    return (Date.parse(run.finished_at) - startedAt) / 1000;
  }
}

export default async function throughput({ databases, report }) {
  const provider = await startProvider();
  const env = {
    OPENAI_API_KEY: provider.apiKey,
    OPENAI_BASE_URL: provider.url,
    ASSAY_CONCURRENCY: String(CONCURRENCY),
  };
  for (const database of databases) {
    const stack = await startStack({ database, env });
    try {
      const user = await stack.signUp();
      for (const rowCount of [250, 2500]) {
        provider.reset();
        provider.script((body) => ({ delayMs: CALL_MS, ...(isJudgeCall(body) && verdict(1)) }));
        const calls = rowCount * PROMPTS.length * 2;
        const floor = (calls * CALL_MS) / CONCURRENCY / 1000;
        const seconds = await timeRun(user, rowCount);
        const detail = `${seconds.toFixed(1)} s against ${floor} s`;
        report({
          what: `${calls} calls on ${database}`,
          value: seconds / floor,
          atMost: TARGETS[database][rowCount],
          detail,
        });
        if (process.platform === "linux") {
          report({
            what: "  the functions' peak memory",
            value: peakMegabytes(stack),
            unit: " MB",
            atMost: 256,
          });
        }
      }
    } finally {
      await stack.stop();
    }
  }
  await provider.close();
}
