import { z } from "zod";
import { messagesSchema, type RowValues } from "../prompts/prompt.ts";
import type { Random } from "../random.ts";

export const CANDIDATE_STATUSES = ["trying", "kept", "rejected", "behind", "invalid"] as const;

export const caseSchema = z.object({
  values: z.custom<RowValues>(),
  output: z.string(),
  scores: z.array(z.object({ name: z.string(), score: z.number(), reason: z.string() })),
});

export const candidateSchema = z.object({
  id: z.string(),
  parent: z.string().nullable(),
  messages: messagesSchema,
  status: z.enum(CANDIDATE_STATUSES),
  /** Why it was proposed, and why it was not kept. */
  reason: z.string(),
  problem: z.string().nullable(),
  /** Its scores on the first validation rows, in their order. */
  validation: z.array(z.number()),
  /** Its scores on the train rows that it has run, by position. */
  train: z.record(z.string(), z.number()),
  failures: z.array(caseSchema.extend({ row: z.number() })),
  /** What had been spent when it was decided. */
  spent: z.number(),
  calls: z.number(),
});

export type Case = z.infer<typeof caseSchema>;
export type Candidate = z.infer<typeof candidateSchema>;

export function total(scores: number[]): number {
  return scores.reduce((sum, score) => sum + score, 0);
}

export function meanOf({ validation }: Candidate): number {
  return total(validation) / Math.max(1, validation.length);
}

/** Of equals the earliest, so that a change has to earn its place. */
export function bestOf(pool: Candidate[]): Candidate | undefined {
  return pool.toSorted((one, other) => meanOf(other) - meanOf(one))[0];
}

/**
 * One of those that are best on some validation row, with a chance that grows with the number of such rows.
 * One whose rows others do as well is left out, the weakest first (GEPA; Agrawal and others, 2025).
 */
export function pickParent(pool: Candidate[], random: Random): Candidate | undefined {
  const tops = (pool[0]?.validation ?? []).map((_, row) =>
    Math.max(...pool.map(({ validation }) => validation[row] ?? 0)),
  );
  const rowsOf = ({ validation }: Candidate): number[] =>
    tops.flatMap((top, row) => (validation[row] === top ? [row] : []));
  const front = new Set(pool);
  for (const candidate of pool.toSorted((one, other) => meanOf(one) - meanOf(other))) {
    const others = new Set([...front].filter((other) => other !== candidate).flatMap(rowsOf));
    if (front.size > 1 && rowsOf(candidate).every((row) => others.has(row))) front.delete(candidate);
  }
  const lots = [...front].flatMap((candidate) => rowsOf(candidate).map(() => candidate));
  return lots.length > 0 ? random.pick(lots) : pool[0];
}
