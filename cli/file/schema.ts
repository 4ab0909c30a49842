import { z } from "zod";
import { sessionPromptSchema } from "../../supabase/functions/_shared/contract/runs/session.ts";
import { apiParametersSchema } from "../../supabase/functions/_shared/contract/tasks/api-format.ts";
import { evaluatorSchema } from "../../supabase/functions/_shared/domain/evaluators/evaluator.ts";
import {
  STARTER_RUBRICS,
  type StarterRubric,
} from "../../supabase/functions/_shared/domain/evaluators/starter-rubrics.ts";
import { ENCODINGS, READ_FORMATS, SEPARATORS } from "../../supabase/functions/_shared/domain/files/table.ts";
import { LIMITS } from "../../supabase/functions/_shared/domain/limits.ts";
import { messageSchema } from "../../supabase/functions/_shared/domain/prompts/prompt.ts";
import { FILE_TYPES, VARIABLE_TYPES } from "../../supabase/functions/_shared/domain/prompts/variable.ts";

export const OWN_CODE_DEFAULTS = { timeout: 60, concurrency: 8 };

const path = z.string().min(1);
const label = z.string().trim().min(1).max(60);
const texts = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));
const parameters = z.strictObject(apiParametersSchema.shape).describe("Such as temperature and maxTokens");

const callSettings = {
  parameters: parameters.optional(),
  output_schema: z
    .union([z.string(), z.record(z.string(), z.unknown())])
    .optional()
    .describe("A JSON Schema that the answer must follow"),
};

export const promptFieldsSchema = z.strictObject({
  label: label.optional(),
  file: path
    .optional()
    .describe("Text, which is one user message, or JSON: a list of messages, or these fields"),
  text: z.string().optional().describe("One user message. {column} is filled from each row"),
  messages: z.array(z.strictObject(messageSchema.shape)).max(LIMITS.promptMessages).optional(),
  model: sessionPromptSchema.shape.model.describe("Only on this model, whatever `models` lists"),
  provider: sessionPromptSchema.shape.provider,
  functions: sessionPromptSchema.shape.functions.describe("The tools that the model may call"),
  tool_results: sessionPromptSchema.shape.tool_results,
  max_steps: sessionPromptSchema.shape.max_steps,
  use_schema: sessionPromptSchema.shape.use_schema,
  ...callSettings,
});

const model = z.strictObject({
  model: z.string().min(1).max(200),
  provider: sessionPromptSchema.shape.provider,
  label: label.optional(),
  ...callSettings,
});

const target = z.strictObject({
  label: label.optional(),
  function: z.string().max(200).optional().describe("FILE:NAME, in Python, JavaScript or TypeScript"),
  env: texts.optional().describe("For the function's process. ${VAR} is read from the environment"),
  url: z.string().optional().describe("Is sent each row by POST. ${VAR} is read from the environment"),
  headers: texts.optional().describe("For the URL. ${VAR} is read from the environment"),
});

const evaluator = z.strictObject({
  ...evaluatorSchema.shape,
  name: evaluatorSchema.shape.name.optional(),
  function: z.string().max(200).optional().describe("For the type code: FILE:NAME"),
  rubric: z
    .enum(Object.keys(STARTER_RUBRICS) as StarterRubric[])
    .optional()
    .describe("A ready-made goal for a judge"),
});

const datasetFile = z.strictObject({
  file: path,
  format: z.enum(READ_FORMATS).optional(),
  encoding: z.enum(ENCODINGS).optional(),
  separator: z.enum(SEPARATORS).optional(),
  header: z.boolean().optional(),
  header_row: z.int().min(0).optional(),
  sheet: z.string().optional(),
  chat: z
    .boolean()
    .optional()
    .describe("Whether the last assistant message of `messages` becomes the column `expected`"),
});

export const evaluationFileSchema = z
  .strictObject({
    name: z
      .string()
      .trim()
      .min(1)
      .max(200)
      .optional()
      .describe("Runs under one name share a history. By default, the folder's"),
    task: z.guid().optional().describe("The id of a task on the server, whose history the runs join"),
    dataset: z
      .union([path, z.array(z.record(z.string(), z.unknown())), datasetFile])
      .describe("A file, or a list of rows"),
    variables: z
      .union([
        z.record(z.string(), z.enum(FILE_TYPES)),
        z.array(z.strictObject({ name: z.string(), type: z.enum(VARIABLE_TYPES) })),
      ])
      .optional()
      .describe("The columns whose cells are paths of files, such as { photo: image, contract: file }"),
    prompts: z.array(z.union([path, promptFieldsSchema])).optional(),
    models: z
      .array(z.union([z.string().min(1).max(200), model]))
      .optional()
      .describe("Each prompt runs on each"),
    parameters: parameters.optional(),
    targets: z.array(target).optional().describe("Your own code, beside prompts or without them"),
    evaluators: z.array(evaluator).min(1).max(LIMITS.runEvaluators),
    timeout: z.number().positive().max(86_400).optional().describe("Seconds for one call of your own code"),
    concurrency: z
      .int()
      .min(1)
      .max(LIMITS.ownCallsAtOnce)
      .optional()
      .describe("Calls of your own code at once"),
    repeats: z.int().min(1).max(LIMITS.runRepeats).optional(),
    max_cost: z.number().positive().max(LIMITS.runCapDollars).optional().describe("Dollars"),
    early_stop: z.boolean().optional(),
    reuse: z.boolean().optional().describe("Copy identical earlier model calls"),
    gate: z
      .strictObject({
        min_score: z.number().min(0).max(1).optional(),
        baseline: z.string().min(1).optional().describe("git:REF, a label, or the id of an earlier session"),
        slices: z
          .array(z.string().min(1))
          .optional()
          .describe("Columns on no value of which it may be worse than the baseline"),
      })
      .optional(),
  })
  .meta({ title: "Assay evaluation" });

/** As it is written: defaults would hide which of two settings was given. */
export type EvaluationFile = z.input<typeof evaluationFileSchema>;
export type PromptFields = z.input<typeof promptFieldsSchema>;

export function jsonSchemaText(): string {
  const schema = z.toJSONSchema(evaluationFileSchema, {
    io: "input",
    target: "draft-7",
    unrepresentable: "any",
  });
  return `${JSON.stringify(schema, null, 2)}\n`;
}
