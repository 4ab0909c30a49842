import { bootFunction, withUnattendedRun } from "../support/lone-function.ts";
import { isJudgeCall, verdict } from "../support/model-calls.ts";
import { startProvider } from "../support/provider/server.ts";
import { startStack } from "../support/stack.ts";

const PARAGRAPH = "A sentence of about the length that a model writes. ".repeat(20);

/** One invocation at the hosted defaults, with more work waiting than it may take. Supabase allows 2 s. */
export default async function workerCpu({ databases, report }) {
  const provider = await startProvider();
  provider.script((body) => ({ delayMs: 200, ...(isJudgeCall(body) ? verdict(1) : { content: PARAGRAPH }) }));
  const env = { OPENAI_API_KEY: provider.apiKey, OPENAI_BASE_URL: provider.url };
  const stack = await startStack({ database: databases.at(-1), env });
  const rows = Array.from({ length: 300 }, (_, index) => ({ question: `${index}. ${PARAGRAPH}` }));
  try {
    await withUnattendedRun(stack, env, rows, async () => {
      const worker = await bootFunction("worker", stack, env);
      try {
        await worker.wake();
        const value = await worker.cpuSeconds();
        const detail = `${provider.requests.length} model calls, boot included`;
        report({ what: "CPU of one worker invocation", value, unit: " s", atMost: 2, detail });
      } finally {
        await worker.kill();
      }
    });
  } finally {
    await stack.stop();
    await provider.close();
  }
}
