import { z } from "zod";
import { configSummarySchema, type RunSummary } from "../run-summary.ts";
import { compareAll, type Comparison, comparisonSchema, seenFrom } from "./comparisons.ts";
import { cheapestNoWorse, testNonInferiority } from "./non-inferiority.ts";
import { ratedConfigSchema, runVerdict, withIntervals } from "./run-verdict.ts";
import { type PairSums, pairSumsSchema } from "./sums.ts";

/** How much worse than the baseline a configuration may be, on the scale from 0 to 1. */
export const DEFAULT_MARGIN = 0.05;

/** A configuration of another run, as the `baseline_sums` database function gives it. */
export const earlierBaselineSchema = z.object({
  session_id: z.string(),
  session_name: z.string(),
  simulated: z.boolean(),
  finished: z.boolean(),
  same_evaluators: z.boolean(),
  config: configSummarySchema,
  pairs: z.array(pairSumsSchema),
});

export type EarlierBaseline = z.infer<typeof earlierBaselineSchema>;

export const baselineVerdictSchema = ratedConfigSchema.extend({
  warnings: z.array(z.string()),
  comparisons: z
    .array(
      comparisonSchema.extend({
        worst: z.number().describe("The lowest plausible diff, one-sided and corrected"),
        no_worse: z.boolean().describe("Whether b is shown to be at most the margin worse"),
      }),
    )
    .describe("One for each other configuration, with the baseline as a"),
  margin: z.number(),
  cheapest: z.string().nullable().describe("The cheapest configuration that is no_worse"),
});

export type BaselineVerdict = z.infer<typeof baselineVerdictSchema>;
export type BaselineComparison = BaselineVerdict["comparisons"][number];

interface Question {
  summary: RunSummary;
  margin: number;
  alpha: number;
}

function judge(
  config: EarlierBaseline["config"],
  pairs: PairSums[],
  { summary, margin, alpha }: Question,
  comparisons: Comparison[] = compareAll(pairs, alpha),
): Omit<BaselineVerdict, "warnings"> {
  const candidates = testNonInferiority(pairs, config.id, margin, alpha);
  return {
    ...withIntervals(config),
    comparisons: seenFrom(config.id, comparisons).map((comparison) => {
      const candidate = candidates.find(({ id }) => id === comparison.b);
      return { ...comparison, worst: candidate?.worst ?? -1, no_worse: candidate?.noWorse ?? false };
    }),
    margin,
    cheapest: cheapestNoWorse(summary.configs, candidates)?.id ?? null,
  };
}

function stoppingWarnings({ early_stop }: RunSummary): string[] {
  return early_stop?.stopped.length
    ? ["Some configurations were stopped early, so comparisons with them are approximate."]
    : [];
}

/** Corrected over all of the run's pairs, so it never contradicts the run's verdict. Undefined for another run's. */
export function againstOwnBaseline(id: string, question: Question): BaselineVerdict | undefined {
  const { summary } = question;
  const config = summary.configs.find((own) => own.id === id);
  if (!config) return undefined;
  const comparisons = summary.early_stop && runVerdict(summary).comparisons;
  return { ...judge(config, summary.pairs, question, comparisons), warnings: stoppingWarnings(summary) };
}

function warningsAbout(baseline: EarlierBaseline, { configs }: RunSummary): string[] {
  const session = `"${baseline.session_name}"`;
  const shared = Math.max(0, ...baseline.pairs.map(({ n }) => n));
  const scored = Math.max(0, ...configs.map((config) => config.scored));
  const counts = [shared, scored].map((count) => count.toLocaleString("en-US")).join(" of the ");
  return [
    !baseline.same_evaluators &&
      `${session} was scored by different evaluators, so a gap may come from the scoring.`,
    shared < scored &&
      `The baseline has scored ${counts} rows here. Rows match when all their values are equal.`,
    !baseline.finished && `${session} has not finished.`,
    baseline.simulated && `${session} is simulated.`,
  ].filter((warning) => warning !== false);
}

export function againstEarlierBaseline(baseline: EarlierBaseline, question: Question): BaselineVerdict {
  return {
    ...judge(baseline.config, baseline.pairs, question),
    warnings: [...warningsAbout(baseline, question.summary), ...stoppingWarnings(question.summary)],
  };
}
