import { afterAll, beforeEach } from "vitest";
import { isJudgeCall, verdict } from "./model-calls.ts";
import { startProvider } from "./provider/server.ts";
import { startStack } from "./stack.ts";

/** The product with the test provider as its platform connection, for one Vitest file. */
export async function useProduct(env = {}) {
  const provider = await startProvider();
  const stack = await startStack({
    env: { OPENAI_API_KEY: provider.apiKey, OPENAI_BASE_URL: provider.url, ...env },
  });

  /** Scripts the two kinds of call apart. The judge gives 1 unless told otherwise. */
  function answer({ generate, judge } = {}) {
    provider.script(async (body, call) =>
      isJudgeCall(body) ? ((await judge?.(body, call)) ?? verdict(1)) : generate?.(body, call),
    );
  }

  beforeEach(() => {
    provider.reset();
    answer();
  });
  afterAll(async () => {
    await stack.stop();
    await provider.close();
  });

  const bodies = () => provider.requests.map(({ body }) => body);
  return {
    stack,
    provider,
    answer,
    generations: () => bodies().filter((body) => !isJudgeCall(body)),
    judgings: () => bodies().filter(isJudgeCall),
  };
}
