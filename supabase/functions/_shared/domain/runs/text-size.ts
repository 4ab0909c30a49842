import { byteSize } from "../models/input-size.ts";
import type { RowValues } from "../prompts/prompt.ts";
import { findReading, readValues, type TemplatePart } from "../prompts/template.ts";

/** Bytes of one column, over all rows and in its largest cell. */
export interface ColumnSize {
  name: string;
  total: number;
  largest: number;
}

export interface MeasuredRows {
  rows: number;
  columns: ColumnSize[];
  /** A few of the rows, which show how much of a JSON value a path takes. */
  someRows?: RowValues[];
}

export interface Size {
  mean: number;
  /** The most that the mean can be. */
  meanBound: number;
  largest: number;
}

export function fixed(text: string, extraBytes = 0): Size {
  const bytes = byteSize(text) + extraBytes;
  return { mean: bytes, meanBound: bytes, largest: bytes };
}

export function sum(sizes: Size[]): Size {
  return sizes.reduce(
    (a, b) => ({
      mean: a.mean + b.mean,
      meanBound: a.meanBound + b.meanBound,
      largest: a.largest + b.largest,
    }),
    fixed(""),
  );
}

export function cellSize({ columns, rows }: MeasuredRows, name: string | null | undefined): Size {
  const column = columns.find((candidate) => candidate.name.normalize() === name?.normalize());
  if (!column) return fixed("");
  return { mean: column.total / rows, meanBound: column.total / rows, largest: column.largest };
}

/** A path is never longer than the value that it reads from. */
function variableSize(workload: MeasuredRows, name: string): Size {
  const { columns, someRows = [] } = workload;
  const reading = findReading(
    name,
    columns.map((column) => column.name),
  );
  const whole = cellSize(workload, reading?.column);
  if (!reading?.steps.length || someRows.length === 0) return whole;
  const seen = sum(someRows.map((row) => fixed(Object.values(readValues([name], row).values).join(""))));
  return { ...whole, mean: Math.min(whole.mean, seen.mean / someRows.length) };
}

export function partsSize(workload: MeasuredRows, parts: TemplatePart[]): Size {
  return sum(
    parts.map((part) => (part.kind === "text" ? fixed(part.text) : variableSize(workload, part.name))),
  );
}

/** Of a number for each row that was seen. A row that was not is taken to be like the largest. */
export function overRows(workload: MeasuredRows, values: number[]): Size {
  const total = values.reduce((a, b) => a + b, 0);
  const largest = Math.max(...values);
  const unseen = Math.max(0, workload.rows - values.length);
  return {
    mean: total / values.length,
    meanBound: (total + unseen * largest) / (values.length + unseen),
    largest,
  };
}
