import { z } from "zod";
import { apiParametersSchema } from "../tasks/api-format.ts";
import { evaluatorSchema } from "../../domain/evaluators/evaluator.ts";
import { LIMITS } from "../../domain/limits.ts";
import { runSourceSchema } from "../../domain/runs/own-code.ts";
import { PAUSE_CODES } from "../../domain/runs/pause.ts";
import { messagesSchema } from "../../domain/prompts/prompt.ts";
import { fileTypesSchema } from "../../domain/prompts/variable.ts";
import { answeredToolFields, askedToolFields } from "../tasks/tool-fields.ts";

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

export const NO_SAMPLES = "No samples with variable values found in dataset. Please add samples first.";

const providerSchema = z.string().min(1).max(40);
const modelIdSchema = z.string().min(1).max(200);
const variableTypesSchema = fileTypesSchema
  .nullish()
  .describe("The variables that are an image or a file. The task's when absent");

export const sessionPromptSchema = z.object({
  label: z.string().min(1).max(100).optional(),
  variantId: z.guid().nullish(),
  /** Read from the model's name when absent. */
  provider: providerSchema.optional(),
  model: modelIdSchema.optional(),
  messages: messagesSchema,
  /** With neither `responseFormat` nor `use_schema`, the task's response format applies. */
  parameters: apiParametersSchema.prefault({}),
  ...askedToolFields,
  variable_types: variableTypesSchema,
  output_schema: z.string().max(LIMITS.schemaCharacters).nullish(),
  use_schema: z.boolean().nullish(),
});

const comparedFields = {
  earlier_commit: z
    .string()
    .max(100)
    .nullish()
    .describe("Its commit, when it is here only to be compared with"),
  reuse: z.boolean().nullish().describe("Overrules `config.reuse`"),
};

const targetSchema = z.object({
  label: z.string().min(1).max(100),
  name: modelIdSchema.describe("Stands in a model's place, such as app.py:answer"),
  version: z
    .string()
    .min(1)
    .max(100)
    .nullish()
    .describe("Outputs are reused only within one version, and only when `reuse` is set here"),
  variable_types: variableTypesSchema,
  ...comparedFields,
});

const providedModelSchema = z.object({ provider: providerSchema.optional(), model: modelIdSchema });
const gridModelSchema = z.union([
  modelIdSchema.transform((model) => ({ provider: undefined, model })),
  providedModelSchema,
]);
const kpisSchema = z.array(evaluatorSchema).max(LIMITS.runEvaluators);
const maxCostSchema = z.number().positive().max(LIMITS.runCapDollars);

export const createSessionSchema = z.object({
  id: z.guid().optional(),
  task_id: z.guid(),
  name: z.string().min(1).max(300).optional(),
  description: z.string().max(10_000).default(""),
  /** Only `pending` is kept; any other session starts as `created`. */
  status: z.enum(RUN_STATUSES).optional(),
  prompts: z.array(sessionPromptSchema.extend(comparedFields)).max(LIMITS.runConfigs).default([]),
  /** The user's own code, which a client runs through `code-jobs`. */
  targets: z.array(targetSchema).max(LIMITS.runConfigs).default([]),
  source: runSourceSchema.nullish(),
  /** The task's when absent or empty. */
  kpis: kpisSchema.optional(),
  config: z
    .object({
      /** The task's own samples when absent. */
      dataset_id: z.guid().nullish(),
      repeats: z.number().int().min(1).max(LIMITS.runRepeats).default(1),
      max_cost: maxCostSchema.nullish(),
      /** Each prompt runs on every model at every temperature, in place of its own. */
      models: z.array(gridModelSchema).max(LIMITS.runConfigs).default([]),
      temperatures: z.array(z.number().min(0).max(2)).max(LIMITS.runConfigs).default([]),
      /** Copy your identical earlier calls instead of paying for them again. */
      reuse: z.boolean().default(false),
      /** Run the rows in a random order, and drop a configuration once it is clearly behind. */
      early_stop: z.boolean().default(false),
      /** A configuration's label, or its model. The run then looks for the cheapest that is no worse than it. */
      baseline: z.string().min(1).max(400).nullish(),
      /** How much worse than the baseline still counts as no worse; 0.05 when absent. */
      margin: z.number().min(0).max(1).nullish(),
    })
    .prefault({}),
});

