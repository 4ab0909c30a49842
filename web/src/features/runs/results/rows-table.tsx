import { TableOutlined } from "@ant-design/icons";
import type { RunRowPage } from "@domain/runs/run-rows.ts";
import { Checkbox } from "antd";
import { useEffect, useState, type ReactNode } from "react";
import { FIRST_ROWS, RUN_ROWS_PER_PAGE, useRunRows, type RowView } from "@/data/runs/outcome-queries.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { Pager } from "@/ui/layout/pager.tsx";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { SideBySide } from "../outputs/side-by-side.tsx";
import { ConfigSheet } from "./config-sheet.tsx";
import { ExportButton } from "./export-button.tsx";
import { ManualRowButton } from "./manual-row.tsx";
import styles from "./results.module.css";
import { RowFilters } from "./row-filters.tsx";
import { RowDetails, type OpenResult } from "./row-details.tsx";
import { useRowView } from "./use-row-view.ts";
import type { RunResults } from "./use-run-results.ts";

function findResult(page: RunRowPage | undefined, id: string | undefined): OpenResult | undefined {
  return page?.items
    .flatMap((row) => row.results.map((result) => ({ row, result })))
    .find(({ result }) => result.id === id);
}

export function RowsTable({ results }: { results: RunResults }): ReactNode {
  const { run, configs, selected } = results;
  const [{ sideBySide: showsAll, ...view }, setView] = useRowView();
  // Kept whole, because a running session can move it off the page while it is being read.
  const [opened, setOpened] = useState<OpenResult>();
  const shown = { ...view, configId: showsAll ? undefined : selected.id };
  const query = useRunRows(run.id, shown);
  const lastPage = Math.max(1, Math.ceil((query.data?.total ?? 0) / RUN_ROWS_PER_PAGE));
  const isPastEnd = query.data !== undefined && !query.isPlaceholderData && view.page > lastPage;
  useEffect(() => {
    if (isPastEnd) queueMicrotask(() => setView({ page: lastPage }));
  }, [isPastEnd, lastPage, setView]);

  function changeView(change: Partial<RowView>): void {
    const needsAll = change.filter === "disagreeing" && configs.length > 1;
    setView({ page: 1, ...change, ...(needsAll && { sideBySide: true }) });
  }

  function showSample(position: number): void {
    changeView({ ...FIRST_ROWS, page: Math.floor(position / RUN_ROWS_PER_PAGE) + 1 });
  }

  function table(page: RunRowPage): ReactNode {
    if (page.total === 0) {
      const title = run.row_count > 0 ? "No samples match" : "No evaluation samples found for this session";
      return <EmptyState icon={<TableOutlined />} title={title} />;
    }
    const sheet = {
      run,
      rows: page.items,
      isStale: query.isPlaceholderData,
      onOpen: (id: string) => setOpened(findResult(page, id)),
    };
    return (
      <>
        <div className={styles.rows}>
          {showsAll ? (
            <SideBySide {...sheet} configs={configs} />
          ) : (
            <ConfigSheet {...sheet} config={selected} />
          )}
        </div>
        <div className={styles.pager}>
          <Pager
            page={view.page}
            pageSize={RUN_ROWS_PER_PAGE}
            total={page.total}
            onChange={(number) => changeView({ page: number })}
          />
        </div>
      </>
    );
  }

  return (
    <>
      <div className={styles.toolbar}>
        <RowFilters view={view} isShuffled={run.early_stop} onChange={changeView} />
        {configs.length > 1 && (
          <Checkbox checked={showsAll} onChange={({ target }) => setView({ sideBySide: target.checked })}>
            Side by side
          </Checkbox>
        )}
        <div className={styles.end}>
          <ExportButton
            results={results}
            view={shown}
            total={query.isPlaceholderData ? undefined : query.data?.total}
          />
          <EditorsOnly>
            <ManualRowButton results={results} onAdded={showSample} />
          </EditorsOnly>
        </div>
      </div>
      <Loaded query={query} failure="Failed to fetch evaluation results">
        {table}
      </Loaded>
      {opened && (
        <RowDetails
          results={results}
          {...(findResult(query.data, opened.result.id) ?? opened)}
          onClose={() => setOpened(undefined)}
        />
      )}
    </>
  );
}
