import { CsvError, parse } from "csv-parse/sync";
import { checkRowCount, LEADING_LINES, MOST_CELLS } from "./bounds.ts";
import { type Findings, isBlank, type Line, type Separator } from "./table.ts";

export const DELIMITERS: Record<Separator, string> = {
  comma: ",",
  semicolon: ";",
  tab: "\t",
  pipe: "|",
  // A run that no text holds.
  none: "\0\x1f\0",
};

export interface Dialect {
  separator: Separator;
  /** Each separator is followed by a space that is not part of the value. */
  isSpaced?: boolean;
  /** A quote in the middle of a cell is text. */
  isLenient?: boolean;
}

export interface Split {
  lines: Line[];
  /** Where reading stopped at a quote. */
  fault?: { row: number; isUnclosed: boolean };
}

export function splitLines(
  text: string,
  { separator, isSpaced, isLenient }: Dialect,
  { most, onRows }: { most?: number } & Pick<Findings, "onRows">,
): Split {
  const lines: Line[] = [];
  let number = 0;
  try {
    parse(text, {
      delimiter: DELIMITERS[separator],
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      ignore_last_delimiters: MOST_CELLS,
      relax_quotes: isLenient,
      ltrim: isSpaced,
      skip_empty_lines: true,
      to: most,
      on_record(cells: string[], { records, empty_lines }) {
        number = records + empty_lines;
        if (!cells.every(isBlank)) lines.push({ number, cells });
        checkRowCount(lines.length - LEADING_LINES);
        onRows?.(lines.length);
        return [];
      },
    });
    return { lines };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return { lines, fault: { row: number + 1, isUnclosed: error.code === "CSV_QUOTE_NOT_CLOSED" } };
  }
}

/** The commonest number of cells. A tie goes to the larger. */
export function commonWidth(lines: Line[]): number {
  const widths = lines.map(({ cells }) => cells.length);
  const frequency = (width: number): number => widths.filter((other) => other === width).length;
  return widths.toSorted((a, b) => frequency(b) - frequency(a) || b - a)[0] ?? 0;
}
