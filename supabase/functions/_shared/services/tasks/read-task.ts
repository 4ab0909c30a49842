import type { Db } from "../../db/client.ts";
import { unwrap } from "../../db/unwrap.ts";
import { toApiFormat } from "../../contract/tasks/api-format.ts";
import { toToolFields } from "../../contract/tasks/tool-fields.ts";
import type { Tables } from "../../domain/database.types.ts";
import { contentOf } from "../../domain/prompts/prompt-content.ts";
import { messagesSchema, variantTitle } from "../../domain/prompts/prompt.ts";
import type { TaskOverview } from "../../domain/tasks/task-overview.ts";
import { type TaskAnswer, taskSchema } from "../../contract/tasks/task.ts";
import { readVariables } from "../../domain/prompts/variable.ts";
import { type VariantAnswer, variantSchema } from "../../contract/tasks/variant.ts";
import { type Page, pageArguments, type PageQuery } from "../../http/paging.ts";
import { Refusal } from "../../refusal.ts";

export type DescribedVariant = Tables<"variants"> & { version: number };
type DescribedTask = Tables<"tasks"> &
  TaskOverview & { variants: DescribedVariant[]; evaluators: Tables<"evaluators">[] };

const ONE = { limit: 1, offset: 0 };

function variantFields(variant: DescribedVariant): object {
  return {
    ...variant,
    taskId: variant.task_id,
    order: variant.position,
    label: variantTitle(variant.position),
    content: contentOf(messagesSchema.parse(variant.messages)),
    parameters: {
      ...(variant.parameters as object),
      responseFormat: toApiFormat(variant.response_format),
    },
    ...toToolFields(variant),
    outputSchema: variant.response_schema,
    useSchema: variant.response_format === "schema",
    createdBy: variant.created_by,
    updatedBy: variant.updated_by,
    createdAt: variant.created_at,
    updatedAt: variant.updated_at,
  };
}

export function toVariantAnswer(variant: DescribedVariant): VariantAnswer {
  return variantSchema.parse(variantFields(variant));
}

function toTaskAnswer(task: DescribedTask): TaskAnswer {
  return taskSchema.parse({
    ...task,
    assignedTo: task.assigned_to,
    dueDate: task.due_date,
    variables: readVariables(task.variables).map((variable) => ({ id: variable.name, ...variable })),
    kpis: task.evaluators,
    responseSchema: task.response_schema,
    responseFormat: task.response_format,
    useSchema: task.response_format === "schema",
    promptVariants: task.variants.map(variantFields),
    selectedDatasetId: task.dataset_id,
    selectedVariantId: task.deployment?.variantId ?? null,
    selectedVersion: task.deployment?.version ?? null,
    changedSinceSelected: task.deployment?.changed ?? false,
    createdAt: task.created_at,
    updatedAt: task.updated_at,
  });
}

/** Most recently updated first. */
export async function listTasks(db: Db, page: PageQuery, onlyId?: string): Promise<Page<TaskAnswer>> {
  const answer: unknown = unwrap(await db.rpc("list_tasks", { ...pageArguments(page), p_task: onlyId }));
  const { total, items } = answer as Page<DescribedTask>;
  return { total, items: items.map(toTaskAnswer) };
}

/** Without an id, the most recently updated task. */
export async function readTask(db: Db, id?: string): Promise<TaskAnswer> {
  const [task] = (await listTasks(db, ONE, id)).items;
  if (!task) throw new Refusal(404, "Task not found");
  return task;
}
