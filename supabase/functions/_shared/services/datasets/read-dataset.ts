import type { z } from "zod";
import type { Db } from "../../db/client.ts";
import { found } from "../../db/unwrap.ts";
import type { datasetSchema } from "../../contract/datasets/dataset.ts";

export const DATASET_COLUMNS =
  "id, workspace_id, name, description, task_id, columns, row_count, created_at, updated_at";

export async function readDataset(db: Db, id: string): Promise<z.infer<typeof datasetSchema>> {
  return found(await db.from("datasets").select(DATASET_COLUMNS).eq("id", id).maybeSingle(), "Dataset");
}
