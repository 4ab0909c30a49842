import { cleanText } from "../text.ts";
import { checkFileSize, type FileLimits } from "./bounds.ts";
import { distinctNames } from "./columns.ts";
import { decodeText, startsWith } from "./decode.ts";
import { tableUnderHeader } from "./header.ts";
import { readDelimited } from "./read-delimited.ts";
import { readJson } from "./read-json.ts";
import { FileProblem, type Findings, type Format, isBlank, type ReadSettings, type Table } from "./table.ts";

export interface TableFile {
  name: string;
  bytes: Uint8Array;
}

export type Reading = Findings &
  ({ table: Table; problem?: undefined } | { table?: undefined; problem: FileProblem });

const OTHER_KINDS = [
  { mark: [0xd0, 0xcf, 0x11, 0xe0], kind: "an old .xls workbook, or has a password" },
  { mark: [0x25, 0x50, 0x44, 0x46, 0x2d], kind: "a PDF" },
  { mark: [0x1f, 0x8b], kind: "a gzip archive" },
  { mark: [0x50, 0x41, 0x52, 0x31, 0x15], kind: "a Parquet file" },
  { mark: [0x89, 0x50, 0x4e, 0x47], kind: "an image" },
  { mark: [0xff, 0xd8, 0xff], kind: "an image" },
];

function otherKind(kind: string): FileProblem {
  return new FileProblem(`The file is ${kind}. Save the table as CSV, TSV, JSON, JSON Lines or XLSX.`);
}

/** Text that was copied from a chat comes in a code fence. Its lines keep their numbers. */
function withoutFence(text: string): string {
  const opening = /^\s*```\w*(?=[\r\n])/.exec(text)?.[0];
  const trimmed = text.trimEnd();
  return opening && trimmed.endsWith("\n```") ? trimmed.slice(opening.length, -3) : text;
}

/** By the content first, because names mislead: a .json file often holds JSON Lines. */
function detectFormat(text: string, name: string): Format {
  const start = text
    .slice(0, 4096)
    .replace(/^\s*\/\/.*$/gm, "")
    .trimStart();
  if (/^<(\?xml|!doctype|html|table)/i.test(start)) throw otherKind("a web page or XML");
  const isJson = /\.(json|jsonl|ndjson)$/i.test(name) || /^(\[\s*)?\{\s*"/.test(start);
  if (!isJson) return /\.tsv$/i.test(name) ? "tsv" : "csv";
  const hasWholeFirstLine = start.startsWith("{") && !/^\{[ \t]*[\r\n]/.test(start);
  const hasManyObjects = /\}[ \t,]*[\r\n]+\{/.test(text);
  return hasWholeFirstLine && (hasManyObjects || !/\.json$/i.test(name)) ? "jsonl" : "json";
}

async function readTable({ name, bytes }: TableFile, limits: FileLimits, findings: Findings): Promise<Table> {
  checkFileSize(bytes.length, limits);
  const other = OTHER_KINDS.find(({ mark }) => startsWith(bytes, ...mark));
  if (other) throw otherKind(other.kind);
  const { settings } = findings;
  if (startsWith(bytes, 0x50, 0x4b, 3, 4) || settings.format === "xlsx") {
    settings.format = "xlsx";
    const { readXlsx } = await import("./read-xlsx.ts");
    return tableUnderHeader(readXlsx(bytes, limits, findings), findings);
  }
  const text = withoutFence(decodeText(bytes, findings));
  if (isBlank(text)) throw new FileProblem("The file is empty.");
  settings.format ??= detectFormat(text, name);
  if (settings.format === "json" || settings.format === "jsonl") return readJson(text, findings);
  return tableUnderHeader(readDelimited(text, findings), findings);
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
  const findings: Findings = { settings: { ...settings }, sheets: [], warnings: [] };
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
