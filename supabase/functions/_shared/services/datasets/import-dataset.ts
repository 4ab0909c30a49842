import type { Db } from "../../db/client.ts";
import { unwrap } from "../../db/unwrap.ts";
import { COLUMN_READERS, columnsReadBy } from "../../contract/datasets/dataset.ts";
import { givenNamesProblem, matchColumns } from "../../domain/files/columns.ts";
import { readUpload } from "../../domain/files/read-upload.ts";
import type { Upload } from "../../domain/files/table.ts";
import { sendTable } from "../../domain/files/transfer.ts";
import { missingVariables } from "../../domain/prompts/template.ts";
import { possibleColumns } from "../../domain/prompts/variable-columns.ts";
import { tasksOfFilter } from "../../domain/tasks/task-dataset.ts";
import { Refusal } from "../../refusal.ts";
import { readDataset } from "./read-dataset.ts";

interface ImportRequest extends Upload {
  datasetId: string;
  /** Take the place of the file's own column names. */
  names?: string[];
  replace: boolean;
}

interface ImportReport {
  imported: number;
  columns: string[];
  warnings: string[];
}

export async function importDataset(
  db: Db,
  request: ImportRequest,
  read = readUpload,
): Promise<ImportReport> {
  const { datasetId, file, settings, names, replace } = request;
  const dataset = await readDataset(db, datasetId);
  const reading = await read({ file, settings });
  if ("problem" in reading) throw new Refusal(reading.isTooLarge ? 413 : 400, reading.problem);
  const { table, warnings } = reading;
  const namesProblem = names && givenNamesProblem(names, table);
  if (namesProblem) throw new Refusal(400, namesProblem);

  const tasks = unwrap(await db.from("tasks").select(COLUMN_READERS).or(tasksOfFilter(dataset)));
  const inUse = Object.values(columnsReadBy(tasks)).flat();
  const columns = matchColumns(names ?? table.columns, [...possibleColumns(inUse), ...dataset.columns]);
  const expected = new Set(replace ? inUse : [...inUse, ...dataset.columns]);
  warnings.push(
    ...missingVariables([...expected], columns).map((name) => `The file has no column "${name}".`),
  );

  const ids = { p_dataset: datasetId, p_import: crypto.randomUUID() };
  const whole = { ...ids, p_count: table.rows.length, p_columns: columns, p_replace: replace };
  await sendTable(
    { columns, rows: table.rows },
    {
      stage: async (p_start, p_rows) => unwrap(await db.rpc("stage_import", { ...ids, p_start, p_rows })),
      publish: async () => unwrap(await db.rpc("publish_import", whole)),
      discard: async (p_most) => unwrap(await db.rpc("discard_import", { ...ids, p_most })),
    },
  );
  return { imported: table.rows.length, columns, warnings };
}
