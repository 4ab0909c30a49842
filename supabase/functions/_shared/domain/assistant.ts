import { z } from "zod";
import { messagesSchema } from "./prompt.ts";

export const MOST_SAMPLES = 20;

const wishSchema = z.string().max(20_000);
const valuesSchema = z.record(z.string(), z.string());
const chatTurnSchema = z.object({ role: z.enum(["user", "assistant"]), content: wishSchema });
/** The earlier turns of a refinement chat. */
const chatSchema = z.array(chatTurnSchema).max(100).default([]);

export const promptRequestSchema = z.object({
  /** What to write, or what to change. */
  hint: wishSchema.default(""),
  /** The prompt to start from; the task's first when absent. An empty list starts from the hint alone. */
  messages: messagesSchema.optional(),
  chat: chatSchema,
});

export const promptReplySchema = z.object({
  prompt_content: z.string(),
  prompt_variant: z.object({ content: z.string(), messages: messagesSchema }),
  /** What the assistant did. */
  note: z.string(),
  simulated: z.boolean(),
});

export const samplesRequestSchema = z.object({
  instruction: wishSchema.default(""),
  count: z.number().int().min(1).max(MOST_SAMPLES).default(10),
  /** The dataset that they must not repeat; the task's own samples when absent. */
  dataset_id: z.guid().nullish(),
  chat: chatSchema,
  /** The samples to revise. */
  draft: z.array(valuesSchema).max(MOST_SAMPLES).default([]),
});

const generatedSampleSchema = z.object({ variable_values: valuesSchema, hard: z.boolean() });

export const samplesReplySchema = z.object({
  columns: z.array(z.string()),
  samples: z.array(generatedSampleSchema),
  note: z.string(),
  simulated: z.boolean(),
});

export type ChatTurn = z.infer<typeof chatTurnSchema>;
export type GeneratedSample = z.infer<typeof generatedSampleSchema>;
export type PromptRequest = z.infer<typeof promptRequestSchema>;
export type PromptReply = z.infer<typeof promptReplySchema>;
export type SamplesRequest = z.infer<typeof samplesRequestSchema>;
export type SamplesReply = z.infer<typeof samplesReplySchema>;
