import type { ConfusionCell } from "@domain/evaluators/classifier.ts";
import { useState, type ReactNode } from "react";
import { useCellRows, type Classifier } from "@/data/runs/classifier/queries.ts";
import { outputLines, RowsDrawer } from "./rows-drawer.tsx";
import { describeCell } from "./wording.ts";

interface Props {
  classifier: Classifier;
  cell: ConfusionCell;
  onClose: () => void;
}

export function CellDrawer({ classifier, cell, onClose }: Props): ReactNode {
  const [page, setPage] = useState(1);
  const query = useCellRows(classifier, cell, page);
  return (
    <RowsDrawer
      linesOf={outputLines}
      title={describeCell(cell)}
      total={cell.count}
      onPage={setPage}
      {...{ query, page, onClose }}
    />
  );
}
