import { stringify } from "csv-stringify/sync";
import { guardFormula } from "./formula-guard.ts";
import type { Cell, TextFormat } from "./table.ts";

/** A file is `start`, then `rows` of each page in turn, then `end`. */
export interface TextTableWriter {
  start: string;
  rows: (page: Cell[][]) => string;
  end: string;
}

// Without it Excel reads the file in the machine's own code page.
const BYTE_ORDER_MARK = "\uFEFF";

function separatedWriter(separator: string, columns: string[]): TextTableWriter {
  const rows = (page: Cell[][]): string =>
    stringify(page, {
      delimiter: separator,
      record_delimiter: "windows",
      quoted_string: true,
      // Its own escape_formulas also marks -5, and cannot be undone on import.
      cast: { string: guardFormula, boolean: String },
    });
  return { start: BYTE_ORDER_MARK + rows([columns]), rows, end: "" };
}

export function textTableWriter(format: TextFormat, columns: string[]): TextTableWriter {
  if (format === "csv" || format === "tsv") return separatedWriter(format === "csv" ? "," : "\t", columns);

  // Joined by hand, because an object would put a column named "2" before the others.
  const keys = columns.map((name) => JSON.stringify(name));
  const object = (cells: Cell[]): string =>
    `{${keys.map((key, index) => `${key}:${JSON.stringify(cells[index] ?? null)}`).join(",")}}`;
  if (format === "jsonl")
    return { start: "", rows: (page) => page.map((row) => `${object(row)}\n`).join(""), end: "" };

  let written = 0;
  const item = (row: Cell[]): string => `${written++ === 0 ? "" : ","}\n  ${object(row)}`;
  return { start: "[", rows: (page) => page.map(item).join(""), end: "\n]\n" };
}
