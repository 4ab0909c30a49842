import type { ChatCompletionCreateParamsNonStreaming } from "openai/resources/chat/completions";
import { z } from "zod";

/** `max_tokens` is deprecated at OpenAI alone. It is the one cap that Ollama reads. */
export type ChatRequest = Omit<ChatCompletionCreateParamsNonStreaming, "max_tokens"> & {
  max_tokens?: number;
};

export const providerErrorSchema = z.object({
  message: z.string().catch(""),
  type: z.string().catch(""),
  code: z.union([z.string(), z.number()]).catch(""),
  details: z.unknown().optional(),
});
export type ProviderError = z.infer<typeof providerErrorSchema> & { status: number };

/**
 * `rate_limit` and `transient` are worth retrying, `timeout` may have been billed, `quota` and `key` will fail
 * every call on the connection, and `rejected` is final for this call.
 */
export type FailureKind = "rate_limit" | "transient" | "timeout" | "quota" | "key" | "rejected";

export interface Failure {
  kind: FailureKind;
  message: string;
  retryAfterMs?: number;
  /** Set when the provider began an answer and broke it off. */
  stopReason?: string;
}
