import { z } from "zod";
import { configSummarySchema, type RunSummary } from "../runs/run-summary.ts";
import { comparisonSchema, intervalSchema } from "./comparisons.ts";
import { coverPairs } from "./coverage.ts";
import { decideStopped, stoppedSentence } from "./decide-stopped.ts";
import { decide } from "./decide.ts";
import { earlyStopSchema, withSavings } from "./early-stop.ts";
import { meanInterval } from "./mean-interval.ts";
import { verdictSentence } from "./sentence.ts";
import { FINAL_ALPHA } from "./stopping-rule.ts";
import { ALPHA } from "./sums.ts";

const ci = intervalSchema.describe("The 95% interval of the mean");

export const ratedConfigSchema = configSummarySchema.extend({
  ci,
  evaluators: z.array(configSummarySchema.shape.evaluators.element.extend({ ci })),
});

export const runVerdictSchema = z.object({
  configs: z.array(ratedConfigSchema),
  comparisons: z.array(comparisonSchema),
  winner: z.string().nullable().describe("The configuration that beats every other, if one does"),
  sentence: z.string(),
  more_rows: z.number().nullable().describe("About how many more rows would settle the gap at the top"),
  alpha: z.number().describe("A comparison is significant when p_adjusted is below this"),
  early_stop: earlyStopSchema
    .optional()
    .describe("The mean and ci of a stopped configuration are approximate"),
});

export type RatedConfig = z.infer<typeof ratedConfigSchema>;
export type RunVerdict = z.infer<typeof runVerdictSchema>;

export function withIntervals(config: RunSummary["configs"][number]): RatedConfig {
  return {
    ...config,
    ci: meanInterval(config),
    evaluators: config.evaluators.map((evaluator) => ({ ...evaluator, ci: meanInterval(evaluator) })),
  };
}

/** What a run shows. The API and the browser both get it from here. */
export function runVerdict(summary: RunSummary): RunVerdict {
  const { configs, early_stop: stops } = summary;
  const pairs = coverPairs(summary);
  const decision = stops ? decideStopped(configs, pairs, stops) : decide(configs, pairs);
  return {
    configs: configs.map(withIntervals),
    comparisons: decision.comparisons,
    winner: decision.winner,
    sentence: stops ? stoppedSentence(decision, configs, stops) : verdictSentence(decision, configs),
    more_rows: decision.moreRows,
    alpha: stops ? FINAL_ALPHA : ALPHA,
    early_stop: stops && withSavings(stops, configs),
  };
}
