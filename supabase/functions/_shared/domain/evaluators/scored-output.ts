import { z } from "zod";

/** What an evaluator may go by, as the `scored_result` database function gives it. */
export const scoredOutputSchema = z.object({
  output: z.string(),
  context: z.string().nullable(),
  /** Dollars. */
  cost: z.number().nullable(),
  latency_ms: z.number().nullable(),
  stop_reason: z.string().nullable(),
});

export type ScoredOutput = z.infer<typeof scoredOutputSchema>;
export type CallFacts = Pick<ScoredOutput, "cost" | "latency_ms" | "stop_reason">;
