import { z } from "zod";
import { evaluatorSchema } from "../../domain/evaluators/evaluator.ts";
import { LIMITS } from "../../domain/limits.ts";
import { describeFall, fallSchema } from "../../domain/stats/live/fall.ts";
import { meanInterval } from "../../domain/stats/methods/mean-interval.ts";
import { intervalSchema } from "../../domain/stats/verdict/comparisons.ts";

export const monitorSettingsSchema = z.object({
  sample_rate: z.number().min(0).max(1).describe("The share of calls that is scored. 0 switches it off"),
  kpis: z.array(evaluatorSchema).max(LIMITS.runEvaluators).default([]),
  max_cost_per_day: z.number().positive().max(LIMITS.runCapDollars).nullish(),
  webhook_url: z
    .url({ protocol: /^https?$/ })
    .max(2000)
    .nullish(),
});

const figuresSchema = z.object({
  version: z.number(),
  calls: z.number(),
  errors: z.number(),
  cost: z.number(),
  avg_latency: z.number().nullable(),
  scored: z.number(),
  mean: z.number().nullable(),
  ci: intervalSchema,
  rated: z.number(),
  feedback_mean: z.number().nullable(),
});

const alertSchema = fallSchema.extend({
  id: z.guid(),
  created_at: z.string(),
  dismissed_at: z.string().nullable(),
  problem: z.string().nullable().describe("Why it could not be sent"),
});

export const monitorSchema = monitorSettingsSchema
  .extend({
    webhook_url: z.string().nullable().describe("Null for a reviewer"),
    spent_today: z.number(),
    problem: z.string().nullable().describe("Why the latest sampled call has no score"),
    versions: z.array(figuresSchema),
    days: z
      .array(figuresSchema.extend({ day: z.string() }))
      .describe("Each version on each of the last 30 UTC days"),
    alerts: z.array(alertSchema.extend({ message: z.string() })),
  })
  .meta({ id: "Monitor" });

export type MonitorSettings = z.input<typeof monitorSettingsSchema>;
export type Monitor = z.infer<typeof monitorSchema>;

const sumsSchema = z.looseObject({
  timed: z.number(),
  latency_ms: z.number(),
  scored: z.number(),
  score_sum: z.number(),
  score_squares: z.number(),
  rated: z.number(),
  feedback_sum: z.number(),
});
const storedSchema = z.looseObject({
  versions: z.array(sumsSchema),
  days: z.array(sumsSchema),
  alerts: z.array(alertSchema),
});

function figuresOf(sums: z.infer<typeof sumsSchema>): object {
  const per = (total: number, count: number): number | null => (count > 0 ? total / count : null);
  const mean = per(sums.score_sum, sums.scored);
  return {
    ...sums,
    mean,
    ci: meanInterval({ mean, scored: sums.scored, squares: sums.score_squares }),
    avg_latency: per(sums.latency_ms, sums.timed),
    feedback_mean: per(sums.feedback_sum, sums.rated),
  };
}

/** From what the `read_monitor` database function gives. */
export function toMonitor(answer: unknown): Monitor {
  const { versions, days, alerts, ...settings } = storedSchema.parse(answer);
  return monitorSchema.parse({
    ...settings,
    versions: versions.map(figuresOf),
    days: days.map(figuresOf),
    alerts: alerts.map((alert) => ({ ...alert, message: describeFall(alert) })),
  });
}
