import type { Table } from "@domain/files/table.ts";
import { truncate } from "@domain/text.ts";
import { Select } from "antd";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Sheet, SheetRow } from "@/ui/layout/sheet.tsx";
import { CellValue, isPlainText } from "@/ui/values/cell-value.tsx";
import styles from "./import.module.css";

const SHOWN_ROWS = 5;
const SHOWN_LENGTH = 100;
const COLUMN_WIDTH = 190;
// No column has an empty name.
const LEFT_OUT = "";

interface Props {
  table: Table;
  /** What each of the file's columns is imported as. Null leaves it out. */
  names: Array<string | null>;
  /** The task's variables and the dataset's columns. */
  targets: string[];
  onChange: (names: Array<string | null>) => void;
}

export function PreviewTable({ table: { columns, rows }, names, targets, onChange }: Props): ReactNode {
  /** The column that had this name gets its own back, or is left out if that is the one. */
  function match(place: number, choice: string): void {
    const name = choice === LEFT_OUT ? null : choice;
    const released = (index: number): string | null =>
      columns[index] === name ? null : (columns[index] ?? null);
    onChange(
      names.map((other, index) =>
        index === place ? name : other !== null && other === name ? released(index) : other,
      ),
    );
  }

  const header = columns.map((column, place) => (
    <th key={column} scope="col">
      <div className={clsx(styles.original, "mono")}>{column}</div>
      <Select
        aria-label={`Import ${column} as`}
        size="small"
        style={{ width: "100%" }}
        value={names[place] ?? LEFT_OUT}
        onChange={(choice) => match(place, choice)}
        options={[
          ...targets.map((name) => ({ value: name, label: `→ ${name}` })),
          ...(targets.includes(column) ? [] : [{ value: column, label: "New column" }]),
          { value: LEFT_OUT, label: "Leave out" },
        ]}
      />
    </th>
  ));

  return (
    <div className={styles.preview}>
      <Sheet label="Preview" minWidth={columns.length * COLUMN_WIDTH} isStale={false} header={header}>
        {rows.slice(0, SHOWN_ROWS).map((row, index) => (
          <SheetRow key={index} number={index + 1}>
            {row.map((cell, place) => (
              <td key={place} className="mono" data-left-out={names[place] === null}>
                {isPlainText(cell) ? truncate(cell, SHOWN_LENGTH) : <CellValue text={cell} />}
              </td>
            ))}
          </SheetRow>
        ))}
      </Sheet>
    </div>
  );
}
