import { z } from "zod";
import { evaluatorSchema } from "../../domain/evaluators/evaluator.ts";
import { LIMITS } from "../../domain/limits.ts";
import { bestOf, CANDIDATE_STATUSES, meanOf } from "../../domain/optimizer/candidates.ts";
import { conclude, testSchema } from "../../domain/optimizer/conclusion.ts";
import { planSchema } from "../../domain/optimizer/plan.ts";
import { poolOf, searchSchema } from "../../domain/optimizer/search.ts";
import { fixedPromptSchema, messagesSchema } from "../../domain/prompts/prompt.ts";
import { runSummarySchema } from "../../domain/runs/run-summary.ts";
import { DEFAULT_MARGIN } from "../../domain/stats/sums.ts";
import { sessionPromptSchema } from "../runs/session.ts";

const model = z.string().min(1).max(200);
const provider = z.string().min(1).max(40);

export const budgetSchema = z.object({
  max_cost: z.number().positive().max(LIMITS.runCapDollars).nullish().describe("Dollars, the test included"),
  max_calls: z
    .number()
    .int()
    .min(1)
    .max(LIMITS.runCalls)
    .nullish()
    .describe("Model calls of every kind, failed ones included"),
});

export const newOptimizationSchema = budgetSchema.extend({
  variant_id: z.guid().optional().describe("The prompt to start from. Or send config_id, or prompt"),
  config_id: z
    .guid()
    .optional()
    .describe("A session's configuration, which also brings that session's dataset and KPIs"),
  prompt: sessionPromptSchema.optional(),
  dataset_id: z.guid().nullish().describe("The task's own samples when absent"),
  kpis: z.array(evaluatorSchema).max(LIMITS.runEvaluators).optional(),
  proposer_model: model.nullish(),
  proposer_provider: provider.nullish(),
  cheaper_model: model
    .nullish()
    .describe("Makes the goal to reach the prompt's present quality on this model"),
  cheaper_provider: provider.nullish(),
  margin: z.number().min(0).max(1).default(DEFAULT_MARGIN),
  seed: z.number().int().min(0).max(1e9).default(0),
});

export const optimizationEstimateSchema = z.object({
  rows: planSchema.shape.rows,
  rewrites: z.number().describe("About how many rewrites the budget pays to validate"),
  test_calls: z.number(),
  test_cost: z.number().nullable().describe("Set aside from the start. Null when a price is unknown"),
  warnings: z.array(z.string()),
});

const ids = z.array(z.string());

export const optimizationSchema = z
  .object({
    id: z.guid(),
    task_id: z.guid(),
    status: z.enum(["in_progress", "paused", "cancelled", "completed"]),
    reason: z.string().nullable().describe("Why it is paused, or why the search ended"),
    ...budgetSchema.shape,
    calls: z.number(),
    cost: z.number(),
    split: z.object({ train: ids, validation: ids, test: ids }),
    settings: fixedPromptSchema
      .omit({ messages: true })
      .extend({ provider, model })
      .describe("What the candidates run with"),
    candidates: z.array(
      z.object({
        id: z.string(),
        parent: z.string().nullable(),
        messages: messagesSchema,
        mean: z
          .number()
          .nullable()
          .describe("On the validation rows, once it has run them all. It flatters the best"),
        status: z.enum(CANDIDATE_STATUSES),
        reason: z.string(),
        problem: z.string().nullable(),
        spent: z.number(),
        calls: z.number(),
      }),
    ),
    best: z.string().nullable().describe("The candidate that does best on the validation rows"),
    is_cheaper_goal: z.boolean(),
    test: testSchema.nullable().describe("Null until the end, and when the original is the best"),
    test_session_id: z.guid().nullable(),
    warnings: z.array(z.string()),
    simulated: z.boolean(),
    created_at: z.string(),
  })
  .meta({ id: "Optimization" });

export type NewOptimization = z.infer<typeof newOptimizationSchema>;
export type NewOptimizationInput = z.input<typeof newOptimizationSchema>;
export type OptimizationEstimate = z.infer<typeof optimizationEstimateSchema>;
export type Optimization = z.infer<typeof optimizationSchema>;

export function repeatWarnings(earlier: number): string[] {
  return earlier > 0
    ? [
        `These test rows have already judged ${earlier === 1 ? "an earlier optimisation" : `${earlier} earlier optimisations`}. Each try is another chance for luck, so confirm a gain on new samples.`,
      ]
    : [];
}

const storedSchema = z.looseObject({
  plan: planSchema,
  search: searchSchema.nullable(),
  test_run_id: z.string().nullable(),
  earlier_tests: z.number(),
  outcome: z
    .object({ summary: z.looseObject({ configs: z.array(z.looseObject({ id: z.string() })) }) })
    .nullable(),
});

/** From what the `read_optimization` database function gives. */
export function toOptimization(answer: unknown): Optimization {
  const { plan, search, outcome, ...stored } = storedSchema.parse(answer);
  const goal = plan.cheaper && { baseline: outcome?.summary.configs[0]?.id, margin: plan.cheaper.margin };
  const candidates = search?.candidates ?? [];
  return optimizationSchema.parse({
    ...stored,
    settings: { ...plan.prompt, ...plan.cheaper },
    candidates: candidates.map((one) => ({ ...one, mean: one.status === "kept" ? meanOf(one) : null })),
    best: ((search && bestOf(poolOf(search, plan))) ?? candidates[0])?.id ?? null,
    is_cheaper_goal: plan.cheaper !== null,
    test: outcome && conclude(runSummarySchema.parse({ ...outcome.summary, repeats: 1, goal })),
    test_session_id: stored.test_run_id,
    warnings: repeatWarnings(stored.earlier_tests),
    simulated: plan.simulated,
  });
}
