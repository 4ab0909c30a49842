import { checkColumnCount, checkRowCount, checkTableSize } from "./bounds.ts";
import { distinctNames } from "./columns.ts";
import type { Findings, Table } from "./table.ts";

/** A row that names its own columns, as in JSON and YAML. */
export interface NamedRow {
  /** Where it is in the file. */
  name: string;
  fields: Array<[key: string, text: string]>;
}

/** Columns come in the order that their keys first appear. A key that a row repeats gets a second column. */
export function tabulate(namedRows: Iterable<NamedRow>, findings: Findings): Table {
  const keys: string[] = [];
  const places = new Map<string, number[]>();
  const rows: string[][] = [];
  const rowNames: string[] = [];
  for (const { name, fields } of namedRows) {
    const row: string[] = [];
    for (const [key, text] of fields) {
      let place = places.get(key)?.find((index) => row[index] === undefined);
      if (place === undefined) {
        place = keys.push(key) - 1;
        places.set(key, [...(places.get(key) ?? []), place]);
        checkColumnCount(keys.length);
      }
      row[place] = text;
    }
    rowNames.push(name);
    checkRowCount(rows.push(row));
    findings.onRows?.(rows.length);
  }
  const table = {
    columns: distinctNames(keys, findings.warnings),
    rows: rows.map((row) => keys.map((_, index) => row[index] ?? "")),
  };
  checkTableSize(table, (index) => rowNames[index] ?? "");
  return table;
}
