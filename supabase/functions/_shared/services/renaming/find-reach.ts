import type { Db } from "../../db/client.ts";
import { found, unwrap } from "../../db/unwrap.ts";
import { messagesSchema } from "../../domain/prompts/prompt.ts";
import { columnFor } from "../../domain/prompts/template.ts";
import { toolsSchema } from "../../domain/prompts/tool.ts";
import type { Reach } from "../../domain/renaming/plan-rename.ts";
import { mentions, type ReadDataset, type ReadingTask } from "../../domain/renaming/readers.ts";
import { datasetsOfFilter, tasksOfFilter } from "../../domain/tasks/task-dataset.ts";
import { Refusal } from "../../refusal.ts";
import { readDataset } from "../datasets/read-dataset.ts";

/** A dataset's column, or a task's variable. */
export type Start = { datasetId: string } | { taskId: string };

const TASK =
  "id, name, dataset_id, variables, variants(id, position, revision, messages, tools), evaluators(id, name, type, goal, instructions, options, expected_column, position, updated_at)";

function byPosition(one: { position: number }, other: { position: number }): number {
  return one.position - other.position;
}

async function readReadingTask(db: Db, id: string): Promise<ReadingTask> {
  const task = found(await db.from("tasks").select(TASK).eq("id", id).maybeSingle(), "Task");
  return {
    ...task,
    variants: task.variants.toSorted(byPosition).map((variant) => ({
      ...variant,
      messages: messagesSchema.catch([]).parse(variant.messages),
      tools: toolsSchema.catch([]).parse(variant.tools),
    })),
    evaluators: task.evaluators.toSorted(byPosition),
    datasets: unwrap(
      await db.from("datasets").select("id, name, task_id, columns").or(datasetsOfFilter(task)),
    ),
  };
}

/** Follows a name from a task to its datasets, and from a dataset to its tasks, until nothing new has it. */
export async function findReach(db: Db, start: Start, name: string): Promise<Reach> {
  const reach: Reach = { tasks: [], datasets: [] };
  const seen = new Set<string>();

  async function visitTask(id: string): Promise<void> {
    if (seen.has(`task ${id}`)) return;
    seen.add(`task ${id}`);
    const task = await readReadingTask(db, id);
    if (!mentions(task, name)) return;
    reach.tasks.push(task);
    for (const dataset of task.datasets) await visitDataset(dataset);
  }

  async function visitDataset(dataset: ReadDataset): Promise<void> {
    if (seen.has(`dataset ${dataset.id}`) || columnFor(name, dataset.columns) === undefined) return;
    seen.add(`dataset ${dataset.id}`);
    reach.datasets.push(dataset);
    const users = unwrap(await db.from("tasks").select("id").or(tasksOfFilter(dataset)).order("name"));
    for (const { id } of users) await visitTask(id);
  }

  if ("taskId" in start) await visitTask(start.taskId);
  else await visitDataset(await readDataset(db, start.datasetId));
  if (reach.tasks.length + reach.datasets.length > 0) return reach;
  throw new Refusal(404, "taskId" in start ? "Variable not found" : "Column not found");
}
