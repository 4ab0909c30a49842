import type { Findings, Line } from "./table.ts";

// Apostrophes that are there already get one more, so that taking one off always restores the text.
const FORMULA_START = /^'*[=+\-@\t\r]/;
const SIGNED_NUMBER = /^'*[+-]\d+(\.\d+)?(e[+-]?\d+)?$/i;

function needsGuard(text: string): boolean {
  return FORMULA_START.test(text) && !SIGNED_NUMBER.test(text);
}

/** A spreadsheet would run `=1+1`, and shows `'=1+1` as text. */
export function guardFormula(text: string): string {
  return needsGuard(text) ? `'${text}` : text;
}

/** One formula without a guard shows that the file's writer set none, and so that its apostrophes are text. */
export function removeGuards(lines: Line[], findings: Findings): Line[] {
  const suspects = lines.flatMap(({ cells }) => cells.filter(needsGuard));
  if (suspects.length === 0 || !suspects.every((cell) => cell.startsWith("'"))) return lines;
  findings.warnings.push("The apostrophe that keeps a spreadsheet from running =, +, - or @ was taken off.");
  return lines.map(({ number, cells }) => ({
    number,
    cells: cells.map((cell) => (needsGuard(cell) ? cell.slice(1) : cell)),
  }));
}
