import { z } from "zod";
import { formatPercent, formatPoints } from "../format.ts";
import type { RunSummary } from "../runs/run-summary.ts";
import { againstOwnBaseline } from "../stats/baselines/baseline.ts";
import { intervalSchema } from "../stats/verdict/comparisons.ts";
import { runVerdict } from "../stats/verdict/run-verdict.ts";
import { formatPointRange, rowsOf } from "../stats/verdict/sentence.ts";

const sideSchema = z.object({ mean: z.number().nullable(), avg_cost: z.number().nullable() });

export const testSchema = z.object({
  rows: z.number(),
  diff: z.number().describe("The best less the original"),
  ci: intervalSchema,
  p: z.number(),
  significant: z.boolean().describe("Whether a gain is shown"),
  recommended: z.boolean().describe("Whether the goal is shown to be met: a gain, or no worse for less"),
  original: sideSchema,
  best: sideSchema,
  sentence: z.string(),
});

export type Test = z.infer<typeof testSchema>;

/** The verdict of the one run on the test rows. Its configurations are the original and the best. */
export function conclude(summary: RunSummary): Test | null {
  const verdict = runVerdict(summary);
  const [original, best] = verdict.configs;
  const [comparison] = verdict.comparisons;
  if (!original || !best || !comparison) return null;
  const { rows, diff, ci, p, low_coverage } = comparison;
  const significant = verdict.winner === best.id;
  const baseline =
    summary.goal &&
    againstOwnBaseline(original.id, { summary, margin: summary.goal.margin, alpha: verdict.alpha });
  const recommended = baseline ? baseline.cheapest === best.id : significant;
  const scores = `On ${rowsOf(rows, "test ")} that it never saw, the best prompt scores ${formatPercent(best.mean ?? 0)} and the original ${formatPercent(original.mean ?? 0)}.`;
  const gap = `${formatPoints(diff)} points (${formatPointRange(ci)})`;
  const gain = significant ? `The gain of ${gap} is real.` : `That is ${gap}, which shows no gain.`;
  const finding = low_coverage ? verdict.sentence : `${scores} ${baseline?.sentence ?? gain}`;
  const sentence = recommended ? finding : `${finding} Keep the original.`;
  return testSchema.parse({ rows, diff, ci, p, significant, recommended, original, best, sentence });
}

/** Of an optimisation that ended with nothing to test. */
export function keepingSentence(candidates: Array<{ mean: number | null }>): string {
  if (candidates.length > 1) return "No rewrite is shown to be better. Keep the original.";
  return candidates[0]?.mean === 1
    ? "The original already passes every validation row, so no rewrite was tried. Add harder samples."
    : "No rewrite was tried. Keep the original.";
}
