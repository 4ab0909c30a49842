import type { Adapter } from "./adapter.ts";
import { openai, OPENAI_MODEL } from "./openai.ts";

/** Mistral's, vLLM's and DeepSeek's. */
const STOP_REASONS = new Map<string, "length" | "error">([
  ["model_length", "length"],
  ["abort", "error"],
  ["insufficient_system_resource", "error"],
]);

/** llama.cpp's 500 after it has generated in full, when it could not make a grammar of the schema. */
const UNPARSED_OUTPUT = /^Failed to parse input at pos/;

export const compatible: Adapter = {
  // A server that offers OpenAI's own models is a proxy in front of OpenAI.
  behind: (baseModel) => (OPENAI_MODEL.test(baseModel) ? openai : undefined),
  stopReason: (given) => STOP_REASONS.get(given),
  failure: ({ message }) => (UNPARSED_OUTPUT.test(message) ? { kind: "rejected" } : undefined),
};
