import { z } from "zod";
import type { ReasoningEffort } from "../../domain/prompts/prompt.ts";
import type { VendorAdapter } from "./adapter.ts";

/** What Google documents for a tool call that Gemini did not make itself. */
const NO_SIGNATURE = "skip_thought_signature_validator";
const signedSchema = z.object({
  extra_content: z.object({ google: z.object({ thought_signature: z.string() }) }),
});

const BAD_KEY = /API key (not valid|expired)|valid API key/i;
// A day's quota names a short wait too, so only the quota's name tells it from a minute's.
const SPENT_QUOTA = /per[_ ]?day|limit: 0\b|spending cap/i;
const WAIT = /(?:retry in |"retryDelay":")(?:(\d+)h)?(?:(\d+)m)?([\d.]+)(ms|s)/;
const LONGEST_RATE_LIMIT_MS = 10 * 60_000;

function waitMs(said: string): number | undefined {
  const [, hours = 0, minutes = 0, amount, unit] = WAIT.exec(said) ?? [];
  if (amount === undefined) return undefined;
  return (Number(hours) * 60 + Number(minutes)) * 60_000 + Number(amount) * (unit === "s" ? 1000 : 1);
}

/** Gemini thinks from 2.5 on, and only 2.5 Flash can be told not to. */
function effortsOf(model: string): ReasoningEffort[] {
  if (!/^gemini-(?!1|2\.0)/.test(model)) return [];
  return model.startsWith("gemini-2.5-flash") ? ["none", "low", "medium", "high"] : ["low", "medium", "high"];
}

export const google: VendorAdapter = {
  name: "Google",
  baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai",
  rules: ({ base, known }) => ({
    takes_penalties: false,
    takes_seed: false,
    ...(known.reasoning_efforts.length === 0 && { reasoning_efforts: effortsOf(base) }),
  }),
  signCall: (signature = NO_SIGNATURE) => ({ extra_content: { google: { thought_signature: signature } } }),
  signatureOf: (call) => signedSchema.safeParse(call).data?.extra_content.google.thought_signature,
  stopReason: (given) => (/^function_call_filter|malformed_function_call/i.test(given) ? "error" : undefined),
  failure({ status, message, details }) {
    if (BAD_KEY.test(message)) return { kind: "key" };
    if (status !== 429) return undefined;
    const said = `${message} ${JSON.stringify(details ?? "")}`;
    const retryAfterMs = waitMs(said);
    const isSpent = SPENT_QUOTA.test(said) || (retryAfterMs ?? 0) > LONGEST_RATE_LIMIT_MS;
    return isSpent ? { kind: "quota" } : { retryAfterMs };
  },
  list: { idOf: (listed) => listed.replace(/^models\//, "") },
};
