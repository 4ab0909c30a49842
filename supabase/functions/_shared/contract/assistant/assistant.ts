import { z } from "zod";
import { messagesSchema } from "../../domain/prompts/prompt.ts";

export const MOST_SAMPLES = 20;

const wishSchema = z.string().max(20_000);
const valuesSchema = z.record(z.string(), z.string());
const chatTurnSchema = z.object({ role: z.enum(["user", "assistant"]), content: wishSchema });
/** The earlier turns of a refinement chat. */
const chatSchema = z.array(chatTurnSchema).max(100).default([]);

export const promptRequestSchema = z.object({
  /** What to write, or what to change. */
  hint: wishSchema.default(""),
  /** The prompt to work on. When absent, the answer is an alternative to the task's first. */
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

export const oneSampleRequestSchema = z.object({
  additionToPrompt: wishSchema.nullish(),
  /** Another name for `additionToPrompt`. */
  instruction: wishSchema.nullish(),
});

export const improvementSchema = z.object({
  /** The session that compares the original with the rewrite. */
  session_id: z.guid(),
  messages: messagesSchema,
  note: z.string(),
  /** How many failures the model read. */
  cases: z.number(),
  held_out: z.number(),
  simulated: z.boolean(),
});

export type Improvement = z.infer<typeof improvementSchema>;
export type ChatTurn = z.infer<typeof chatTurnSchema>;
export type GeneratedSample = z.infer<typeof generatedSampleSchema>;
export type PromptRequest = z.infer<typeof promptRequestSchema>;
export type PromptReply = z.infer<typeof promptReplySchema>;
export type SamplesRequest = z.infer<typeof samplesRequestSchema>;
export type SamplesReply = z.infer<typeof samplesReplySchema>;