const tableSchema = z
  .object({
    columns: z.array(z.string().min(1)).min(1).max(LIMITS.datasetColumns),
    rows: z.array(z.array(z.string())).min(1).max(LIMITS.datasetRows),
  })
  .refine(
    ({ columns, rows }) => rows.every(({ length }) => length === columns.length),
    "Each row needs one text for each column",
  );

export const newSessionSchema = createSessionSchema
  .extend({ table: tableSchema.optional().describe("Samples for this session alone, in place of a dataset") })
  .refine(({ table, config }) => !(table && config.dataset_id), "Send a table or name a dataset, not both");

export const newCapSchema = z.object({ max_cost: maxCostSchema.optional() });

/** The task's current evaluators when `kpis` is absent or empty. */
export const rescoreSchema = newCapSchema.extend({ kpis: kpisSchema.optional() });

export const estimateSchema = z.object({
  /** Model calls, judging included. */
  calls: z.number(),
  /** Dollars; null when a price is unknown. */
  cost_expected: z.number().nullable(),
  cost_max: z.number().nullable(),
  warnings: z.array(z.string()),
});

/** Before a session exists, the labels tell what `config.baseline` may name. */
export const planEstimateSchema = estimateSchema.extend({ labels: z.array(z.string()) });

export const sessionSchema = z.object({
  id: z.guid(),
  workspace_id: z.guid(),
  task_id: z.guid(),
  /** Counts the task's sessions from 1. */
  number: z.number(),
  name: z.string(),
  description: z.string(),
  status: z.enum(RUN_STATUSES),
  /** Whether it has completed, also if it was archived since. */
  finished: z.boolean(),
  /** Percent. */
  progress: z.number(),
  pause_code: z.enum(PAUSE_CODES).nullable(),
  pause_reason: z.string().nullable(),
  simulated: z.boolean(),
  warnings: z.array(z.string()),
  total_calls: z.number(),
  finished_calls: z.number(),
  /** Outputs and scores that are errors, those of checks included. */
  errors: z.number(),
  /** Dollars, judging included. */
  spent: z.number(),
  variables: z.array(z.string()),
  prompts: z.array(
    sessionPromptSchema.extend({
      id: z.guid(),
      version: z.number().nullable(),
      ...answeredToolFields,
      /** Of a target, which is listed here under the provider `_code`. */
      code_version: z.string().nullable(),
      earlier_commit: z.string().nullable(),
    }),
  ),
  kpis: z.array(evaluatorSchema.extend({ id: z.guid() })),
  /** Null unless it has been scored again. */
  rescore: z
    .object({
      /** How its KPIs differ from those that `undo-rescore` brings back, a sentence each. */
      changes: z.array(z.string()),
      earlier_errors: z.number(),
    })
    .nullable(),
  config: z.object({
    dataset_id: z.guid().nullable(),
    repeats: z.number(),
    max_cost: z.number().nullable(),
    reuse: z.boolean(),
    early_stop: z.boolean(),
    baseline: z.string().nullable(),
    margin: z.number().nullable(),
    /** The grid as it was asked for. Empty when the prompts' own values are used. */
    models: z.array(z.union([modelIdSchema, providedModelSchema])),
    temperatures: z.array(z.number()),
  }),
  source: runSourceSchema.nullable(),
  created_by: z.guid().nullable(),
  created_at: z.string(),
  updated_at: z.string(),
});

export type SessionPrompt = z.infer<typeof sessionPromptSchema>;
export type SessionTarget = z.infer<typeof targetSchema>;
export type Estimate = z.infer<typeof estimateSchema>;
export type PlanEstimate = z.infer<typeof planEstimateSchema>;
export type CreateSessionInput = z.input<typeof createSessionSchema>;
export type PromptInput = NonNullable<CreateSessionInput["prompts"]>[number];
export type NewSession = z.infer<typeof newSessionSchema>;
export type CreateSession = z.infer<typeof createSessionSchema>;
export type Session = z.infer<typeof sessionSchema>;
