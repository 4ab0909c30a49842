import { z } from "zod";
import { spokenSchema } from "../conversations/sent-message.ts";

/** What an evaluator may go by, as the `scored_result` database function gives it. */
export const scoredOutputSchema = z.object({
  output: z.string(),
  context: z.string().nullable(),
  /** Dollars. */
  cost: z.number().nullable(),
  latency_ms: z.number().nullable(),
  stop_reason: z.string().nullable(),
  /** Of a conversation: what was said from the first reply on, the output included. */
  steps: z.array(spokenSchema).nullish(),
});

export type ScoredOutput = z.infer<typeof scoredOutputSchema>;
export type CallFacts = Pick<ScoredOutput, "cost" | "latency_ms" | "stop_reason">;
