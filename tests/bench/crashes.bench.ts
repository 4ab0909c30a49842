import { runOrdeal } from "../support/ordeal.ts";
import { startProvider } from "../support/provider/server.ts";
import { startStack } from "../support/stack.ts";

const CALLS = 2000;
const ORDEALS = {
  "10 kills": { crashes: 10, seed: 1 },
  "10 kills and 20% faults": { crashes: 10, faultShare: 0.2, seed: 2 },
};

/** The long form of the crash tests. It throws if a result is lost or doubled, or the ledger is off. */
export default async function crashes({ databases, report }) {
  const provider = await startProvider();
  const env = { OPENAI_API_KEY: provider.apiKey, OPENAI_BASE_URL: provider.url, ASSAY_LEASE_SECONDS: "3" };
  for (const database of databases) {
    const stack = await startStack({ database, env });
    try {
      for (const [name, ordeal] of Object.entries(ORDEALS)) {
        const { repeated, lost, faults } = await runOrdeal({ stack, provider, calls: CALLS, ...ordeal });
        const detail = `${lost} attempts charged as lost, ${faults} faults`;
        report({
          what: `Calls repeated after ${name} on ${database}`,
          value: (100 * repeated) / CALLS,
          unit: "%",
          detail,
        });
      }
    } finally {
      await stack.stop();
    }
  }
  await provider.close();
}
