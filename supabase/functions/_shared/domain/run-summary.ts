import { z } from "zod";

/** One configuration's aggregates, as the `run_summary` database function gives them. Money is in dollars. */
export const configSummarySchema = z.object({
  id: z.string(),
  label: z.string(),
  provider: z.string(),
  model: z.string(),
  mean: z.number().nullable(),
  /** The rows that the mean covers. */
  scored: z.number(),
  results: z.number(),
  /** Results whose generation or judging failed. */
  errors: z.number(),
  cut_off: z.number(),
  avg_cost: z.number().nullable(),
  total_cost: z.number().nullable(),
  avg_latency: z.number().nullable(),
  judge_cost: z.number().nullable(),
  evaluators: z.array(
    z.object({ id: z.string(), name: z.string(), mean: z.number().nullable(), scored: z.number() }),
  ),
});

export const runSummarySchema = z.object({ configs: z.array(configSummarySchema) });

export type ConfigSummary = z.infer<typeof configSummarySchema>;
export type RunSummary = z.infer<typeof runSummarySchema>;
