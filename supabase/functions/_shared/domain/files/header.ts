import { checkColumnCount, checkTableSize, LEADING_LINES } from "./bounds.ts";
import { distinctNames } from "./columns.ts";
import { oddRowWarnings } from "./odd-rows.ts";
import { commonWidth } from "./split-lines.ts";
import { FileProblem, type Findings, isBlank, type Line, type Table } from "./table.ts";

function filledCount({ cells }: Line): number {
  return cells.filter((cell) => !isBlank(cell)).length;
}

function extent({ cells }: Line): number {
  return cells.findLastIndex((cell) => !isBlank(cell)) + 1;
}

function wordCount({ cells }: Line): number {
  return cells.join(" ").trim().split(/\s+/).length;
}

/** Passes over titles, export details and group names, all of which fill fewer cells than the table's rows. */
function detectHeader(lines: Line[]): Line | undefined {
  const sample = lines.slice(0, LEADING_LINES);
  const width = commonWidth(sample);
  const full = sample.filter(({ cells }) => cells.length === width);
  const mostFilled = Math.max(...full.map(filledCount));
  const widest = Math.max(...full.map(extent));
  const gap = sample.findIndex(
    (line, index) => index > 0 && line.number > (sample[index - 1]?.number ?? 0) + 1,
  );
  const [first, afterGap] = [sample[0], sample[gap]];
  if (first && afterGap && gap < sample.length - 1) {
    if (
      sample.slice(0, gap).every((line) => extent(line) < extent(afterGap)) &&
      filledCount(afterGap) === mostFilled
    )
      return afterGap;
    // One column has no width to go by, but a title is wordier than a name.
    if (mostFilled === 1 && gap === 1 && wordCount(first) > wordCount(afterGap)) return afterGap;
  }
  // A data frame's export leaves its first column unnamed.
  const isIndexed = (line: Line): boolean => extent(line) === widest && filledCount(line) === mostFilled - 1;
  return sample.find((line) => filledCount(line) > mostFilled / 2 || isIndexed(line));
}

function chooseHeader(lines: Line[], wanted: number | undefined): Line | undefined {
  if (wanted === undefined) return detectHeader(lines);
  const header = lines.find(({ number }) => number === wanted);
  if (!header && wanted > 0) throw new FileProblem(`Row ${wanted} is empty, so it cannot be the header.`);
  return header;
}

/** Which columns hold a name or a value. */
function usedColumns(lines: Line[]): number[] {
  const used = new Set<number>();
  for (const { cells } of lines) {
    cells.forEach((cell, index) => isBlank(cell) || used.add(index));
    checkColumnCount(used.size);
  }
  return [...used].sort((a, b) => a - b);
}

/** The table in a sheet or a separated file. */
export function tableUnderHeader(lines: Line[], findings: Findings): Table {
  const header = chooseHeader(lines, findings.settings.headerRow);
  const headerRow = header?.number ?? 0;
  findings.settings.headerRow = headerRow;
  if (header !== undefined && header !== lines[0])
    findings.warnings.push(`The header is in row ${headerRow}. What stands above it was left out.`);

  const body = lines.filter(({ number }) => number > headerRow);
  const overlong = header && body.find((line) => extent(line) > header.cells.length);
  if (overlong) {
    throw new FileProblem(
      `Row ${overlong.number} has ${extent(overlong)} cells, but the header in row ${headerRow} has ${header.cells.length}. ` +
        "Put quotes around a value that holds the separator, or choose another separator or header row.",
    );
  }

  const used = usedColumns(header ? [header, ...body] : body);
  const names = used.map((index) => header?.cells[index]?.replaceAll("\uFEFF", "").trim() ?? "");
  const table = {
    columns: distinctNames(names, header ? findings.warnings : []),
    rows: body.map(({ cells }) => used.map((index) => cells[index] ?? "")),
  };
  const rowName = (index: number): string => `Row ${body[index]?.number ?? 0}`;
  checkTableSize(table, rowName);

  const short = body.findIndex(({ cells }) => cells.length <= (used.at(-1) ?? 0));
  if (short >= 0)
    findings.warnings.push(`${rowName(short)} is the first with too few cells. They were left empty.`);
  findings.warnings.push(...oddRowWarnings(table, rowName));
  return table;
}
