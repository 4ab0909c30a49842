import { randomUUID } from "node:crypto";
import type { Relation } from "./catalogue.ts";
import type { Command } from "./declared.ts";
import { literal, type Outcome, type Row } from "./probe.ts";

export interface Write {
  relation: Relation;
  command: Command;
  values?: Row;
}

function pick(row: Row, columns: Relation["columns"]): Row {
  return Object.fromEntries(columns.map(({ name }) => [name, row[name] ?? null]));
}

/** The columns that say where a row belongs. */
function linksOf({ columns }: Relation): Relation["columns"] {
  return columns.filter(({ name, type }) => type === "uuid" && name !== "id");
}

function copyOf(relation: Relation, row: Row): Row {
  const hasUuid = relation.columns.some(({ name, type }) => name === "id" && type === "uuid");
  return { ...pick(row, relation.columns), ...(hasUuid && { id: randomUUID() }) };
}

/** Inserts a copy of the row, sets each column to the row's value, moves to where the row is, and deletes. */
export function writesLike(relation: Relation, row: Row): Write[] {
  const links = linksOf(relation);
  const assignments = [...relation.columns.map((column) => [column]), ...(links.length > 1 ? [links] : [])];
  return [
    { relation, command: "insert", values: copyOf(relation, row) },
    ...assignments.map((columns) => ({ relation, command: "update", values: pick(row, columns) })),
    { relation, command: "delete" },
  ];
}

/** Inserts copies of `base` that each take one link from `other`: the wrong parent, workspace or user. */
export function crossedInserts(relation: Relation, base: Row, other: Row): Write[] {
  return linksOf(relation).map((link) => ({
    relation,
    command: "insert",
    values: { ...copyOf(relation, base), ...pick(other, [link]) },
  }));
}

/** With no `where` and no `returning`: either would bring in the select policy, which could hide a lax one. */
export function toSql({ relation: { name }, command, values }: Write): string {
  if (command === "delete") return `delete from ${name}`;
  const columns = Object.keys(values).map((column) => `"${column}"`);
  const source = `select ${columns} from jsonb_populate_record(null::${name}, ${literal(JSON.stringify(values))})`;
  return command === "insert"
    ? `insert into ${name} (${columns}) ${source}`
    : `update ${name} set (${columns}) = (${source})`;
}

/**
 * Whether grants and policies let the write through. Constraints are checked after them, and the row triggers
 * of an update or a delete fire only on rows that they admit, so an error from either means that they did.
 */
export function wasPermitted({ command }: Write, { error, changes }: Outcome): boolean {
  const afterPolicies = command === "insert" ? /^23/ : /^(23|PT|P0)/;
  return changes.length > 0 || afterPolicies.test(error?.code ?? "");
}
