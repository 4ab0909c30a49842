import { LIMITS } from "../limits.ts";
import type { RowValues } from "../prompts/prompt.ts";
import { cleanText } from "../text.ts";
import type { Table } from "./table.ts";

/** Names the unnamed columns and numbers the repeats, so that no column hides another. */
export function distinctNames(names: string[], warnings: string[]): string[] {
  const written = new Set(names);
  const given = new Set<string>();
  return names.map((name, index) => {
    const base = name || `column_${index + 1}`;
    let free = base;
    for (let copy = 2; given.has(free) || (free !== name && written.has(free)); copy += 1)
      free = `${base}_${copy}`;
    given.add(free);
    if (name === "") warnings.push(`Column ${index + 1} has no name. It was named "${free}".`);
    else if (free !== name)
      warnings.push(`Two columns are named "${name}". The later one was named "${free}".`);
    return free;
  });
}

function looseKey(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_{}-]/g, "");
}

/**
 * The name that each column gets: the one of `wanted` that it spells, whatever its case, spaces, dashes and
 * underscores, or else its own. No name is given twice.
 */
export function matchColumns(columns: string[], wanted: string[]): string[] {
  const free = new Set(wanted.filter((name) => !columns.includes(name)));
  return columns.map((column) => {
    if (wanted.includes(column)) return column;
    const match = [...free].find((name) => looseKey(name) === looseKey(column));
    if (match !== undefined) free.delete(match);
    return match ?? column;
  });
}

export function namingProblem(names: Array<string | null>): string | undefined {
  const twice = names.find((name, index) => name !== null && names.indexOf(name) < index);
  if (twice) return `Two columns are matched to "${twice}".`;
  return names.every((name) => name === null) ? "Every column is left out." : undefined;
}

/** Why these cannot be the names of the table's columns. */
export function givenNamesProblem(names: string[], { columns }: Table): string | undefined {
  if (names.length !== columns.length)
    return `Give one name for each of the file's columns: it has ${columns.length}, not ${names.length}.`;
  const isUsable = (name: string): boolean =>
    name !== "" && name === cleanText(name) && Array.from(name).length <= LIMITS.columnNameLength;
  return names.every(isUsable)
    ? namingProblem(names)
    : `A column's name must be text of 1 to ${LIMITS.columnNameLength} characters.`;
}

/** A column whose name is null is left out. */
export function renameColumns({ rows }: Table, names: Array<string | null>): Table {
  const columns = names.filter((name) => name !== null);
  const isWhole = columns.length === names.length;
  return {
    columns,
    rows: isWhole ? rows : rows.map((row) => row.filter((_, index) => names[index] !== null)),
  };
}

export function toValues(columns: string[], row: string[]): RowValues {
  return Object.fromEntries(columns.map((name, index) => [name, row[index] ?? ""]));
}

/** A key that a row lacks is an empty cell. */
export function toCells(columns: string[], values: RowValues): string[] {
  return columns.map((name) => (Object.hasOwn(values, name) ? (values[name] ?? "") : ""));
}
