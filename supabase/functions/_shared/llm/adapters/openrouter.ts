import type { Adapter } from "./adapter.ts";

// Its other 403s are about one request, such as an input that moderation flagged.
const KEY_LIMIT = /Key limit exceeded/i;

export const openrouter: Adapter = {
  request: ({ reasoning_effort: effort, ...common }) => ({
    ...common,
    ...(effort && { reasoning: { effort } }),
    // Without this, it routes to endpoints that ignore parameters without a word.
    provider: { require_parameters: true },
  }),
  failure: ({ status, message }) =>
    status === 403 && KEY_LIMIT.test(message) ? { kind: "quota" } : undefined,
  list: { keyCheckPath: "/key" },
};
