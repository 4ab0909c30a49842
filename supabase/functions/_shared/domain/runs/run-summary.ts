import { z } from "zod";
import { stoppingRecordSchema } from "../stats/stopping/early-stop.ts";
import { pairSumsSchema } from "../stats/sums.ts";
import { gradedPairsSchema, gradedRowsSchema, meetingSchema } from "../stats/judging/sums.ts";

/** One configuration's aggregates, as the `run_summary` database function gives them. Money is in dollars. */
export const configSummarySchema = z.object({
  id: z.string(),
  label: z.string(),
  provider: z.string(),
  model: z.string(),
  prompt_id: z.string(),
  /** Null when the model takes none. */
  temperature: z.number().nullable(),
  mean: z.number().nullable(),
  /** The rows that the mean covers. */
  scored: z.number(),
  /** The sum of those rows' squared scores. */
  squares: z.number(),
  results: z.number(),
  /** Results whose generation or judging failed. */
  errors: z.number(),
  cut_off: z.number(),
  reused: z.number(),
  /** What a call costs. A reused one counts at its original cost here, and as 0 in the total. */
  avg_cost: z.number().nullable(),
  total_cost: z.number().nullable(),
  avg_latency: z.number().nullable(),
  p50_latency: z.number().nullable(),
  p95_latency: z.number().nullable(),
  avg_input_tokens: z.number().nullable(),
  avg_output_tokens: z.number().nullable(),
  /** All that judging was charged, replaced evaluators and failed attempts included. */
  judge_cost: z.number().nullable(),
  /** The part of it that bought the present scores. */
  current_judge_cost: z.number().nullable(),
  evaluators: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      type: z.string(),
      mean: z.number().nullable(),
      scored: z.number(),
      squares: z.number(),
    }),
  ),
});

export const runSummarySchema = z.object({
  configs: z.array(configSummarySchema),
  pairs: z.array(pairSumsSchema),
  rows: z.number(),
  repeats: z.number(),
  /** Set when the run was made to find the cheapest that is no worse than this configuration. */
  goal: z.object({ baseline: z.string(), margin: z.number() }).nullable(),
  early_stop: stoppingRecordSchema.optional(),
  meetings: z.array(meetingSchema).optional(),
  graded: z.array(gradedRowsSchema).optional(),
  graded_pairs: z.array(gradedPairsSchema).optional(),
});

export type ConfigSummary = z.infer<typeof configSummarySchema>;
export type RunSummary = z.infer<typeof runSummarySchema>;

/** The highest mean; of equals, the one that covers most rows, and then the first. */
export function bestConfig<Config extends Pick<ConfigSummary, "mean" | "scored">>(
  configs: Config[],
): Config | undefined {
  return configs.toSorted((a, b) => (b.mean ?? -1) - (a.mean ?? -1) || b.scored - a.scored)[0];
}
