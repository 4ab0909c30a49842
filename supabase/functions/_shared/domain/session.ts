import { z } from "zod";
import { LIMITS } from "./limits.ts";
import { messagesSchema, parametersSchema, toolsSchema } from "./prompt.ts";

export const RUN_STATUSES = [
  "pending",
  "created",
  "not_started",
  "in_progress",
  "paused",
  "cancelled",
  "completed",
  "archived",
] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

const providerSchema = z.string().min(1).max(40);
const modelIdSchema = z.string().min(1).max(200);

export const sessionPromptSchema = z.object({
  label: z.string().min(1).max(100).optional(),
  variantId: z.guid().nullish(),
  /** Read from the model's name when absent. */
  provider: providerSchema.optional(),
  model: modelIdSchema.optional(),
  messages: messagesSchema,
  /** With neither `responseFormat` nor `use_schema`, the task's response format applies. */
  parameters: parametersSchema
    .extend({ responseFormat: z.enum(["text", "json", "structured"]).nullish() })
    .prefault({}),
  functions: toolsSchema.nullish(),
  output_schema: z.string().max(500_000).nullish(),
  use_schema: z.boolean().nullish(),
});

export const kpiSchema = z.object({
  name: z.string().trim().min(1).max(200),
  goal: z.string().max(20_000).default(""),
  instructions: z.string().max(20_000).default(""),
  type: z.enum(["judge"]).default("judge"),
  expected_column: z.string().min(1).max(200).nullish(),
  provider: providerSchema.nullish(),
  model: modelIdSchema.nullish(),
  weight: z.number().min(0.001).max(1000).default(1),
  pass_threshold: z.number().min(0).max(1).default(0.6),
});

export const createSessionSchema = z.object({
  id: z.guid().optional(),
  task_id: z.guid(),
  name: z.string().min(1).max(300).optional(),
  description: z.string().max(10_000).default(""),
  /** Only `pending` is kept; any other session starts as `created`. */
  status: z.enum(RUN_STATUSES).optional(),
  prompts: z.array(sessionPromptSchema).min(1).max(LIMITS.runConfigs),
  /** The task's when absent or empty. */
  kpis: z.array(kpiSchema).max(LIMITS.runEvaluators).optional(),
  config: z
    .object({
      /** The task's own samples when absent. */
      dataset_id: z.guid().nullish(),
      repeats: z.number().int().min(1).max(LIMITS.runRepeats).default(1),
      max_cost: z.number().positive().max(1_000_000).nullish(),
    })
    .prefault({}),
});

export const sessionSchema = z.object({
  id: z.guid(),
  task_id: z.guid(),
  name: z.string(),
  description: z.string(),
  status: z.enum(RUN_STATUSES),
  /** Percent. */
  progress: z.number(),
  pause_code: z.string().nullable(),
  pause_reason: z.string().nullable(),
  simulated: z.boolean(),
  total_calls: z.number(),
  finished_calls: z.number(),
  failed_calls: z.number(),
  /** Dollars, judging included. */
  spent: z.number(),
  variables: z.array(z.string()),
  prompts: z.array(sessionPromptSchema.extend({ id: z.guid(), version: z.number().nullable() })),
  kpis: z.array(kpiSchema.extend({ id: z.guid() })),
  config: z.object({ dataset_id: z.guid().nullable(), repeats: z.number(), max_cost: z.number().nullable() }),
  created_at: z.string(),
  updated_at: z.string(),
});

export type SessionPrompt = z.infer<typeof sessionPromptSchema>;
export type Kpi = z.infer<typeof kpiSchema>;
export type CreateSessionInput = z.input<typeof createSessionSchema>;
export type CreateSession = z.infer<typeof createSessionSchema>;
export type Session = z.infer<typeof sessionSchema>;

export function progressPercent(run: { finished_calls: number; total_calls: number }): number {
  return run.total_calls === 0 ? 0 : Math.floor((100 * run.finished_calls) / run.total_calls);
}
