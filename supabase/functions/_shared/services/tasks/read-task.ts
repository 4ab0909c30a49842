import type { Db } from "../../db/client.ts";
import { unwrap } from "../../db/unwrap.ts";
import { apiParametersSchema, toApiFormat } from "../../contract/tasks/api-format.ts";
import { toToolFields } from "../../contract/tasks/tool-fields.ts";
import type { Tables } from "../../domain/database.types.ts";
import { contentOf } from "../../domain/prompts/prompt-content.ts";
import { messagesSchema, variantTitle } from "../../domain/prompts/prompt.ts";
import type { TaskOverview } from "../../domain/tasks/task-overview.ts";
import { type TaskAnswer, taskSchema } from "../../contract/tasks/task.ts";
import { readVariables } from "../../domain/prompts/variable.ts";
import { toolDefinitions } from "../../domain/prompts/tool.ts";
import type { VariantAnswer } from "../../contract/tasks/variant.ts";
import { type Page, pageArguments, type PageQuery } from "../../http/paging.ts";
import { Refusal } from "../../refusal.ts";

export type DescribedVariant = Omit<Tables<"variants">, "workspace_id"> & { version: number };
type DescribedTask = Tables<"tasks"> & TaskOverview;

interface ListedTasks extends Page<DescribedTask> {
  variants: DescribedVariant[];
  evaluators: Array<{ task_id: string }>;
}

const shownParameters = apiParametersSchema.omit({ responseFormat: true });
const ONE = { limit: 1, offset: 0 };

// Constraints hold the plain columns, so only what is stored as JSON is parsed. A page may have thousands of each.
export function toVariantAnswer(variant: DescribedVariant): VariantAnswer {
  const messages = messagesSchema.parse(variant.messages);
  const parameters: VariantAnswer["parameters"] = shownParameters.parse(variant.parameters);
  parameters.responseFormat = toApiFormat(variant.response_format);
  const { functions, tool_results, max_steps } = toToolFields(variant);
  return {
    id: variant.id,
    taskId: variant.task_id,
    name: variant.name,
    label: variantTitle(variant.position),
    description: variant.description,
    notes: variant.notes,
    status: variant.status as VariantAnswer["status"],
    order: variant.position,
    provider: variant.provider,
    model: variant.model,
    content: contentOf(messages),
    messages,
    parameters,
    functions: toolDefinitions(functions),
    tool_results,
    max_steps,
    outputSchema: variant.response_schema,
    useSchema: variant.response_format === "schema",
    version: variant.version,
    revision: variant.revision,
    createdBy: variant.created_by,
    updatedBy: variant.updated_by,
    createdAt: variant.created_at,
    updatedAt: variant.updated_at,
  };
}

function toTaskAnswer(
  task: DescribedTask,
  variants: DescribedVariant[] = [],
  evaluators: object[] = [],
): TaskAnswer {
  return {
    id: task.id,
    workspace_id: task.workspace_id,
    name: task.name,
    description: task.description,
    category: task.category,
    tags: task.tags,
    priority: task.priority as TaskAnswer["priority"],
    status: task.status as TaskAnswer["status"],
    assignedTo: task.assigned_to,
    dueDate: task.due_date,
    variables: readVariables(task.variables).map((variable) => ({ id: variable.name, ...variable })),
    kpis: taskSchema.shape.kpis.parse(evaluators),
    responseSchema: task.response_schema,
    responseFormat: task.response_format as TaskAnswer["responseFormat"],
    useSchema: task.response_format === "schema",
    promptVariants: variants.map(toVariantAnswer),
    selectedDatasetId: task.dataset_id,
    selectedVariantId: task.deployment?.variantId ?? null,
    selectedVersion: task.deployment?.version ?? null,
    changedSinceSelected: task.deployment?.changed ?? false,
    metrics: task.metrics,
    createdAt: task.created_at,
    updatedAt: task.updated_at,
  };
}

function byTask<Part extends { task_id: string }>(parts: Part[]): Map<string, Part[]> {
  const groups = new Map<string, Part[]>();
  for (const part of parts) {
    const group = groups.get(part.task_id) ?? [];
    group.push(part);
    groups.set(part.task_id, group);
  }
  return groups;
}

/** Most recently updated first. */
export async function listTasks(db: Db, page: PageQuery, onlyId?: string): Promise<Page<TaskAnswer>> {
  const answer: unknown = unwrap(await db.rpc("list_tasks", { ...pageArguments(page), p_task: onlyId }));
  const { total, items, ...parts } = answer as ListedTasks;
  const [variants, evaluators] = [byTask(parts.variants), byTask(parts.evaluators)];
  return {
    total,
    items: items.map((task) => toTaskAnswer(task, variants.get(task.id), evaluators.get(task.id))),
  };
}

/** Without an id, the most recently updated task. */
export async function readTask(db: Db, id?: string): Promise<TaskAnswer> {
  const [task] = (await listTasks(db, ONE, id)).items;
  if (!task) throw new Refusal(404, "Task not found");
  return task;
}
