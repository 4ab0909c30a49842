import { z } from "zod";
import { configSummarySchema, type RunSummary } from "../../runs/run-summary.ts";
import { comparisonSchema, intervalSchema } from "./comparisons.ts";
import { coverPairs } from "./coverage.ts";
import { decideStopped, stoppedSentence } from "../stopping/decide-stopped.ts";
import { decide } from "./decide.ts";
import { disputeOf, disputeSchema } from "./dispute.ts";
import { earlyStopSchema, withSavings } from "../stopping/early-stop.ts";
import { meanInterval } from "../methods/mean-interval.ts";
import { rowFindings, rowFindingSchema } from "./row-findings.ts";
import { verdictSentence } from "./sentence.ts";
import { FINAL_ALPHA } from "../stopping/stopping-rule.ts";
import { ALPHA } from "../sums.ts";
import {
  correctedComparisons,
  correctedComparisonSchema,
  correctedSchema,
  correctedScore,
} from "../judging/corrected.ts";
import {
  decideHeadToHead,
  headToHead,
  headToHeadSchema,
  rankings,
  rankingSchema,
} from "../judging/head-to-head.ts";

const ci = intervalSchema.describe("The 95% interval of the mean");

export const ratedConfigSchema = configSummarySchema.extend({
  ci,
  evaluators: z.array(
    configSummarySchema.shape.evaluators.element.extend({
      ci,
      corrected: correctedSchema.nullable().default(null),
    }),
  ),
});

export const runVerdictSchema = z.object({
  configs: z.array(ratedConfigSchema),
  comparisons: z.array(comparisonSchema),
  winner: z.string().nullable().describe("The configuration that beats every other, if one does"),
  sentence: z.string(),
  dispute: disputeSchema
    .nullable()
    .default(null)
    .describe("Significant evidence against the winner, from people or a pairwise KPI"),
  row_findings: z
    .array(rowFindingSchema)
    .describe("Claims about rows, never about means. The most telling comes first"),
  head_to_head: z
    .array(headToHeadSchema)
    .default([])
    .describe("For each pairwise KPI and each pair that meets"),
  rankings: z
    .array(rankingSchema)
    .default([])
    .describe("Bradley–Terry, where all pairs of three or more have met"),
  corrected_comparisons: z.array(correctedComparisonSchema).default([]),
  more_rows: z.number().nullable().describe("About how many more rows would settle the gap at the top"),
  alpha: z.number().describe("A comparison is significant when p_adjusted is below this"),
  early_stop: earlyStopSchema
    .optional()
    .describe("The mean and ci of a stopped configuration are approximate"),
});

export type RatedConfig = z.infer<typeof ratedConfigSchema>;
export type RunVerdict = z.infer<typeof runVerdictSchema>;

export function withIntervals(
  config: RunSummary["configs"][number],
  graded: RunSummary["graded"] = [],
): RatedConfig {
  return {
    ...config,
    ci: meanInterval(config),
    evaluators: config.evaluators.map((evaluator) => {
      const { rows = [] } = graded.find(({ evaluator_id }) => evaluator_id === evaluator.id) ?? {};
      return {
        ...evaluator,
        ci: meanInterval(evaluator),
        corrected: correctedScore(rows, config.id, evaluator),
      };
    }),
  };
}

/** With no evaluator that gives a score, the pairwise judges decide. */
export function isHeadToHeadOnly(
  { configs }: { configs: Array<{ evaluators: unknown[] }> },
  meetings: unknown[],
): boolean {
  return meetings.length > 0 && configs.every(({ evaluators }) => evaluators.length === 0);
}

/** What a run shows. The API and the browser both get it from here. */
export function runVerdict(summary: RunSummary): RunVerdict {
  const { configs, early_stop: stops } = summary;
  const pairs = coverPairs(summary);
  const decision = stops ? decideStopped(configs, pairs, stops) : decide(configs, pairs);
  const alpha = stops ? FINAL_ALPHA : ALPHA;
  const meetings = headToHead(summary);
  const verdict = {
    configs: configs.map((config) => withIntervals(config, summary.graded)),
    comparisons: decision.comparisons,
    winner: decision.winner,
    sentence: stops ? stoppedSentence(decision, configs, stops) : verdictSentence(decision, configs),
    row_findings: rowFindings(decision, summary, alpha),
    more_rows: decision.moreRows,
    alpha,
    early_stop: stops && withSavings(stops, configs),
    head_to_head: meetings,
    rankings: rankings(meetings, configs.length),
    corrected_comparisons: correctedComparisons(summary),
    ...(isHeadToHeadOnly(summary, meetings) && { ...decideHeadToHead(meetings, configs), comparisons: [] }),
  };
  return { ...verdict, dispute: disputeOf(verdict) };
}
