import { z } from "zod";
import type { Db } from "../../db/client.ts";
import { unwrap } from "../../db/unwrap.ts";
import { discardAll } from "../../domain/files/transfer.ts";
import { readDataset } from "./read-dataset.ts";

type Dataset = Awaited<ReturnType<typeof readDataset>>;

const stepSchema = z.object({ copy: z.string().nullable(), count: z.number(), last: z.number() });
/** One statement copies this many rows as fast as a step does. */
const FEW_ROWS = 200;

/** Undefined when the original changed meanwhile, since the copy could then be a mixture. */
async function copyInSteps(
  db: Db,
  { id, row_count, columns, updated_at }: Dataset,
): Promise<string | undefined> {
  let staged = stepSchema.parse(unwrap(await db.rpc("stage_copy", { p_dataset: id })));
  const { copy } = staged;
  if (copy === null) return undefined;
  const ids = { p_dataset: copy, p_import: copy };
  let isPublished = false;
  try {
    for (let p_start = 0; p_start < staged.count && staged.count < row_count;) {
      p_start = staged.count;
      const step = { p_dataset: id, p_copy: copy, p_start, p_after: staged.last };
      staged = stepSchema.parse(unwrap(await db.rpc("stage_copy", step)));
    }
    if ((await readDataset(db, id)).updated_at !== updated_at) return undefined;
    unwrap(
      await db.rpc("publish_import", { ...ids, p_count: row_count, p_columns: columns, p_replace: false }),
    );
    isPublished = true;
    return copy;
  } finally {
    if (!isPublished)
      await discardAll(async (p_most) => unwrap(await db.rpc("discard_import", { ...ids, p_most })));
  }
}

/** Copies a dataset as of one moment, in short steps where it can. Gives the copy's id. */
export async function copyDataset(db: Db, id: string): Promise<string> {
  const original = await readDataset(db, id);
  const copy = original.row_count > FEW_ROWS ? await copyInSteps(db, original) : undefined;
  return copy ?? unwrap(await db.rpc("duplicate_dataset", { p_dataset: id }));
}
