import { basename, resolve } from "node:path";
import { BROWSER_FILES } from "../../supabase/functions/_shared/domain/files/bounds.ts";
import { matchColumns } from "../../supabase/functions/_shared/domain/files/columns.ts";
import { readFile } from "../../supabase/functions/_shared/domain/files/read-file.ts";
import { readYaml } from "../../supabase/functions/_shared/domain/files/read-yaml.ts";
import type { Findings, ReadSettings, Table } from "../../supabase/functions/_shared/domain/files/table.ts";
import { textTableWriter } from "../../supabase/functions/_shared/domain/files/write-text.ts";
import { possibleColumns } from "../../supabase/functions/_shared/domain/prompts/variable-columns.ts";
import type { Client } from "../eval/client.ts";
import type { Flags } from "../eval/flags.ts";
import { withTemporaryDataset } from "../eval/temporary-dataset.ts";
import { say } from "../eval/terminal.ts";
import { readUserFile } from "../eval/user-files.ts";
import type { Evaluation } from "./evaluation.ts";
import { at } from "./mistakes.ts";

const UPLOAD_BYTES = 3_000_000;

async function readTable(path: string, settings: ReadSettings): Promise<Table> {
  const { table, problem, warnings } = await readFile(
    { name: basename(path), bytes: await readUserFile(path) },
    BROWSER_FILES,
    settings,
  );
  if (problem) throw new Error(`${basename(path)}: ${problem.message}`);
  for (const warning of warnings) say(`Note: ${basename(path)}: ${warning}`);
  return table;
}

function settingsIn({ format, encoding, separator, header, headerRow, sheet }: Flags): ReadSettings {
  const settings = { format, encoding, separator, header: header && header === "true", headerRow, sheet };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

async function writtenRows(
  { written: { dataset }, entry, folder, text, table }: Evaluation,
  flags: Flags,
): Promise<Table> {
  if (flags.dataset) return readTable(flags.dataset, settingsIn(flags));
  if (table) return table;
  return at(entry.at("dataset"), () => {
    if (Array.isArray(dataset)) {
      const findings: Findings = { settings: {}, sheets: [], warnings: [], separators: [] };
      if (dataset.length === 0) throw new Error("The dataset has no rows.");
      // Read again as a table is, so that 00731 and 2.10 stay as they are typed.
      return readYaml(text, BROWSER_FILES, findings, "dataset");
    }
    const {
      file,
      header_row: headerRow,
      ...settings
    } = typeof dataset === "string" ? { file: dataset, header_row: undefined } : dataset;
    return readTable(resolve(folder, file), { ...settings, headerRow, ...settingsIn(flags) });
  });
}

/** A column takes the spelling of the variable that it fills, as it does in the app. */
export async function readRows(evaluation: Evaluation, flags: Flags, variables: string[]): Promise<Table> {
  const { columns, rows } = await writtenRows(evaluation, flags);
  return { columns: matchColumns(columns, possibleColumns(variables)), rows };
}

function* uploads({ columns, rows }: Table): Generator<Buffer> {
  const writer = textTableWriter("jsonl", columns);
  let lines: Buffer[] = [];
  let bytes = 0;
  for (const row of rows) {
    const line = Buffer.from(writer.rows([row]));
    if (bytes > 0 && bytes + line.length > UPLOAD_BYTES) {
      yield Buffer.concat(lines);
      [lines, bytes] = [[], 0];
    }
    lines.push(line);
    bytes += line.length;
  }
  yield Buffer.concat(lines);
}

export interface SentRows {
  table?: Table;
  dataset_id?: string;
}

/** Rows that do not fit in one request go by way of a dataset. */
export async function sendRows<Result>(
  api: Client,
  name: string,
  table: Table,
  work: (rows: SentRows) => Promise<Result>,
): Promise<Result> {
  if (Buffer.byteLength(JSON.stringify(table)) <= UPLOAD_BYTES) return work({ table });
  return withRowsInDataset(api, name, table, (dataset_id) => work({ dataset_id }));
}

export function withRowsInDataset<Result>(
  api: Client,
  name: string,
  table: Table,
  work: (id: string) => Promise<Result>,
): Promise<Result> {
  return withTemporaryDataset(api, name, async (id) => {
    for (const bytes of uploads(table))
      await api("POST", `/datasets/${id}/import?format=jsonl&encoding=utf-8`, bytes);
    return work(id);
  });
}
