import { afterAll, beforeEach } from "vitest";
import { isJudgeCall, verdict } from "./model-calls.ts";
import { borrowProduct, startProduct, stopProduct } from "./shared-stack.ts";

/**
 * The product with the test provider as its platform connection, for one Vitest file. Without settings, files
 * take turns on one stack. A file that changes the schema passes `{}`, to get a stack of its own.
 */
export async function useProduct(env?: object) {
  const { stack, provider, giveBack } = env ? await startProduct(env) : await borrowProduct();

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
  afterAll(() => giveBack?.() ?? stopProduct({ stack, provider }));

  const bodies = () => provider.requests.map(({ body }) => body);
  return {
    stack,
    provider,
    answer,
    generations: () => bodies().filter((body) => !isJudgeCall(body)),
    judgings: () => bodies().filter(isJudgeCall),
  };
}
