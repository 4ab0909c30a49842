import { expect, test as base } from "../../e2e/support/fixtures.ts";
import { callApi } from "../../support/requests.ts";
import { startStack } from "../../support/stack.ts";
import { startLlamaServer } from "./llama-server.ts";
import { startRecorder } from "./recorder.ts";

const { ASSAY_REAL_URL, ASSAY_REAL_MODEL, ASSAY_REAL_KEY = "", LLAMA_SERVER, LLAMA_MODEL } = process.env;

export const MODEL = { provider: "real", model: ASSAY_REAL_MODEL };
export const IS_OWN_SERVER = !ASSAY_REAL_URL;

const sum = (calls, count) => calls.reduce((total, { usage }) => total + (count(usage) ?? 0), 0);

export const test = base.extend({
  /** Undefined when the user named a server. */
  llama: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from this pattern.
    async ({}, use) => {
      const llama = IS_OWN_SERVER
        ? await startLlamaServer(LLAMA_SERVER, LLAMA_MODEL, MODEL.model)
        : undefined;
      await use(llama);
      await llama?.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],

  stack: [
    // oxlint-disable-next-line no-empty-pattern -- As above.
    async ({}, use) => {
      const env = { ASSAY_ALLOW_PRIVATE_URLS: "loopback", ASSAY_CALL_TIMEOUT_SECONDS: "290" };
      const stack = await startStack({ env });
      await use(stack);
      await stack.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],

  /** Connects the user to the server. After the test, the ledger must hold exactly the tokens that the server counted. */
  calls: [
    async ({ llama, stack, user }, use) => {
      const recorder = await startRecorder(llama?.url ?? ASSAY_REAL_URL);
      const connection = { name: "Real", base_url: recorder.url, key: ASSAY_REAL_KEY, concurrency: 2 };
      await callApi(user, "PUT", `/provider-connections/${MODEL.provider}`, connection);
      const before = await llama?.counted();
      await use(recorder.calls);
      await recorder.close();

      const [ours] = await stack.sql(
        `select count(*)::int as calls, coalesce(sum(input_tokens), 0)::int as input,
           coalesce(sum(cached_tokens), 0)::int as cached, coalesce(sum(output_tokens), 0)::int as output
         from usage_records where user_id = $1`,
        [user.id],
      );
      const answered = recorder.calls.filter(({ status }) => status === 200);
      const theirs = {
        calls: answered.length,
        input: sum(answered, (usage) => usage.prompt_tokens),
        cached: sum(answered, (usage) => usage.prompt_tokens_details?.cached_tokens),
        output: sum(answered, (usage) => usage.completion_tokens),
      };
      console.log(`Tokens: ours ${JSON.stringify(ours)}, the server's ${JSON.stringify(theirs)}`);
      expect(ours).toEqual(theirs);
      // A call that fails in the server after it has generated is in its totals, and in no answer.
      if (!llama || recorder.calls.some(({ status }) => status === 500)) return;
      expect(await llama.counted()).toEqual({
        uncached: before.uncached + ours.input - ours.cached,
        output: before.output + ours.output,
      });
    },
    { auto: true },
  ],
});

export { expect };
