import { z } from "zod";
import { holm } from "./holm.ts";
import { PAIRED_METHODS, pairedTest } from "./paired.ts";
import type { PairSums } from "./sums.ts";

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
  better: z.number().describe("The rows where b scores higher"),
  worse: z.number().describe("The rows where b scores lower"),
});

export type Comparison = z.infer<typeof comparisonSchema>;

/** The pairs are one family: together they hold a false finding with a chance of at most alpha. */
export function compareAll(pairs: PairSums[], alpha: number): Comparison[] {
  const tested = pairs.map(({ a, b, ...sums }) => ({
    a,
    b,
    ...pairedTest(sums),
    rows: sums.n,
    better: sums.wins,
    worse: sums.losses,
  }));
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
