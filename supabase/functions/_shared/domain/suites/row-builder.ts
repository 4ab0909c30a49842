import { checkTableSize } from "../files/bounds.ts";
import { toCells } from "../files/columns.ts";
import type { Table } from "../files/table.ts";
import type { RowValues } from "../prompts/prompt.ts";
import { cleanText } from "../text.ts";

/** A table that grows a column at a time. */
export class RowBuilder {
  readonly columns: string[] = [];
  readonly rows: RowValues[];

  constructor(rowCount: number) {
    this.rows = Array.from({ length: rowCount }, () => Object.create(null) as RowValues);
  }

  /** Gives the column's name, which is not the wanted one if that is taken. */
  add(wanted: string, cells: string[]): string {
    let name = wanted;
    for (let copy = 2; this.columns.includes(name); copy++) name = `${wanted}_${copy}`;
    this.columns.push(name);
    for (const [index, row] of this.rows.entries()) row[name] = cleanText(cells[index] ?? "");
    return name;
  }

  toTable(): Table {
    const table = { columns: this.columns, rows: this.rows.map((row) => toCells(this.columns, row)) };
    checkTableSize(table, (index) => `Row ${index + 1}`);
    return table;
  }
}
