import type { Node } from "jsonc-parser";
import { jsonTree, type Reading, readingsOf, textAt } from "./variable-path.ts";

/** `from` and `to` span the variable as it was typed, braces included. */
export type TemplatePart =
  | { kind: "text"; text: string }
  | { kind: "variable"; name: string; from: number; to: number };

// What is between the braces holds no brace, so a search never rereads more than one stretch of text.
const BRACED = /\{\{([^{}]+)\}\}|\{([^{}]+)\}/g;
// Persian and Indic spelling needs the two joiners. A line break is foreign, which keeps code blocks as text.
const FOREIGN_TO_NAMES = /[^\p{L}\p{M}\p{Nd}\p{Zs}\p{Join_Control}\t_.-]/u;
// The `[0]` of `turns[0]` and `turns[0].role`.
const INDEX = /(?<=[^\s.])\[\d+\](?=$|[.[])/g;
const WORD_CHARACTER = /[\p{L}\p{Nd}_]/u;
const NON_DIGIT = /\P{Nd}/u;
// Normalising takes quadratic time on a long run of combining marks.
const LONGEST_NORMALISED_NAME = 512;

function canonical(name: string): string {
  return name.length > LONGEST_NORMALISED_NAME ? name : name.normalize("NFC");
}

/** Undefined for braces that hold something else, such as JSON, the `{3}` of a pattern, or `{...}`. */
function variableName(betweenBraces: string): string | undefined {
  const name = betweenBraces.trim();
  const words = name.replace(INDEX, "");
  if (FOREIGN_TO_NAMES.test(betweenBraces.replace(name, () => words))) return undefined;
  return WORD_CHARACTER.test(words) && NON_DIGIT.test(words) ? canonical(name) : undefined;
}

/** `{name}` and `{{name}}` are variables, unless a backslash leads them. Everything else is text. */
export function parseTemplate(text: string): TemplatePart[] {
  const parts: TemplatePart[] = [];
  let literal = "";
  let position = 0;
  for (const match of text.matchAll(BRACED)) {
    const name = variableName(match[1] ?? match[2] ?? "");
    if (name === undefined) continue;
    const from = match.index;
    const to = from + match[0].length;
    if (text[from - 1] === "\\") {
      literal += text.slice(position, from - 1) + match[0];
    } else {
      literal += text.slice(position, from);
      if (literal) parts.push({ kind: "text", text: literal });
      parts.push({ kind: "variable", name, from, to });
      literal = "";
    }
    position = to;
  }
  literal += text.slice(position);
  if (literal) parts.push({ kind: "text", text: literal });
  return parts;
}

export function findVariables(texts: readonly string[]): string[] {
  const parts = texts.flatMap((text) => parseTemplate(text));
  return [...new Set(parts.flatMap((part) => (part.kind === "variable" ? [part.name] : [])))].sort();
}

/** A map, so that a variable named `constructor` finds nothing inherited. */
function byCanonicalName(values: Record<string, string>): Map<string, string> {
  const found = new Map<string, string>();
  for (const [key, value] of Object.entries(values)) {
    const name = canonical(key);
    if (key === name || !found.has(name)) found.set(name, value);
  }
  return found;
}

export function valueOf(values: Record<string, string>, name: string): string | undefined {
  return Object.hasOwn(values, name) ? values[name] : byCanonicalName(values).get(canonical(name));
}

/** The column of this name, as the dataset spells it. */
export function columnFor(name: string, columns: readonly string[]): string | undefined {
  return columns.includes(name) ? name : columns.find((column) => canonical(column) === canonical(name));
}

/** The column that fills a variable: the one with its whole name, else the one that it is a path into. */
export function findReading(name: string, columns: readonly string[]): Reading | undefined {
  for (const { column, steps } of readingsOf(name)) {
    const found = columnFor(column, columns);
    if (found !== undefined) return { column: found, steps };
  }
  return undefined;
}

export function missingVariables(variables: readonly string[], columns: readonly string[]): string[] {
  const present = new Set(columns.map(canonical));
  return variables.filter((name) => !readingsOf(canonical(name)).some(({ column }) => present.has(column)));
}

/**
 * Each variable's text in this row. An absent cell is an empty one, but a path that leads nowhere is a problem,
 * and has no entry.
 */
export function readValues(
  variables: readonly string[],
  row: Record<string, string>,
): { values: Record<string, string>; problem?: string } {
  const cells = byCanonicalName(row);
  const trees = new Map<string, Node | undefined>();
  const values = new Map<string, string>();
  let problem: string | undefined;
  for (const name of variables) {
    const readings = readingsOf(name);
    const { column, steps } = readings.find((one) => cells.has(one.column)) ?? readings.at(-1) ?? readings[0];
    const cell = cells.get(column) ?? "";
    if (steps.length > 0 && !trees.has(column)) trees.set(column, jsonTree(cell));
    const text = steps.length > 0 ? textAt(cell, trees.get(column), steps) : cell;
    if (text !== undefined) values.set(name, text);
    else problem ??= `There is no {${name}}: "${column}" ${whyNoPath(cell, trees.get(column))}.`;
  }
  return { values: Object.fromEntries(values), problem };
}

function whyNoPath(cell: string, tree: Node | undefined): string {
  if (tree) return "does not hold it";
  return cell.trim() === "" ? "is empty" : "is not JSON";
}

/** The characters that filling would give, found without building them. */
export function filledSize(texts: readonly string[], row: Record<string, string>): number {
  const found = byCanonicalName(readValues(findVariables(texts), row).values);
  return texts
    .flatMap((text) => parseTemplate(text))
    .reduce((sum, part) => sum + (part.kind === "text" ? part.text : (found.get(part.name) ?? "")).length, 0);
}

/** One pass: a value is never searched for variables. A path that the row lacks stays as typed. */
export function fillTemplate(text: string, row: Record<string, string>): string {
  const found = byCanonicalName(readValues(findVariables([text]), row).values);
  return parseTemplate(text)
    .map((part) =>
      part.kind === "text" ? part.text : (found.get(part.name) ?? text.slice(part.from, part.to)),
    )
    .join("");
}

/** Makes literal text of every variable but these. */
export function escapeVariables(text: string, except: readonly string[]): string {
  return parseTemplate(text).reduceRight(
    (escaped, part) =>
      part.kind === "text" || except.includes(part.name)
        ? escaped
        : `${escaped.slice(0, part.from)}\\${escaped.slice(part.from)}`,
    text,
  );
}

export function hasUnmatchedBraces(text: string): boolean {
  return text.split("{").length !== text.split("}").length;
}
