import { z } from "zod";
import type { Db } from "../../db/client.ts";
import { unwrap } from "../../db/unwrap.ts";
import { readDataset } from "./read-dataset.ts";

type Dataset = Awaited<ReturnType<typeof readDataset>>;

const stepSchema = z.object({ count: z.number(), last: z.number() });
/** One statement copies this many rows as fast as a step does. */
const FEW_ROWS = 200;

/** False when the original changed meanwhile, so that what was staged may be a mixture. */
async function fillInSteps(db: Db, copyId: string, original: Dataset): Promise<boolean> {
  const ids = { p_dataset: copyId, p_import: crypto.randomUUID() };
  let staged = { count: 0, last: 0 };
  while (staged.count < original.row_count) {
    const from = { p_source: original.id, p_start: staged.count, p_after: staged.last };
    staged = stepSchema.parse(unwrap(await db.rpc("stage_copy", { ...ids, ...from })));
    if (staged.count === from.p_start) return false;
  }
  if ((await readDataset(db, original.id)).updated_at !== original.updated_at) return false;
  const whole = { p_count: staged.count, p_columns: original.columns, p_replace: false };
  unwrap(await db.rpc("publish_import", { ...ids, ...whole }));
  return true;
}

/** Copies a dataset as of one moment, in short steps where it can. Gives the copy's id. */
export async function copyDataset(db: Db, id: string): Promise<string> {
  const original = await readDataset(db, id);
  if (original.row_count > FEW_ROWS) {
    const copyId = unwrap(await db.rpc("duplicate_dataset", { p_dataset: id, p_empty: true }));
    let isFilled = false;
    try {
      isFilled = await fillInSteps(db, copyId, original);
    } finally {
      if (!isFilled) await db.from("datasets").delete().eq("id", copyId);
    }
    if (isFilled) return copyId;
  }
  return unwrap(await db.rpc("duplicate_dataset", { p_dataset: id }));
}
