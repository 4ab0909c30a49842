import { z } from "zod";
import { LIMITS } from "../../domain/limits.ts";
import { callerWarningsSchema } from "./caller-warnings.ts";
import { promptAnswerSchema } from "./prompt-answer.ts";
import { fixedPromptSchema, messagesSchema } from "../../domain/prompts/prompt.ts";
import { asText } from "../../domain/datasets/sample-value.ts";
import { sessionPromptSchema } from "../runs/session.ts";
import { answeredToolFields, askedToolFields } from "../tasks/tool-fields.ts";

export const LONGEST_TITLE = 200;

const { provider, model, parameters, variable_types, output_schema, use_schema } = sessionPromptSchema.shape;
const titleSchema = z.string().trim().min(1).max(LONGEST_TITLE);
export const versionNumberSchema = z.number().int().min(1).max(1_000_000);

/** A prompt with its model, as every kind of version stores it. */
export const storedPromptSchema = fixedPromptSchema.extend({ provider: z.string(), model: z.string() });
export type StoredPrompt = z.infer<typeof storedPromptSchema>;

export const savePromptSchema = z.object({
  id: z.guid().optional().describe("Of an existing saved prompt, to save its next version"),
  prompt_title: titleSchema,
  prompt_content: z.string().nullish().describe("One user message, when there are no messages"),
  messages: messagesSchema.nullish(),
  parameters: parameters.unwrap().nullish(),
  output_schema,
  use_schema,
  variable_types,
  ...askedToolFields,
  config: z
    .object({
      provider,
      model,
      params: parameters.unwrap().nullish(),
      ...askedToolFields,
      messages: messagesSchema.nullish(),
    })
    .nullish(),
  selection_reason: z.string().max(10_000).nullish(),
  config_id: z
    .guid()
    .nullish()
    .describe("Saves that configuration exactly as it was run, with its score, cost and latency"),
  evaluation_session_id: z.guid().nullish(),
  task_id: z.guid().nullish(),
  make_live: z.boolean().default(true),
});

export const savedPromptChangesSchema = z.object({
  prompt_title: titleSchema.optional(),
  live_version: versionNumberSchema.optional(),
  keep_calls: z
    .boolean()
    .optional()
    .describe("Switching it off also erases the inputs and outputs that are stored"),
  retention_days: z.number().int().min(1).max(365).optional().describe("How long its calls are kept"),
});

export const measuredSchema = z.object({
  mean: z.number().nullable(),
  scored: z.number(),
  avg_cost: z.number().nullable(),
  avg_latency: z.number().nullable(),
  simulated: z.boolean(),
});

export const savedVersionSchema = z
  .object({
    version: z.number(),
    prompt_content: z.string(),
    messages: messagesSchema,
    parameters: parameters.unwrap(),
    output_schema: z.string(),
    use_schema: z.boolean(),
    variables: z.array(z.string()),
    variable_types,
    config: z.object({
      provider: z.string(),
      model: z.string(),
      params: parameters.unwrap(),
      ...answeredToolFields,
      messages: messagesSchema,
    }),
    selection_reason: z.string(),
    evaluation_session_id: z.guid().nullable(),
    task_id: z.guid().nullable(),
    config_id: z.guid().nullable(),
    measured: measuredSchema.nullable(),
    created_by: z.guid().nullable().describe("Who saved this version"),
    created_at: z.string(),
  })
  .meta({ id: "SavedPromptVersion" });

/** With the fields of its live version. */
export const savedPromptSchema = savedVersionSchema
  .extend({
    id: z.guid(),
    workspace_id: z.guid(),
    prompt_title: z.string(),
    latest_version: z.number(),
    keep_calls: z.boolean(),
    retention_days: z.number(),
    updated_at: z.string(),
  })
  .meta({ id: "SavedPrompt" });

export const changedPromptSchema = savedPromptSchema.extend({ warnings: callerWarningsSchema });

export const promptCallSchema = z
  .object({
    id: z.guid(),
    version: z.number(),
    variable_values: z.record(z.string(), z.string()).nullable(),
    output: z.string().nullable(),
    thinking: z.string().nullable(),
    error: z.string().nullable(),
    stop_reason: z.string().nullable(),
    cost: z.number().nullable(),
    latency_ms: z.number().nullable(),
    simulated: z.boolean(),
    score: z.number().nullable().describe("The monitor's"),
    scores: z
      .array(z.object({ name: z.string(), score: z.number(), reason: z.string().optional() }))
      .nullable(),
    feedback_score: z.number().nullable(),
    comment: z.string().nullable(),
    correction: z.string().nullable(),
    created_at: z.string(),
  })
  .meta({ id: "PromptCall" });

const share = z.coerce.number().min(0).max(1);

export const callFilterSchema = z.object({
  version: z.coerce.number().pipe(versionNumberSchema).optional(),
  search: z
    .string()
    .max(1000)
    .regex(/^[^\0]*$/)
    .optional()
    .describe("In its id, inputs, output, error, comment or correction"),
  max_score: share.optional(),
  max_feedback: share.optional(),
  has_feedback: z.stringbool().optional(),
  has_error: z.stringbool().optional(),
});

export const feedbackSchema = z
  .object({
    score: z.union([z.number().min(0).max(1), z.boolean().transform(Number)]).nullish(),
    comment: z.string().max(10_000).nullish(),
    correction: z.string().max(200_000).nullish().describe("The answer that it should have given"),
  })
  .refine((feedback) => Object.keys(feedback).length > 0, "Send a score, a comment or a correction");

export const addCallsSchema = z.object({
  call_ids: z.array(z.guid()).min(1).max(1000),
  dataset_id: z.guid(),
  output_column: z
    .string()
    .trim()
    .min(1)
    .max(LIMITS.columnNameLength)
    .optional()
    .describe("Also stores each output, in this column"),
});

/** A value that is not text is sent as JSON. */
export const callValuesSchema = z.record(z.string(), z.unknown().transform(asText));
export const versionedAnswerSchema = promptAnswerSchema
  .extend({
    version: z.number(),
    call_id: z.guid().optional().describe("Of a saved prompt. Feedback goes to it"),
  })
  .meta({ id: "VersionedAnswer" });

export type SavePromptInput = z.input<typeof savePromptSchema>;
export type SavePrompt = z.infer<typeof savePromptSchema>;
export type SavedPromptChanges = z.infer<typeof savedPromptChangesSchema>;
export type SavedVersion = z.infer<typeof savedVersionSchema>;
export type SavedPrompt = z.infer<typeof savedPromptSchema>;
export type PromptCall = z.infer<typeof promptCallSchema>;
export type VersionedAnswer = z.infer<typeof versionedAnswerSchema>;
export type CallFilter = z.infer<typeof callFilterSchema>;
