import type { z } from "zod";
import { type NewSample, sampleSchema } from "../../contract/datasets/dataset.ts";
import type { Db } from "../../db/client.ts";
import { asJson } from "../../db/json.ts";
import { unwrap } from "../../db/unwrap.ts";

/** Columns that are new to the dataset come in the order of the sample's keys. */
export async function addSample(
  db: Db,
  datasetId: string,
  sample: NewSample & { generated?: boolean },
): Promise<z.infer<typeof sampleSchema>> {
  const request = {
    p_dataset: datasetId,
    p_columns: Object.keys(sample.variable_values),
    p_rows: asJson([sample]),
  };
  const [stored] = unwrap(await db.rpc("add_samples", request)) as unknown[];
  return sampleSchema.parse(stored);
}
