import type { RowValues } from "../prompts/prompt.ts";
import { toCells, toValues } from "./columns.ts";
import type { Table } from "./table.ts";

/** On PGlite, everyone waits while a chunk is written. */
const CHUNK_ROWS = 200;
const CHUNK_LENGTH = 400_000;
const CHUNKS_A_DISCARD = 10;

/** The database's side of one import. */
export interface Staging {
  stage: (start: number, rows: RowValues[]) => Promise<unknown>;
  publish: () => Promise<unknown>;
  /** Drops this many chunks, and tells whether some are left. */
  discard: (most: number) => Promise<boolean>;
}

/** Never throws: what cannot be dropped expires. */
export async function discardAll(discard: Staging["discard"]): Promise<void> {
  while (await discard(CHUNKS_A_DISCARD).catch(() => false));
}

/** Stages a table in chunks that each fit one short request, and then publishes it. */
export async function sendTable({ columns, rows }: Table, staging: Staging): Promise<void> {
  const namesLength = JSON.stringify(columns).length;
  let chunk: RowValues[] = [];
  let length = 0;
  try {
    for (const [index, row] of rows.entries()) {
      const rowLength = row.reduce((sum, cell) => sum + cell.length, namesLength);
      if (chunk.length === CHUNK_ROWS || (chunk.length > 0 && length + rowLength > CHUNK_LENGTH)) {
        await staging.stage(index - chunk.length, chunk);
        chunk = [];
        length = 0;
      }
      chunk.push(toValues(columns, row));
      length += rowLength;
    }
    await staging.stage(rows.length - chunk.length, chunk);
    await staging.publish();
  } catch (error) {
    await discardAll(staging.discard);
    throw error;
  }
}

/** A dataset's rows, page by page. `readAfter` calls the SQL function `dataset_rows_after`. */
export async function* receivePages(
  columns: string[],
  readAfter: (position: number) => Promise<unknown>,
): AsyncGenerator<string[][]> {
  for (let position = 0; ;) {
    const { rows, last } = (await readAfter(position)) as { rows: RowValues[]; last: number };
    if (rows.length === 0) return;
    yield rows.map((values) => toCells(columns, values));
    position = last;
  }
}
