import { z } from "zod";
import { evaluatorVariables } from "../../domain/evaluators/evaluator-template.ts";
import { LIMITS } from "../../domain/limits.ts";
import { hasText, promptSchema, requiredColumns } from "../../domain/prompts/prompt.ts";
import { asText } from "../../domain/datasets/sample-value.ts";

export const LONGEST_DATASET_NAME = 300;

export const datasetBodySchema = z.object({
  name: z.string().trim().min(1).max(LONGEST_DATASET_NAME),
  description: z.string().max(10_000).optional(),
});

export const datasetSchema = z
  .object({
    id: z.guid(),
    workspace_id: z.guid(),
    name: z.string(),
    description: z.string(),
    task_id: z.guid().nullable().describe("Set on the dataset that holds a task's own samples"),
    columns: z.array(z.string()),
    row_count: z.number(),
    created_at: z.string(),
    updated_at: z.string(),
  })
  .meta({ id: "Dataset" });

export const sampleValuesSchema = z
  .record(z.string().min(1).max(LIMITS.columnNameLength), z.unknown().transform(asText))
  .refine((values) => Object.keys(values).length > 0, "A sample needs at least one value");

export const sampleBodySchema = z.object({ variable_values: sampleValuesSchema });

export const sampleSchema = z
  .object({
    id: z.guid(),
    dataset_id: z.guid(),
    // Not a record, which would drop a column named __proto__.
    variable_values: z.unknown().meta({ type: "object", additionalProperties: { type: "string" } }),
    generated: z.boolean(),
    created_at: z.string(),
    updated_at: z.string(),
  })
  .meta({ id: "DatasetSample" });

export const SAMPLE_COLUMNS = "id, dataset_id, variable_values, generated, created_at, updated_at";

/** The select that gives `columnsReadBy` its tasks. */
export const COLUMN_READERS =
  "variants(messages, tools), evaluators(type, goal, instructions, options, expected_column)";

interface ColumnReaders {
  variants: Array<{ messages: unknown; tools: unknown }>;
  evaluators: Array<{
    type: string;
    goal: string;
    instructions: string;
    options: unknown;
    expected_column: string | null;
  }>;
}

/** What these tasks' prompts and evaluators read from a sample. Each name is a column, or a path into one. */
export function columnsReadBy(tasks: ColumnReaders[]): { prompted: string[]; expected: string[] } {
  const prompts = tasks.flatMap(({ variants }) =>
    variants.map((variant) =>
      promptSchema.pick({ messages: true, tools: true }).catch({ messages: [], tools: [] }).parse(variant),
    ),
  );
  const evaluators = tasks.flatMap((task) => task.evaluators);
  return {
    prompted: [
      ...new Set(prompts.filter(hasText).flatMap(({ messages, tools }) => requiredColumns(messages, tools))),
    ],
    expected: [
      ...new Set([
        ...evaluators.flatMap(({ expected_column }) => expected_column ?? []),
        ...evaluators.flatMap(evaluatorVariables),
      ]),
    ],
  };
}

export const newSampleSchema = sampleBodySchema.extend({ id: z.guid().optional() });
export type NewSample = z.infer<typeof newSampleSchema>;
