import { z } from "zod";
import { spokenSchema } from "../conversations/sent-message.ts";
import { PAIR_WINNERS } from "../evaluators/pairwise-prompt.ts";

export const ROW_FILTERS = ["all", "failed", "errored", "disagreeing"] as const;
/** `position` is the order in which the rows are run. It differs from that of their numbers only with early stopping. */
export const ROW_SORTS = [
  "position",
  "number",
  "lowest_score",
  "highest_score",
  "slowest",
  "costliest",
] as const;

// The defaults stand for what an imported result does not have.
const text = z.string().nullable().default(null);
const figure = z.number().nullable().default(null);
const flag = z.boolean().default(false);

const storedScoreSchema = z.object({
  evaluator_id: text,
  name: z.string(),
  score: figure,
  /** Whether the score reaches its evaluator's threshold. */
  passed: z.boolean().nullable().default(null),
  reason: text,
  error: text,
  cost: figure,
  latency_ms: figure,
  reused: flag,
  simulated: flag,
});

const pairVerdictSchema = z.object({
  evaluator_id: z.string(),
  name: z.string(),
  second_id: z.string().describe("The result that was shown second"),
  winner: z.enum(PAIR_WINNERS).nullable(),
  reason: text,
  error: text,
  cost: figure,
});

/** A result as the database's page functions give it. */
export const storedResultSchema = z.object({
  id: z.string(),
  run_id: z.string(),
  row_id: z.string(),
  config_id: z.string(),
  repeat: figure,
  /** Only an imported result stores its prompt. */
  prompt: text,
  output: text,
  thinking: text,
  context: text,
  /** Of a conversation: what was said from the first reply on. */
  steps: z.array(spokenSchema).nullable().default(null),
  error: text,
  stop_reason: text,
  sent: z.record(z.string(), z.unknown()).nullable().default(null),
  input_tokens: figure,
  output_tokens: figure,
  reasoning_tokens: figure,
  cost: figure,
  latency_ms: figure,
  score: figure,
  scores: z.array(storedScoreSchema),
  shown_first: z
    .array(pairVerdictSchema)
    .default([])
    .describe("The pairwise verdicts for which this output was shown first"),
  reused: flag,
  simulated: flag,
  imported: z.boolean(),
  comments: z.string(),
  commented_by: text,
  created_at: z.string(),
  updated_at: z.string(),
});

/** Not a record, which would drop a column named __proto__. The database has checked the values. */
export const rowValuesSchema = z
  .custom<Record<string, string>>()
  .meta({ type: "object", additionalProperties: { type: "string" } });

export const runRowSchema = z.object({
  id: z.string(),
  position: z.number(),
  /** Its place in the dataset, from 1. */
  number: z.number(),
  variable_values: rowValuesSchema,
  results: z.array(storedResultSchema),
});

export const runRowPageSchema = z.object({ total: z.number(), items: z.array(runRowSchema) });

export type RowFilter = (typeof ROW_FILTERS)[number];
export type RowSort = (typeof ROW_SORTS)[number];
export type StoredScore = z.infer<typeof storedScoreSchema>;
export type StoredResult = z.infer<typeof storedResultSchema>;
export type RunRow = z.infer<typeof runRowSchema>;
export type RunRowPage = z.infer<typeof runRowPageSchema>;
