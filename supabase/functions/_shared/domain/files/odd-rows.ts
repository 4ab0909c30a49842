import { isBlank, type Table } from "./table.ts";

const TOTAL = /^\s*((grand |sub)?totals?|sum|summe|gesamt|合計|合计):?\s*$/i;
const NUMBER = /^\s*[+-]?\d[\d.,]*\s*$/;

/** Rows that may not be samples. Only the user can tell, so they are kept and named. */
export function oddRowWarnings({ columns, rows }: Table, rowName: (index: number) => string): string[] {
  const warnings: string[] = [];
  const [first, ...others] = rows;
  const isNumeric = (column: number): boolean =>
    others.length > 1 && others.every((row) => NUMBER.test(row[column] ?? ""));

  if (first?.some((cell, column) => !isBlank(cell) && !NUMBER.test(cell) && isNumeric(column)))
    warnings.push(
      `${rowName(0)} has text where the other rows have numbers, and may be units or names. It was kept.`,
    );
  const repeated = rows.findIndex(
    (row) => row.length > 1 && row.every((cell, column) => cell === columns[column]),
  );
  if (repeated >= 0) warnings.push(`${rowName(repeated)} repeats the header. It was kept.`);
  if (others.at(-1)?.some((cell) => TOTAL.test(cell)))
    warnings.push(`${rowName(rows.length - 1)} looks like a row of totals. It was kept.`);
  return warnings;
}
