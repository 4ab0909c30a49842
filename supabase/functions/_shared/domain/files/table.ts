export const TEXT_FORMATS = ["csv", "tsv", "json", "jsonl"] as const;
export const FORMATS = [...TEXT_FORMATS, "xlsx"] as const;
export const READ_FORMATS = [...TEXT_FORMATS, "yaml", "xlsx"] as const;
export const SEPARATORS = ["comma", "semicolon", "tab", "pipe", "none"] as const;
export const ENCODINGS = [
  "utf-8",
  "utf-16le",
  "utf-16be",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "windows-1253",
  "windows-1254",
  "windows-1255",
  "windows-1256",
  "windows-874",
  "macintosh",
  "koi8-r",
  "ibm866",
  "shift_jis",
  "euc-jp",
  "gb18030",
  "big5",
  "euc-kr",
] as const;

export type TextFormat = (typeof TEXT_FORMATS)[number];
export type Format = (typeof FORMATS)[number];
/** A ZIP holds a CSV with its images and PDFs. */
export type ExportFormat = Format | "zip";
export type ReadFormat = (typeof READ_FORMATS)[number];
export type Separator = (typeof SEPARATORS)[number];
export type Encoding = (typeof ENCODINGS)[number];

export const FORMAT_NAMES: Record<ReadFormat, string> = {
  csv: "CSV",
  tsv: "TSV",
  json: "JSON",
  jsonl: "JSON Lines",
  yaml: "YAML",
  xlsx: "XLSX",
};

export const MEDIA_TYPES: Record<Format, string> = {
  csv: "text/csv; charset=utf-8",
  tsv: "text/tab-separated-values; charset=utf-8",
  json: "application/json",
  jsonl: "application/x-ndjson",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

/** What can be written. What is read is always text. */
export type Cell = string | number | boolean | null;

/** Each row has one cell for each column. */
export interface Table<Value = string> {
  columns: string[];
  rows: Value[][];
}

/** A row of a file that is not blank, under the number that a spreadsheet would show. */
export interface Line {
  number: number;
  cells: string[];
}

/** How a file is read. Whatever the user leaves out is detected. */
export interface ReadSettings {
  format?: ReadFormat;
  encoding?: Encoding;
  separator?: Separator;
  /** Counts from 1. With 0 the file has no header. */
  headerRow?: number;
  /** With false, the row that would be the header is the first row of data. */
  header?: boolean;
  sheet?: string;
  /** Whether the last assistant message of `messages` becomes the column `expected`. */
  chat?: boolean;
}

/** One way to read a separated file, and the columns that it gives. */
export interface SeparatorChoice {
  separator: Separator;
  columns: string[];
}

/** What a reader finds out as it goes. It outlives a failure, so that the user can correct a wrong guess. */
export interface Findings {
  settings: ReadSettings;
  sheets: string[];
  warnings: string[];
  /** Readings that are equally good, between which the user must choose. */
  separators: SeparatorChoice[];
  /** Is told how many rows have been read so far. */
  onRows?: (count: number) => void;
}

/** Its message names what is wrong with the file, in words for the user. */
export class FileProblem extends Error {}

export class FileTooLarge extends FileProblem {}

export interface TableFile {
  name: string;
  bytes: Uint8Array;
}

export interface Upload {
  file: TableFile;
  settings: ReadSettings;
}

/** Plain data, so that another thread can send it. */
export type UploadReading = { table: Table; warnings: string[] } | { problem: string; isTooLarge: boolean };

export function isBlank(text: string): boolean {
  return text.trim() === "";
}

export function cellText(cell: Cell | undefined): string {
  return String(cell ?? "");
}
