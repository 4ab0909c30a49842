import { z } from "zod";
import { evaluatorSchema } from "../../domain/evaluators/evaluator.ts";
import { LIMITS } from "../../domain/limits.ts";
import { RESPONSE_FORMATS } from "../../domain/prompts/prompt.ts";
import { TASK_LENGTHS, TASK_PRIORITIES, TASK_STATUSES } from "../../domain/tasks/task-fields.ts";
import { metricsSchema } from "../../domain/tasks/task-overview.ts";
import { variableSchema, variablesSchema } from "../../domain/prompts/variable.ts";
import { schemaTextSchema, variantSchema } from "./variant.ts";

const NAME_REQUIRED = "Task name is required";

const dateSchema = z.union(
  [z.iso.datetime({ offset: true, local: true }), z.iso.date()],
  "Expected an ISO date",
);

/** Checked against `evaluatorSchema` once it lies over the stored KPI with its id, if there is one. */
const kpiChangesSchema = z.looseObject({ id: z.string().nullish() });

const taskFields = z.object({
  name: z.string(NAME_REQUIRED).trim().min(1, NAME_REQUIRED).max(TASK_LENGTHS.name),
  description: z.string().max(TASK_LENGTHS.description).nullable(),
  category: z.string().max(TASK_LENGTHS.category).nullable(),
  tags: z.array(z.string().trim().min(1).max(TASK_LENGTHS.tag)).max(TASK_LENGTHS.tags),
  priority: z.enum(TASK_PRIORITIES),
  status: z.enum(TASK_STATUSES),
  assignedTo: z.string().max(TASK_LENGTHS.assignee).nullable(),
  dueDate: dateSchema.nullable(),
  variables: variablesSchema,
  kpis: z.array(kpiChangesSchema).max(LIMITS.runEvaluators),
  responseSchema: schemaTextSchema,
  responseFormat: z.enum(RESPONSE_FORMATS),
  useSchema: z.boolean(),
  selectedVariantId: z.guid().nullable(),
  /** Marks a selection that was read and is only being sent back, so that it is not made afresh. */
  selectedVersion: z.number().nullable(),
});

/** A field that is absent keeps its value. What is derived, and `promptVariants`, are passed over. */
export const taskChangesSchema = taskFields.partial();
export const newTaskSchema = taskChangesSchema
  .omit({ selectedVariantId: true, selectedVersion: true })
  .extend({ id: z.guid().optional(), name: taskFields.shape.name });

export const taskSchema = taskFields.extend({
  id: z.guid(),
  workspace_id: z.guid(),
  name: z.string(),
  tags: z.array(z.string()),
  dueDate: z.string().nullable(),
  variables: z.array(variableSchema),
  // A stored KPI of an unknown type is refused by a run. It must not keep its task from being read and mended.
  kpis: z.array(evaluatorSchema.extend({ id: z.guid(), type: z.string() })),
  responseSchema: z.string(),
  promptVariants: z.array(variantSchema),
  /** The dataset that is selected in the playground. With none, the task uses its own. */
  selectedDatasetId: z.guid().nullable(),
  /** Whether the selected variant now differs from its deployed version. */
  changedSinceSelected: z.boolean(),
  metrics: metricsSchema,
  createdAt: z.string(),
  updatedAt: z.string(),
});

export type TaskChanges = z.infer<typeof taskChangesSchema>;
export type NewTask = z.infer<typeof newTaskSchema>;
export type TaskAnswer = z.infer<typeof taskSchema>;
