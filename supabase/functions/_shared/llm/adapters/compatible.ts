import { z } from "zod";
import type { Adapter, Listing } from "./adapter.ts";
import { openai, OPENAI_MODEL } from "./openai.ts";

/** Mistral's, vLLM's and DeepSeek's. */
const STOP_REASONS = new Map<string, "length" | "error">([
  ["model_length", "length"],
  ["abort", "error"],
  ["insufficient_system_resource", "error"],
]);

/** llama.cpp's 500s that no retry can help: it made no grammar of the schema, or its model cannot see. */
const FINAL_ERROR = /^Failed to parse input at pos|image input is not supported/;

/** Beside OpenAI's list, llama.cpp gives one in Ollama's shape. */
const capabilitiesSchema = z.object({ models: z.tuple([z.object({ capabilities: z.array(z.string()) })]) });

/** How llama.cpp and Ollama sign their lists. Both take the effort "none" for any model. */
function readListing({ owned_by: owner }: Record<string, unknown>, list: unknown): Listing {
  if (owner === "llamacpp") {
    const capabilities = capabilitiesSchema.safeParse(list).data?.models[0].capabilities;
    return {
      quote: {},
      rules: () => ({
        effort_is_optional: false,
        enforces_json_mode: false,
        enforces_length: true,
        ...(capabilities && { takes_images: capabilities.includes("multimodal") }),
      }),
    };
  }
  if (owner === "library") return { quote: {}, rules: () => ({ effort_is_optional: false }) };
  return owner === "vllm" ? { quote: {} } : {};
}

export const compatible: Adapter = {
  // A server that offers OpenAI's own models is a proxy in front of OpenAI.
  behind: (baseModel) => (OPENAI_MODEL.test(baseModel) ? openai : undefined),
  // A name does not say whether a model thinks, and an unknown server may refuse the field.
  rules: ({ known }) =>
    known.reasoning_efforts.length > 0
      ? {}
      : { reasoning_efforts: ["none", "low", "medium", "high"], effort_is_optional: true },
  list: { read: readListing },
  stopReason: (given) => STOP_REASONS.get(given),
  failure: ({ message }) => (FINAL_ERROR.test(message) ? { kind: "rejected" } : undefined),
};
