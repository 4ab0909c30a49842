import type { VendorAdapter } from "./adapter.ts";
import { readListing } from "./openrouter-list.ts";
import type { ChatRequest } from "./shapes.ts";

// Its other 403s are about one request, such as an input that moderation flagged.
const KEY_LIMIT = /Key limit exceeded/i;

/** With no engine named, it may choose one that charges by the page. */
const NATIVE_PDF = [{ id: "file-parser", pdf: { engine: "native" } }];

function holdsPdf({ messages }: Pick<ChatRequest, "messages">): boolean {
  return messages.some(
    ({ content }) => Array.isArray(content) && content.some(({ type }) => type === "file"),
  );
}

export const openrouter: VendorAdapter = {
  name: "OpenRouter",
  baseUrl: "https://openrouter.ai/api/v1",
  // Its endpoints for OpenAI's reasoning models take no temperature, even at the effort "none".
  rules: ({ known }) => (known.takes_sampling === "without_reasoning" ? { takes_sampling: "never" } : {}),
  request: ({ reasoning_effort: effort, ...common }) => ({
    ...common,
    ...(effort && { reasoning: { effort } }),
    ...(holdsPdf(common) && { plugins: NATIVE_PDF }),
    // Without this, it routes to endpoints that ignore parameters without a word.
    provider: { require_parameters: true },
  }),
  failure: ({ status, message }) =>
    status === 403 && KEY_LIMIT.test(message) ? { kind: "quota" } : undefined,
  reportsCost: true,
  imageDetail: "high",
  list: { keyCheckPath: "/key", read: readListing },
};
