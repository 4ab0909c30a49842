import { cleanText } from "../text.ts";
import { checkFileSize, type FileLimits } from "./bounds.ts";
import { distinctNames } from "./columns.ts";
import { decodeText, detectEncoding } from "./decode.ts";
import { detectFormat, isZip, refuseOtherKinds } from "./detect-format.ts";
import { tableUnderHeader } from "./header.ts";
import { readDelimited } from "./read-delimited.ts";
import { readJson } from "./read-json.ts";
import {
  FileProblem,
  type Findings,
  isBlank,
  type ReadSettings,
  type Table,
  type TableFile,
} from "./table.ts";

export type Reading = Findings &
  ({ table: Table; problem?: undefined } | { table?: undefined; problem: FileProblem });

/** Text that was copied from a chat comes in a code fence. Its lines keep their numbers. */
function withoutFence(text: string): string {
  const opening = /^\s*```\w*(?=[\r\n])/.exec(text)?.[0];
  const trimmed = text.trimEnd();
  return opening && trimmed.endsWith("\n```") ? trimmed.slice(opening.length, -3) : text;
}

async function readText(bytes: Uint8Array, { settings, warnings }: Findings): Promise<string> {
  if (settings.encoding === undefined) {
    const { encoding, isGuess } = await detectEncoding(bytes);
    settings.encoding = encoding;
    if (isGuess) {
      warnings.push(
        `The file is not UTF-8, so it was read as ${encoding}. If letters look wrong, choose another encoding.`,
      );
    }
  }
  return decodeText(bytes, settings.encoding);
}

async function readTable({ name, bytes }: TableFile, limits: FileLimits, findings: Findings): Promise<Table> {
  checkFileSize(bytes.length, limits);
  refuseOtherKinds(bytes);
  const { settings } = findings;
  if (isZip(bytes) || settings.format === "xlsx") {
    settings.format = "xlsx";
    const { readXlsx } = await import("./xlsx/read-xlsx.ts");
    return tableUnderHeader(readXlsx(bytes, limits, findings), findings);
  }
  const text = withoutFence(await readText(bytes, findings));
  if (isBlank(text)) throw new FileProblem("The file is empty.");
  settings.format ??= detectFormat(text, name, settings);
  if (settings.format === "csv" || settings.format === "tsv")
    return tableUnderHeader(readDelimited(text, findings), findings);
  try {
    if (settings.format !== "yaml") return readJson(text, findings);
    const { readYaml } = await import("./read-yaml.ts");
    return readYaml(text, limits, findings);
  } catch (error) {
    // Both readers recurse, so this is a full stack.
    if (error instanceof RangeError) throw new FileProblem("The file's values are nested too deep.");
    throw error;
  }
}

function storable(table: Table, warnings: string[]): Table {
  const isDirty = (row: string[]): boolean => row.some((cell) => cleanText(cell) !== cell);
  const first = [table.columns, ...table.rows].findIndex(isDirty);
  if (first < 0) return table;
  warnings.push(
    `A NUL or half a surrogate pair cannot be stored, and was replaced with \uFFFD, first in ${first === 0 ? "the header" : `sample ${first}`}.`,
  );
  return {
    columns: distinctNames(table.columns.map(cleanText), warnings),
    rows: table.rows.map((row) => row.map(cleanText)),
  };
}

/** Reads any table file as text, under the settings that are given and those that it detects. */
export async function readFile(
  file: TableFile,
  limits: FileLimits,
  settings: ReadSettings = {},
  onRows?: Findings["onRows"],
): Promise<Reading> {
  const findings: Findings = { settings: { ...settings }, sheets: [], warnings: [], separators: [] };
  try {
    const table = await readTable(file, limits, { ...findings, onRows });
    if (table.rows.length === 0 || table.columns.length === 0)
      throw new FileProblem(`The file has no rows${table.columns.length > 0 ? " under its header" : ""}.`);
    return { table: storable(table, findings.warnings), ...findings };
  } catch (error) {
    if (error instanceof FileProblem) return { problem: error, ...findings };
    throw error;
  }
}
