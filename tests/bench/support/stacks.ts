import { startProvider } from "../../support/provider/server.ts";
import { startStack } from "../../support/stack.ts";

/** Measures on a fresh stack for each database, with a stand-in as the platform's provider. */
export async function onEach(databases, measure, settings = {}) {
  for (const database of databases) {
    const provider = await startProvider();
    const env = {
      OPENAI_API_KEY: provider.apiKey,
      OPENAI_BASE_URL: provider.url,
      ASSAY_CONCURRENCY: "64",
      ...settings,
    };
    const stack = await startStack({ database, env });
    try {
      await measure({ stack, provider, database });
    } finally {
      await stack.stop();
      await provider.close();
    }
  }
}
