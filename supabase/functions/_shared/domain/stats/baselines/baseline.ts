import { z } from "zod";
import { formatCount } from "../../format.ts";
import { type ConfigSummary, configSummarySchema, type RunSummary } from "../../runs/run-summary.ts";
import { baselineSentence } from "./baseline-sentence.ts";
import { compareAll, type Comparison, comparisonSchema, seenFrom } from "../verdict/comparisons.ts";
import { baselineCoverageSentence, cover } from "../verdict/coverage.ts";
import { type Candidate, cheapestNoWorse, testNonInferiority } from "./non-inferiority.ts";
import { isHeadToHeadOnly, ratedConfigSchema, runVerdict, withIntervals } from "../verdict/run-verdict.ts";
import { type PairSums, pairSumsSchema } from "../sums.ts";

/** A configuration of another run, as the `baseline_sums` database function gives it. */
export const earlierBaselineSchema = z.object({
  session_id: z.string(),
  session_name: z.string(),
  /** Of its run, less those that early stopping spared it. */
  rows: z.number(),
  simulated: z.boolean(),
  finished: z.boolean(),
  same_evaluators: z.boolean(),
  /** The names of those of the two sessions whose checks were computed by an earlier release. */
  outdated_sessions: z.array(z.string()),
  config: configSummarySchema,
  pairs: z.array(pairSumsSchema),
});

export type EarlierBaseline = z.infer<typeof earlierBaselineSchema>;

export const baselineVerdictSchema = ratedConfigSchema.extend({
  warnings: z.array(z.string()).describe("Those about low coverage come first"),
  comparisons: z
    .array(
      comparisonSchema.extend({
        worst: z.number().describe("The lowest plausible diff, one-sided and corrected"),
        no_worse: z.boolean().describe("Whether b is shown to be at most the margin worse"),
      }),
    )
    .describe("One for each other configuration, with the baseline as a"),
  margin: z.number(),
  cheapest: z
    .string()
    .nullable()
    .describe(
      "The cheapest of the baseline and those that are no_worse. Null when the baseline's cost is unknown, or no comparison covers enough rows",
    ),
  sentence: z.string(),
});

export type BaselineVerdict = z.infer<typeof baselineVerdictSchema>;
export type BaselineComparison = BaselineVerdict["comparisons"][number];

interface Question {
  summary: RunSummary;
  margin: number;
  alpha: number;
}

/** Where the scores chose the last row, the bound does not hold, and only a win that the rule found counts. */
function isNoWorse(comparison: Comparison, candidate: Candidate | undefined): boolean {
  const { low_coverage, method, significant, diff, rows } = comparison;
  if (low_coverage || rows === 0) return false;
  return method === "early_stop" ? significant && diff > 0 : (candidate?.noWorse ?? false);
}

function coverageWarnings(
  baseline: ConfigSummary,
  comparisons: Comparison[],
  { configs }: RunSummary,
): string[] {
  return comparisons
    .filter(({ low_coverage }) => low_coverage)
    .flatMap((comparison) =>
      configs
        .filter(({ id }) => id === comparison.b)
        .map((config) => baselineCoverageSentence(comparison, config, baseline)),
    );
}

function stoppingWarnings({ early_stop }: RunSummary): string[] {
  return early_stop?.stopped.length
    ? ["Some configurations were stopped early, so comparisons with them are approximate."]
    : [];
}

function judge(
  baseline: ConfigSummary,
  tested: { pairs: PairSums[]; comparisons: Comparison[]; warnings: string[] },
  { summary, margin, alpha }: Question,
): BaselineVerdict {
  const candidates = testNonInferiority(tested.pairs, baseline.id, margin, alpha);
  const comparisons = seenFrom(baseline.id, tested.comparisons).map((comparison) => {
    const candidate = candidates.find(({ id }) => id === comparison.b);
    return { ...comparison, worst: candidate?.worst ?? -1, no_worse: isNoWorse(comparison, candidate) };
  });
  const challengers = comparisons
    .filter(({ low_coverage, rows }) => !low_coverage && rows > 0)
    .flatMap((comparison) =>
      summary.configs.filter(({ id }) => id === comparison.b).map((config) => ({ ...config, ...comparison })),
    );
  const noWorse = challengers.filter(({ no_worse }) => no_worse);
  const cheapest = challengers.length > 0 ? cheapestNoWorse(baseline, noWorse) : undefined;
  return {
    ...withIntervals(baseline),
    warnings: [
      ...coverageWarnings(baseline, comparisons, summary),
      ...tested.warnings,
      ...stoppingWarnings(summary),
    ],
    comparisons,
    margin,
    cheapest: cheapest?.id ?? null,
    sentence: baselineSentence({ baseline, challengers, cheapest, margin }),
  };
}

/** Corrected over all of the run's pairs, so it never contradicts the run's verdict. Undefined for another run's. */
export function againstOwnBaseline(id: string, question: Question): BaselineVerdict | undefined {
  const { summary } = question;
  const config = summary.configs.find((own) => own.id === id);
  if (!config) return undefined;
  const { comparisons, head_to_head, sentence } = runVerdict(summary);
  const judged = judge(config, { pairs: summary.pairs, comparisons, warnings: [] }, question);
  return isHeadToHeadOnly(summary, head_to_head) ? { ...judged, sentence } : judged;
}

function warningsAbout(baseline: EarlierBaseline, { configs }: RunSummary): string[] {
  const session = `"${baseline.session_name}"`;
  const shared = Math.max(0, ...baseline.pairs.map(({ n }) => n));
  const scored = Math.max(0, ...configs.map((config) => config.scored));
  const counts = [shared, scored].map(formatCount).join(" of the ");
  return [
    !baseline.same_evaluators &&
      `${session} was scored by different evaluators, so a gap may come from the scoring.`,
    ...baseline.outdated_sessions.map(
      (name) =>
        `"${name}" was scored by checks that have been corrected since, which may hide a gap or make one. Re-score it: checks are free.`,
    ),
    shared < scored &&
      `The baseline has scored ${counts} rows here. Rows match when their variables and expected answers are equal.`,
    !baseline.finished && `${session} has not finished.`,
    baseline.simulated && `${session} is simulated.`,
  ].filter((warning) => warning !== false);
}

function rowsOf(id: string, { rows, early_stop }: RunSummary): number {
  return early_stop?.stopped.find((stop) => stop.id === id)?.rows_run ?? rows;
}

export function againstEarlierBaseline(baseline: EarlierBaseline, question: Question): BaselineVerdict {
  const { summary, alpha } = question;
  const pairs = baseline.pairs.map((pair) =>
    cover(pair, Math.min(baseline.rows, rowsOf(pair.b, summary)), [
      baseline.config,
      ...summary.configs.filter(({ id }) => id === pair.b),
    ]),
  );
  const tested = { pairs, comparisons: compareAll(pairs, alpha), warnings: warningsAbout(baseline, summary) };
  return judge(baseline.config, tested, question);
}
