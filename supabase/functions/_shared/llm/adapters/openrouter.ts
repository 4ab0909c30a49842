import type { VendorAdapter } from "./adapter.ts";
import { readListing } from "./openrouter-list.ts";

// Its other 403s are about one request, such as an input that moderation flagged.
const KEY_LIMIT = /Key limit exceeded/i;

export const openrouter: VendorAdapter = {
  name: "OpenRouter",
  baseUrl: "https://openrouter.ai/api/v1",
  // Its endpoints for OpenAI's reasoning models take no temperature, even at the effort "none".
  rules: ({ known }) => (known.takes_sampling === "without_reasoning" ? { takes_sampling: "never" } : {}),
  request: ({ reasoning_effort: effort, ...common }) => ({
    ...common,
    ...(effort && { reasoning: { effort } }),
    // Without this, it routes to endpoints that ignore parameters without a word.
    provider: { require_parameters: true },
  }),
  failure: ({ status, message }) =>
    status === 403 && KEY_LIMIT.test(message) ? { kind: "quota" } : undefined,
  reportsCost: true,
  list: { keyCheckPath: "/key", read: readListing },
};
