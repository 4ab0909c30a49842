import type { UseQueryResult } from "@tanstack/react-query";
import { Drawer } from "antd";
import type { ReactNode } from "react";
import { CELL_ROWS_PER_PAGE, type CellRow } from "@/data/runs/classifier/queries.ts";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import { Pager } from "@/ui/layout/pager.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { CellValue } from "@/ui/values/cell-value.tsx";
import styles from "./classifier.module.css";

interface Props {
  title: string;
  query: UseQueryResult<CellRow[]>;
  total: number;
  page: number;
  onPage: (page: number) => void;
  onClose: () => void;
}

function SampleOutput({ row }: { row: CellRow }): ReactNode {
  const title = `Sample ${row.number}`;
  return (
    <li aria-label={title}>
      <h3>{title}</h3>
      <dl>
        {[...row.values, ["Output", row.output] as const].map(([name, text], index) => (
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
export function RowsDrawer({ title, query, total, page, onPage, onClose }: Props): ReactNode {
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
              <SampleOutput key={row.id} row={row} />
            ))}
          </ul>
        )}
      </Loaded>
    </Drawer>
  );
}
