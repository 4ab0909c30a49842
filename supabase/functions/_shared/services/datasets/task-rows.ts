import type { Db } from "../../db/client.ts";
import { tablePage } from "../../db/table-page.ts";
import { found, unwrap } from "../../db/unwrap.ts";
import type { Tables } from "../../domain/database.types.ts";
import type { NewSample } from "../../contract/datasets/dataset.ts";
import type { RowValues } from "../../domain/prompts/prompt.ts";
import type { TaskSample } from "../../contract/datasets/task-sample.ts";
import type { Page, PageQuery } from "../../http/paging.ts";
import { Refusal } from "../../refusal.ts";
import { addSample } from "./add-sample.ts";

function toTaskSample(
  taskId: string,
  { id, variable_values, created_at, updated_at }: Omit<TaskSample, "task_id">,
): TaskSample {
  return { id, task_id: taskId, variable_values, created_at, updated_at };
}

/** A task's samples are the rows of its own dataset. */
async function ownDataset(db: Db, taskId: string): Promise<Pick<Tables<"datasets">, "id" | "row_count">> {
  return found(await db.from("datasets").select("id, row_count").eq("task_id", taskId).maybeSingle(), "Task");
}

async function taskOfSample(db: Db, id: string): Promise<string> {
  const row = found(
    await db.from("dataset_rows").select("datasets(task_id)").eq("id", id).maybeSingle(),
    "Sample",
  );
  if (row.datasets.task_id === null) throw new Refusal(404, "Sample not found");
  return row.datasets.task_id;
}

export async function listTaskSamples(db: Db, taskId: string, page: PageQuery): Promise<Page<TaskSample>> {
  const dataset = await ownDataset(db, taskId);
  const { items } = await tablePage(
    () => db.from("dataset_rows").select().eq("dataset_id", dataset.id).order("position"),
    page,
    (row) => toTaskSample(taskId, row),
  );
  // The dataset keeps its own count, which spares counting its rows for every page.
  return { total: dataset.row_count, items };
}

export async function addTaskSample(
  db: Db,
  taskId: string,
  { id, variable_values }: NewSample,
  { generated }: { generated: boolean } = { generated: false },
): Promise<TaskSample> {
  const dataset = await ownDataset(db, taskId);
  return toTaskSample(taskId, await addSample(db, dataset.id, { id, variable_values, generated }));
}

export async function updateTaskSample(db: Db, id: string, values: RowValues): Promise<TaskSample> {
  const taskId = await taskOfSample(db, id);
  const change = db.from("dataset_rows").update({ variable_values: values }).eq("id", id);
  return toTaskSample(taskId, found(await change.select().maybeSingle(), "Sample"));
}

export async function deleteTaskSample(db: Db, id: string): Promise<void> {
  await taskOfSample(db, id);
  unwrap(await db.from("dataset_rows").delete().eq("id", id));
}
