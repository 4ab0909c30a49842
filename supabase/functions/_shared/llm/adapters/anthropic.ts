import { z } from "zod";
import type { VendorAdapter } from "./adapter.ts";

/** Claude refuses top_p beside a temperature, whoever serves it. */
export const CLAUDE_SAMPLING = { max_temperature: 1, takes_top_p: false };

// An empty balance, and a limit that the user set, come as a 400. The tier's monthly limit comes as a 429.
const NO_FUNDS = /credit balance is too low|You have reached your specified/i;
const spendLimitSchema = z.object({ error_code: z.literal("enforced_spend_limit_reached") });

export const anthropic: VendorAdapter = {
  name: "Anthropic",
  baseUrl: "https://api.anthropic.com/v1",
  rules: () => ({
    ...CLAUDE_SAMPLING,
    reasoning_efforts: [],
    takes_penalties: false,
    takes_seed: false,
    takes_blank_stops: false,
    takes_loose_json: false,
  }),
  failure: ({ message, details }) =>
    NO_FUNDS.test(message) || spendLimitSchema.safeParse(details).success ? { kind: "quota" } : undefined,
  // The list is not part of the compatible layer.
  list: {
    headers: (apiKey) => ({ authorization: null, "x-api-key": apiKey, "anthropic-version": "2023-06-01" }),
    query: { limit: 1000 },
  },
};
