import type { ConfusionCell } from "@domain/evaluators/classifier.ts";
import { Drawer } from "antd";
import { useState, type ReactNode } from "react";
import {
  CELL_ROWS_PER_PAGE,
  useCellRows,
  type CellRow,
  type Classifier,
} from "@/data/runs/classifier/queries.ts";
import { Loaded } from "@/ui/states/loaded.tsx";
import { LongText } from "@/ui/text/long-text.tsx";
import { Pager } from "@/ui/layout/pager.tsx";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import styles from "./classifier.module.css";
import { describeCell } from "./wording.ts";

interface Props {
  classifier: Classifier;
  cell: ConfusionCell;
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
              <LongText text={text} />
            </dd>
          </div>
        ))}
      </dl>
    </li>
  );
}

export function CellDrawer({ classifier, cell, onClose }: Props): ReactNode {
  useReturnFocus();
  const [page, setPage] = useState(1);
  const query = useCellRows(classifier, cell, page);
  return (
    <Drawer
      open
      size={600}
      title={describeCell(cell)}
      onClose={onClose}
      footer={<Pager page={page} pageSize={CELL_ROWS_PER_PAGE} total={cell.count} onChange={setPage} />}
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
