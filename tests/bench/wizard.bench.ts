import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { STORED_WIZARD, toWizard } from "../../supabase/functions/_shared/contract/assistant/wizard.ts";
import { startProvider } from "../support/provider/server.ts";
import { callApi, rowsOf } from "../support/requests.ts";
import { startStack } from "../support/stack.ts";
import { wizardReply } from "../support/wizard.ts";

const CALL_MS = 1000;
/** Each needs the answer of the one before. */
const CHAIN = ["prompt", "schema", "goals", "samples", "output", "verdict"];
const PROMPT = "Extract the vendor from this email as JSON: {email}";

const PAGE_POLL_MS = 500;

/** Watches as the page does, since polling harder would slow what it times. */
async function runWizard(user) {
  let wizard = await callApi(user, "POST", "/wizards", { prompt: PROMPT });
  while (wizard.status === "running") {
    await sleep(PAGE_POLL_MS);
    wizard = toWizard(
      await rowsOf(user.db.from("wizards").select(STORED_WIZARD).eq("id", wizard.id).single()),
    );
  }
  return wizard;
}

export default async function wizard({ databases, report }) {
  const provider = await startProvider();
  const env = { OPENAI_API_KEY: provider.apiKey, OPENAI_BASE_URL: provider.url };
  for (const database of databases) {
    const stack = await startStack({ database, env });
    try {
      const user = await stack.signUp();
      provider.reset();
      provider.script((body) => ({ ...wizardReply(body), delayMs: CALL_MS }));
      const start = performance.now();
      const { steps } = await runWizard(user);
      const elapsed = performance.now() - start;
      assert.deepEqual(
        steps.filter(({ status }) => status !== "done"),
        [],
      );
      report({
        what: `Wizard against its longest chain of calls on ${database}`,
        value: elapsed / (CHAIN.length * CALL_MS),
        atMost: 1.5,
        detail: `${(elapsed / 1000).toFixed(1)} s for ${provider.requests.length} calls, ${CHAIN.length} of them in a chain`,
      });
    } finally {
      await stack.stop();
    }
  }
  await provider.close();
}
