import { z } from "zod";
import type { CoveredPair } from "./coverage.ts";
import { signTestP } from "../methods/distributions.ts";
import { holm } from "../methods/holm.ts";
import { PAIRED_METHODS, pairedTest } from "../methods/paired.ts";

export const intervalSchema = z.tuple([z.number(), z.number()]);

export const comparisonSchema = z.object({
  a: z.string(),
  b: z.string(),
  diff: z.number().describe("The mean of b − a on the rows that both have"),
  ci: intervalSchema.describe("The 95% interval of diff"),
  p: z.number().describe("Two-sided, before correction"),
  p_adjusted: z.number().describe("Corrected for the number of comparisons"),
  significant: z.boolean().describe("Whether the difference is real, after correction"),
  method: z
    .enum([...PAIRED_METHODS, "early_stop"])
    .describe("With early_stop, p is an upper bound, and diff and ci are approximate"),
  rows: z.number().describe("The rows that both have"),
  rows_possible: z.number().describe("The rows that both would have, but for errors and changed data"),
  low_coverage: z
    .boolean()
    .describe(
      "Under 80% of those rows, or of one side's results, have a score. Nothing is recommended on it",
    ),
  better: z.number().describe("The rows where b scores higher"),
  worse: z.number().describe("The rows where b scores lower"),
  p_rows: z
    .number()
    .nullable()
    .describe(
      "The exact sign test on better and worse, before correction. Null with early_stop, where it does not hold",
    ),
});

export type Comparison = z.infer<typeof comparisonSchema>;

/** An interval that leaves room for a gap this large does not show that two are close. */
const LARGE_GAP = 0.2;

/** Whether a difference goes unproven for want of rows, and not because it is small. */
export function lacksRows({ significant, ci }: Pick<Comparison, "significant" | "ci">): boolean {
  return !significant && Math.max(-ci[0], ci[1]) > LARGE_GAP;
}

export function measurePair(pair: CoveredPair): Omit<Comparison, "p_adjusted" | "significant"> {
  const { a, b, n: rows, possible, lowCoverage, wins: better, losses: worse } = pair;
  return {
    a,
    b,
    ...pairedTest(pair),
    rows,
    rows_possible: possible,
    low_coverage: lowCoverage,
    better,
    worse,
    p_rows: signTestP(better, worse),
  };
}

/** The pairs are one family: together they hold a false finding with a chance of at most alpha. */
export function compareAll(pairs: CoveredPair[], alpha: number): Comparison[] {
  const tested = pairs.map(measurePair);
  const adjusted = holm(tested.map(({ p }) => p));
  return tested.map((comparison, index) => {
    const p_adjusted = adjusted[index] ?? 1;
    return { ...comparison, p_adjusted, significant: p_adjusted < alpha };
  });
}

/** The same comparison, told from the other side. */
export function turned(comparison: Comparison): Comparison {
  const { a, b, diff, ci, better, worse } = comparison;
  return {
    ...comparison,
    a: b,
    b: a,
    diff: 0 - diff,
    ci: [0 - ci[1], 0 - ci[0]],
    better: worse,
    worse: better,
  };
}

/** Those that involve this configuration, each with it as `a`. */
export function seenFrom(id: string, comparisons: Comparison[]): Comparison[] {
  return comparisons
    .filter(({ a, b }) => a === id || b === id)
    .map((comparison) => (comparison.a === id ? comparison : turned(comparison)));
}
