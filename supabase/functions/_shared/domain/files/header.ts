import { checkColumnCount, checkTableSize, LEADING_LINES, MOST_CELLS } from "./bounds.ts";
import { distinctNames } from "./columns.ts";
import { headerLooksLikeData } from "./header-doubt.ts";
import { oddRowWarnings } from "./odd-rows.ts";
import { commonWidth } from "./split-lines.ts";
import { FileProblem, type Findings, isBlank, type Line, type ReadSettings, type Table } from "./table.ts";

/** Such as `# Exported: 2024-03-05`. Over one column, it is as full as the header. */
const EXPORT_DETAIL = /^#.*:\s/;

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
  const start = lines.findIndex(({ cells }) => !EXPORT_DETAIL.test(cells[0] ?? ""));
  const sample = lines.slice(Math.max(start, 0), start + LEADING_LINES);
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

/** The header, or without one the first row of data. */
function firstLine(lines: Line[], { header, headerRow }: ReadSettings): Line | undefined {
  if (headerRow === 0) return lines[0];
  if (headerRow !== undefined) {
    const chosen = lines.find(({ number }) => number === headerRow);
    if (!chosen) throw new FileProblem(`Row ${headerRow} is empty, so the table cannot start there.`);
    return chosen;
  }
  const detected = detectHeader(lines);
  // Without a header, only a blank line tells a title from a row with empty cells.
  const touchesLineAbove = lines.some(({ number }) => number + 1 === detected?.number);
  return header === false && touchesLineAbove ? lines[0] : detected;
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
  const { settings, warnings } = findings;
  const isGuess = settings.header === undefined && settings.headerRow === undefined;
  const first = firstLine(lines, settings);
  const header = settings.header === false || settings.headerRow === 0 ? undefined : first;
  const headerRow = first?.number ?? 0;
  Object.assign(settings, { headerRow, header: header !== undefined });
  if (first !== undefined && first !== lines[0]) {
    const start = header ? "The header is" : "The table starts";
    warnings.push(`${start} in row ${headerRow}. What stands above it was left out.`);
  }

  const body = lines.filter((line) => line.number >= headerRow && line !== header);
  const overlong = header && body.find((line) => extent(line) > header.cells.length);
  if (overlong) {
    // A row this wide was not split to its end, so its count is not known.
    if (extent(overlong) >= MOST_CELLS) checkColumnCount(MOST_CELLS);
    throw new FileProblem(
      `Row ${overlong.number} has ${extent(overlong)} cells, but the header in row ${headerRow} has ${header.cells.length}. ` +
        "Put quotes around a value that holds the separator, or choose another separator or header row.",
    );
  }

  const used = usedColumns(header ? [header, ...body] : body);
  const names = used.map((index) => header?.cells[index]?.replaceAll("\uFEFF", "").trim() ?? "");
  const table = {
    columns: distinctNames(names, header ? warnings : []),
    rows: body.map(({ cells }) => used.map((index) => cells[index] ?? "")),
  };
  const rowName = (index: number): string => `Row ${body[index]?.number ?? 0}`;
  checkTableSize(table, rowName);

  const short = body.findIndex(({ cells }) => cells.length <= (used.at(-1) ?? 0));
  if (short >= 0) warnings.push(`${rowName(short)} is the first with too few cells. They were left empty.`);
  if (isGuess && headerLooksLikeData({ columns: names, rows: table.rows })) {
    warnings.push(
      `Row ${headerRow} was taken for the header, but looks like data. To keep it as a sample, switch the header off (header=false in the API).`,
    );
  }
  warnings.push(...oddRowWarnings(table, rowName));
  return table;
}
