import type { Db } from "../../db/client.ts";
import { unwrap } from "../../db/unwrap.ts";
import type { Tables } from "../../domain/database.types.ts";
import { datasetOf, datasetsOfFilter } from "../../domain/tasks/task-dataset.ts";
import { Refusal } from "../../refusal.ts";

export async function readTaskDataset(
  db: Db,
  task: Pick<Tables<"tasks">, "id" | "dataset_id">,
): Promise<Tables<"datasets">> {
  const dataset = datasetOf(task, unwrap(await db.from("datasets").select().or(datasetsOfFilter(task))));
  if (!dataset) throw new Refusal(404, "Dataset not found");
  return dataset;
}
