import { z } from "zod";

export const metricsSchema = z.object({
  totalVariants: z.number(),
  /** Those with the status `active`, and the deployed one. */
  activeVariants: z.number(),
  /** Outputs of finished sessions. */
  totalUsage: z.number(),
  /** Their mean score from 0 to 1, without the sandbox's. Null until one is scored. */
  averageSuccessRate: z.number().nullable(),
  /** Dollars spent on sessions, judging included. */
  totalCost: z.number(),
  lastActivity: z.string(),
  /** The best mean of the latest session against that of the one before. */
  performanceTrend: z.enum(["improving", "stable", "declining"]),
});

/** What `task_overview` derives. */
export const taskOverviewSchema = z.object({
  metrics: metricsSchema,
  deployment: z.object({ variantId: z.guid(), version: z.number(), changed: z.boolean() }).nullable(),
});

export type TaskOverview = z.infer<typeof taskOverviewSchema>;
