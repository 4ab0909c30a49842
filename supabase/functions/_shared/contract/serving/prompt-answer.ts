import { z } from "zod";
import { spokenSchema } from "../../domain/conversations/sent-message.ts";
import { toolCallSchema } from "../../domain/prompts/prompt.ts";

const tokens = z.number().int();

/** What every route that runs one prompt answers, whole or as the last event of a stream. */
export const promptAnswerSchema = z
  .object({
    output: z.string(),
    /** The reasoning that the model showed, which is no part of the output. */
    thinking: z.string().nullable(),
    /** Only when tools were called. They can be sent back as a message's `toolCalls`. */
    tool_calls: z.array(toolCallSchema).optional(),
    /** The output as JSON, when JSON was asked for or a tool was called; otherwise null. */
    parsed: z.unknown(),
    model: z.string(),
    usage: z
      .object({
        input_tokens: tokens,
        cached_tokens: tokens,
        output_tokens: tokens,
        reasoning_tokens: tokens,
        /** The provider reported none, so the figures come from the texts' sizes. */
        estimated: z.boolean(),
      })
      .nullable(),
    /** Dollars; null when the price is unknown. */
    cost: z.number().nullable(),
    latency_ms: z.number(),
    stop_reason: z.string(),
    simulated: z.boolean(),
    transcript: z
      .array(spokenSchema)
      .optional()
      .describe("Of a conversation. Usage, cost and latency are then sums over its calls"),
  })
  .meta({ id: "PromptAnswer" });
export type PromptAnswer = z.infer<typeof promptAnswerSchema>;

const STOP_NOTES = new Map([
  ["length", "Cut off at the token limit. Raise max tokens in Params, or lower the reasoning effort."],
  ["content_filter", "Stopped by the provider's content filter."],
  ["refusal", "The model refused to answer."],
  ["stopped", "Stopped by its caller."],
  ["max_steps", "The model ran out of steps before its last answer."],
]);

/** What a reader should know about an answer that did not end in the usual way. */
export function stopNote(stopReason: string | null): string | undefined {
  return STOP_NOTES.get(stopReason ?? "");
}
