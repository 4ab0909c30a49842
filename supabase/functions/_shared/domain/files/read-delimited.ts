import { LEADING_LINES } from "./bounds.ts";
import { removeGuards } from "./formula-guard.ts";
import { commonWidth, DELIMITERS, type Dialect, splitLines } from "./split-lines.ts";
import { FileProblem, type Findings, type Line, type Separator, SEPARATORS } from "./table.ts";

const SAMPLE_LENGTH = 65_536;
const EXCEL_HINT = /^sep=(.)(?=[\r\n])/i;

interface Trial extends Dialect {
  /** From 0 to 1: how much the text looks like a table under this separator. */
  fit: number;
  /** The first line of the table, as this separator splits it. */
  columns: string[];
  /** In that line a space follows it, as one follows a comma in a sentence. */
  isPunctuation: boolean;
  /** A space follows it in every line. */
  isAlwaysSpaced?: boolean;
}

function trySeparator(sample: string, separator: Separator): Trial {
  const strict = splitLines(sample, { separator }, { most: LEADING_LINES });
  // The sample may end inside a quoted cell.
  const hasStrayQuote = strict.fault?.isUnclosed === false;
  const { lines } = hasStrayQuote
    ? splitLines(sample, { separator, isLenient: true }, { most: LEADING_LINES })
    : strict;
  const divided = lines.filter(({ cells }) => cells.length > 1);
  const isSpacedLine = ({ cells }: Line): boolean =>
    separator !== "tab" && cells.length > 1 && cells.slice(1).every((cell) => cell.startsWith(" "));
  const width = commonWidth(divided);
  const start = lines.findIndex(({ cells }) => cells.length === width);
  const first = lines[start];
  if (!first) return { separator, fit: 0, columns: [], isPunctuation: false };

  const matching = divided.filter(({ cells }) => cells.length === width).length;
  const isAfterGap = first.number > (lines[start - 1]?.number ?? 0) + 1;
  // Under an undivided first line, sentences with a comma or a semicolon in them are one column.
  const isProse =
    matching < 2 || matching <= (lines.length - start) / 2 || (isSpacedLine(first) && !isAfterGap);
  const isOneColumn = divided[0] !== lines[0] && isProse;
  const isSpaced =
    (isSpacedLine(first) || (divided[0] !== undefined && isSpacedLine(divided[0]))) &&
    divided.filter(isSpacedLine).length >= matching / 2 &&
    !sample.includes(`"${DELIMITERS[separator]}"`);
  const fit = isOneColumn ? 0 : (matching / lines.length) * (hasStrayQuote ? 0.9 : 1);
  const isAlwaysSpaced = divided.every(isSpacedLine);
  return {
    separator,
    isSpaced,
    isAlwaysSpaced,
    fit,
    columns: first.cells,
    isPunctuation: isSpacedLine(first),
  };
}

/** Negative when `a` is the better reading. Values seldom hold a tab, so it wins a tie. */
function compareTrials(a: Trial, b: Trial): number {
  return (
    b.fit - a.fit ||
    Number(b.separator === "tab") - Number(a.separator === "tab") ||
    Number(a.isPunctuation) - Number(b.isPunctuation) ||
    b.columns.length - a.columns.length
  );
}

/** `a, b|c` is most often a list in a cell, if every row has that space and the pipes give no more columns. */
function aroundLists(best: Trial, trials: Trial[]): Trial | undefined {
  if (best.separator !== "pipe") return undefined;
  return trials.find(
    ({ isAlwaysSpaced, fit, columns }) =>
      isAlwaysSpaced && fit === best.fit && columns.length >= best.columns.length,
  );
}

function detectDialect(text: string, chosen: Separator | undefined, findings: Findings): Dialect {
  const sample = text.slice(0, SAMPLE_LENGTH);
  if (chosen) return trySeparator(sample, chosen);
  const trials = SEPARATORS.map((separator) => trySeparator(sample, separator)).sort(compareTrials);
  const [best] = trials;
  if (!best || best.fit === 0) return { separator: "none" };
  const outer = aroundLists(best, trials);
  if (outer) {
    findings.warnings.push(
      `The file was split at each ${outer.separator}. If each | starts a column, choose separator=pipe.`,
    );
    return outer;
  }
  const equals = trials.filter((trial) => compareTrials(trial, best) === 0);
  if (equals.length === 1) return best;
  findings.separators.push(...equals.map(({ separator, columns }) => ({ separator, columns })));
  const names = equals.map(({ separator }) => separator);
  throw new FileProblem(
    `The file splits equally well at each ${names.join(" and at each ")}. Choose one: ${names.map((name) => `separator=${name}`).join(" or ")}.`,
  );
}

function quoteProblem(row: number): FileProblem {
  return new FileProblem(
    `Row ${row} opens a quote (") that is not closed. Close it, or write the quote twice inside a quoted cell.`,
  );
}

function splitWhole(text: string, dialect: Dialect, findings: Findings): Line[] {
  const strict = splitLines(text, dialect, findings);
  if (!strict.fault) return strict.lines;
  const { lines, fault } = splitLines(text, { ...dialect, isLenient: true }, findings);
  if (fault) throw quoteProblem(fault.row);
  // An unclosed quote runs on to the next one, and would swallow the rows between.
  const firstFault = strict.fault.row;
  const swallowing = lines.find(
    ({ number, cells }) => number >= firstFault && cells.some((cell) => /^"[^\r\n]*[\r\n]/.test(cell)),
  );
  if (swallowing) throw quoteProblem(swallowing.number);
  return lines;
}

export function readDelimited(whole: string, findings: Findings): Line[] {
  const [hint = "", hinted] = EXCEL_HINT.exec(whole) ?? [];
  const text = whole.slice(hint.length);
  const chosen = findings.settings.separator ?? SEPARATORS.find((name) => DELIMITERS[name] === hinted);
  const dialect = detectDialect(text, chosen, findings);
  findings.settings.separator = dialect.separator;
  if (dialect.isSpaced) findings.warnings.push("The space after each separator was left out.");
  return removeGuards(splitWhole(text, dialect, findings), findings);
}
