import { setTimeout as sleep } from "node:timers/promises";
import { declare, png, refOf } from "../support/attachments.ts";
import { peakMegabytes } from "../support/memory.ts";
import { startProvider } from "../support/provider/server.ts";
import { callApi } from "../support/requests.ts";
import { createTask, startTask } from "../support/runs.ts";
import { startStack } from "../support/stack.ts";

const ROWS = 200;
const PROMPTS = ["Describe", "Name", "Count", "Read"].map((verb) => `${verb} {photo}`);

/** 200 rows with a picture of 2 MB each, by four prompts. */
export default async function images({ databases, report }) {
  const provider = await startProvider();
  provider.script(() => {
    // They would take gigabytes.
    provider.requests.length = 0;
    return { delayMs: 200, content: "Grey" };
  });
  const env = { OPENAI_API_KEY: provider.apiKey, OPENAI_BASE_URL: provider.url, ASSAY_CONCURRENCY: "64" };
  for (const database of databases) {
    const stack = await startStack({ database, env });
    try {
      const user = await stack.signUp();
      const rows = [];
      while (rows.length < ROWS)
        rows.push({ photo: await refOf(user, "a.png", png({ padding: 2 * 2 ** 20 })) });
      const task = await createTask(user, {
        prompts: PROMPTS,
        rows,
        evaluators: [{ name: "JSON", type: "json" }],
      });
      const startedAt = Date.now();
      let run = await startTask(user, await declare(user, task, { photo: "image" }));
      while (run.status === "in_progress") {
        await sleep(500);
        run = await callApi(user, "GET", `/evaluation-sessions/${run.id}`);
      }
      if (run.status !== "completed" || run.errors > 0)
        throw new Error(`The run ended as ${JSON.stringify(run)}`);
      const detail = `${run.finished_calls} calls in ${Math.round((Date.now() - startedAt) / 1000)} s`;
      const [{ copies }] = await stack.sql("select count(*)::int as copies from files");
      report({
        what: `Stored copies of each picture on ${database}`,
        value: copies / ROWS,
        atMost: 1,
        detail,
      });
      if (process.platform === "linux")
        report({
          what: "  the functions' peak memory",
          value: peakMegabytes(stack),
          unit: " MB",
          atMost: 256,
        });
    } finally {
      await stack.stop();
    }
  }
  await provider.close();
}
