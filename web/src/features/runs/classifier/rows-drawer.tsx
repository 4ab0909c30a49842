import type { UseQueryResult } from "@tanstack/react-query";
import { Drawer } from "antd";
import type { ReactNode } from "react";
import { CELL_ROWS_PER_PAGE, type CellRow } from "@/data/runs/classifier/queries.ts";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import { Pager } from "@/ui/layout/pager.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { CellValue } from "@/ui/values/cell-value.tsx";
import styles from "./classifier.module.css";

export type Line = [name: string, text: string];

export function outputLines({ values, output }: CellRow): Line[] {
  return [...values, ["Output", output]];
}

interface Props<Row> {
  title: string;
  query: UseQueryResult<Row[]>;
  /** A row's lines, as pairs of a name and a text. */
  linesOf: (row: Row) => Line[];
  total: number;
  page: number;
  onPage: (page: number) => void;
  onClose: () => void;
}

function SampleOutput({ title, lines }: { title: string; lines: Line[] }): ReactNode {
  return (
    <li aria-label={title}>
      <h3>{title}</h3>
      <dl>
        {lines.map(([name, text], index) => (
          <div key={index}>
            <dt>{name}</dt>
            <dd>
              <CellValue text={text} limit={200} />
            </dd>
          </div>
        ))}
      </dl>
    </li>
  );
}

/** The outputs behind one figure of a report. */
export function RowsDrawer<Row extends { id: string; number: number }>({
  title,
  query,
  linesOf,
  total,
  page,
  onPage,
  onClose,
}: Props<Row>): ReactNode {
  useReturnFocus();
  return (
    <Drawer
      open
      size={600}
      title={title}
      onClose={onClose}
      footer={<Pager page={page} pageSize={CELL_ROWS_PER_PAGE} total={total} onChange={onPage} />}
    >
      <Loaded query={query} failure="Failed to load the samples">
        {(rows) => (
          <ul className={styles.samples}>
            {rows.map((row) => (
              <SampleOutput key={row.id} title={`Sample ${row.number}`} lines={linesOf(row)} />
            ))}
          </ul>
        )}
      </Loaded>
    </Drawer>
  );
}
