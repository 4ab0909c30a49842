import type { ClassifierMetrics, ConfusionCell, LabelMetrics } from "@domain/evaluators/classifier.ts";
import { memo, type CSSProperties, type ReactNode } from "react";
import { countOf } from "@/ui/text/count-of.ts";
import styles from "./classifier.module.css";
import { describeCell, NO_LABEL } from "./wording.ts";

const MOST_WIDE_COLUMNS = 8;

interface Props {
  metrics: ClassifierMetrics;
  onOpen: (cell: ConfusionCell) => void;
}

function MatrixRow({
  row,
  columns,
  metrics,
  onOpen,
}: Props & { row: LabelMetrics; columns: Array<string | null> }): ReactNode {
  const cells = metrics.cells.filter(({ expected }) => expected === row.label);
  const byColumn = new Map(cells.map((cell) => [cell.given, cell]));
  return (
    <tr>
      <th scope="row" title={row.label}>
        <span>{row.label}</span>
      </th>
      {columns.map((given, index) => {
        const cell = byColumn.get(given);
        if (!cell) return <td key={index} />;
        const name = `${describeCell(cell)}: ${countOf(cell.count, "output")}`;
        return (
          <td key={index}>
            <button
              type="button"
              className="numeric"
              title={name}
              aria-label={name}
              data-right={given === row.label}
              style={{ "--share": cell.count / row.support } as CSSProperties}
              onClick={() => onOpen(cell)}
            >
              {cell.count}
            </button>
          </td>
        );
      })}
    </tr>
  );
}

/** A plain table, since 150 labels make 22,000 cells. */
export const MatrixGrid = memo(function MatrixGrid({ metrics, onOpen }: Props): ReactNode {
  const columns: Array<string | null> = metrics.labels.map(({ label }) => label);
  if (metrics.cells.some(({ given }) => given === null)) columns.push(null);
  return (
    <div className={styles.matrix} data-dense={columns.length > MOST_WIDE_COLUMNS}>
      <table aria-label="Confusion matrix">
        <thead>
          <tr>
            <td>Expected ↓ Given →</td>
            {columns.map((label, index) => (
              <th key={index} scope="col" title={label ?? "Outputs that are none of the labels"}>
                <span>{label ?? <i>{NO_LABEL}</i>}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {metrics.labels.map((row) => (
            <MatrixRow key={row.label} row={row} columns={columns} metrics={metrics} onOpen={onOpen} />
          ))}
        </tbody>
      </table>
    </div>
  );
});
