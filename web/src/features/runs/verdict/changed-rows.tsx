import type { ChangedRow, RowSide } from "@domain/runs/changed-rows.ts";
import { formatPercent } from "@domain/format.ts";
import { Segmented } from "antd";
import { useState, type ReactNode } from "react";
import { useExportChangedRows } from "@/data/runs/export.ts";
import type { Run } from "@/data/runs/queries.ts";
import { CHANGED_ROWS_PER_PAGE, useChangedRows, type Change } from "@/data/runs/verdict/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { ExportMenu, RESULT_FORMATS } from "@/ui/controls/export-menu.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { LongText } from "@/ui/text/long-text.tsx";
import { CellValue } from "@/ui/values/cell-value.tsx";
import { Pager } from "@/ui/layout/pager.tsx";
import { Score } from "@/ui/figures/score.tsx";
import { TextDiff } from "@/ui/text/text-diff.tsx";
import styles from "./verdict.module.css";

const VIEWS = ["Side by side", "Text diff"];

function Outputs({ side: { score, outputs } }: { side: RowSide }): ReactNode {
  return (
    <td>
      <Score value={score} />
      {outputs.map((repeat, index) => (
        <div key={index}>
          {outputs.length > 1 && (
            <span className={styles.quiet}>
              Repeat {index + 1}: {formatPercent(repeat.score)}
            </span>
          )}
          <LongText text={repeat.output} limit={400} />
        </div>
      ))}
    </td>
  );
}

/** Of several repeats, the one that shows the change best: the highest of the better side, the lowest of the other. */
function telling({ score, outputs }: RowSide, other: RowSide): string {
  const ascending = outputs.toSorted((one, next) => one.score - next.score);
  return ascending.at(score > other.score ? -1 : 0)?.output ?? "";
}

function Difference({ row: { before, after } }: { row: ChangedRow }): ReactNode {
  return (
    <td colSpan={2}>
      <Score value={before.score} /> → <Score value={after.score} />
      <TextDiff before={telling(before, after)} after={telling(after, before)} />
    </td>
  );
}

function Sample({ row: { number, values } }: { row: ChangedRow }): ReactNode {
  return (
    <th scope="row">
      <span className={styles.quiet}>Row {number}</span>
      {Object.entries(values).map(([column, value]) => (
        <div key={column}>
          <span className={styles.quiet}>{column}</span>
          <CellValue text={value} />
        </div>
      ))}
    </th>
  );
}

interface Props {
  run: Run;
  change: Change;
  name: string;
}

export function ChangedRows({ run, change, name }: Props): ReactNode {
  const [page, setPage] = useState(1);
  const [view, setView] = useState(VIEWS[0]);
  const query = useChangedRows(run.id, change, page);
  const mutation = useExportChangedRows(run, change);
  const count = query.data?.total ?? 0;
  const direction = change.better ? "better" : "worse";
  const title = `Rows that got ${direction}`;
  const isSideBySide = view === VIEWS[0];

  return (
    <section aria-label={title} className={styles.stack}>
      <div className={styles.toolbar}>
        <h3>{title}</h3>
        <div className={styles.field}>
          <Segmented aria-label="View" options={VIEWS} value={view} onChange={setView} />
          <ExportMenu
            name={`${run.name} - ${name} - ${direction}`}
            holds={`${countOf(count, "row")} that got ${direction} in ${name}`}
            formats={RESULT_FORMATS}
            disabled={count === 0}
            mutation={mutation}
          />
        </div>
      </div>
      <Loaded query={query} failure="Failed to fetch the rows that changed">
        {({ items, total }) => (
          <>
            <table className={styles.changes}>
              <thead>
                <tr>
                  <th scope="col">Sample</th>
                  <th scope="col">Baseline{!isSideBySide && " (struck out)"}</th>
                  <th scope="col">
                    {name}
                    {!isSideBySide && " (underlined)"}
                  </th>
                </tr>
              </thead>
              <tbody>
                {items.map((row) => (
                  <tr key={row.number}>
                    <Sample row={row} />
                    {isSideBySide ? (
                      <>
                        <Outputs side={row.before} />
                        <Outputs side={row.after} />
                      </>
                    ) : (
                      <Difference row={row} />
                    )}
                  </tr>
                ))}
              </tbody>
            </table>
            <Pager page={page} pageSize={CHANGED_ROWS_PER_PAGE} total={total} onChange={setPage} />
          </>
        )}
      </Loaded>
    </section>
  );
}
