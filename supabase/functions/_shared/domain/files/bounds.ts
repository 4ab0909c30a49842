import { LIMITS } from "../limits.ts";
import { truncate } from "../text.ts";
import { FileTooLarge, type Table } from "./table.ts";

export interface FileLimits {
  bytes: number;
  unzippedBytes: number;
  /** Parsing YAML takes about a second and 70 MB of memory for each MB. */
  yamlBytes: number;
}

export const BROWSER_FILES: FileLimits = {
  bytes: LIMITS.fileBytes,
  unzippedBytes: LIMITS.unzippedFileBytes,
  yamlBytes: LIMITS.yamlFileBytes,
};
export const API_FILES: FileLimits = {
  bytes: LIMITS.requestBytes,
  unzippedBytes: LIMITS.unzippedRequestBytes,
  yamlBytes: LIMITS.yamlRequestBytes,
};

/** The lines that may stand above a table's rows: a title, notes and the header. */
export const LEADING_LINES = 50;

/** A spreadsheet may pad a row to its 16,384 columns. Splitting a far wider one would only fill the memory. */
export const MOST_CELLS = 20_000;

const MOST_BYTES_A_CHARACTER = 3;

export function megabytes(bytes: number): string {
  return `${bytes / 2 ** 20} MB`;
}

export function checkFileSize(bytes: number, limits: FileLimits): void {
  if (bytes > limits.bytes)
    throw new FileTooLarge(`The file is over the limit of ${megabytes(limits.bytes)}.`);
}

/** A reader calls this as it goes, so that it stops at the limit. */
export function checkRowCount(count: number): void {
  if (count <= LIMITS.datasetRows) return;
  throw new FileTooLarge(`The file is over the limit of ${LIMITS.datasetRows.toLocaleString("en-US")} rows.`);
}

export function checkColumnCount(count: number): void {
  if (count > LIMITS.datasetColumns)
    throw new FileTooLarge(`The file is over the limit of ${LIMITS.datasetColumns} columns.`);
}

function isOver(text: string, bytes: number): boolean {
  return text.length * MOST_BYTES_A_CHARACTER > bytes && new TextEncoder().encode(text).length > bytes;
}

/** `rowName` says where a row is in the file. */
export function checkTableSize({ columns, rows }: Table, rowName: (index: number) => string): void {
  checkRowCount(rows.length);
  checkColumnCount(columns.length);
  const longName = columns.find((name) => Array.from(name).length > LIMITS.columnNameLength);
  if (longName !== undefined) {
    throw new FileTooLarge(
      `The column name "${truncate(longName, 40)}" is over the limit of ${LIMITS.columnNameLength} characters.`,
    );
  }

  const namesLength = columns.join("").length;
  let total = 0;
  for (const [index, row] of rows.entries()) {
    const long = row.findIndex((cell) => isOver(cell, LIMITS.cellBytes));
    if (long >= 0) {
      throw new FileTooLarge(
        `${rowName(index)}, column "${columns[long] ?? ""}" is over the limit of ${megabytes(LIMITS.cellBytes)} a cell.`,
      );
    }
    const length = row.reduce((sum, cell) => sum + cell.length, namesLength);
    if (length > LIMITS.rowBytes / 6 && isOver(JSON.stringify([columns, row]), LIMITS.rowBytes))
      throw new FileTooLarge(`${rowName(index)} is over the limit of ${megabytes(LIMITS.rowBytes)} a row.`);
    // A small workbook can repeat one long text in every cell.
    total += length;
    if (total > LIMITS.unzippedFileBytes)
      throw new FileTooLarge(
        `The file's rows are over the limit of ${megabytes(LIMITS.unzippedFileBytes)} of text.`,
      );
  }
}
