import { SearchOutlined } from "@ant-design/icons";
import { readReference } from "@domain/attachments/source.ts";
import { isFileType } from "@domain/prompts/variable.ts";
import { formatCount } from "@domain/format.ts";
import { cleanText } from "@domain/text.ts";
import { Input, Typography } from "antd";
import type { ComponentType, ReactNode } from "react";
import { SAMPLES_PER_PAGE, useDatasetRows, type Dataset } from "@/data/datasets/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { Pager } from "@/ui/layout/pager.tsx";
import { Panel } from "@/ui/layout/panel.tsx";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { AddRowButton } from "./add-row.tsx";
import type { Column } from "./columns/columns.ts";
import { useColumnCommands } from "./columns/use-column-commands.tsx";
import styles from "./datasets.module.css";
import { ExportButton } from "./export-button.tsx";
import type { RowListProps } from "./row-table.tsx";
import { useRowSearch } from "./use-row-search.ts";

interface Props {
  dataset: Dataset;
  columns: Column[];
  List: ComponentType<RowListProps>;
  /** The title of the error when the samples cannot be read. */
  failure: string;
  /** Shown while the dataset has no samples. */
  empty: ReactNode;
  toolbar?: ReactNode;
  actions: ReactNode;
}

function pageCount(total: number): number {
  return Math.max(1, Math.ceil(total / SAMPLES_PER_PAGE));
}

export function RowsPanel({ dataset, columns, List, failure, empty, toolbar, actions }: Props): ReactNode {
  const { typed, search, setTyped, page: wantedPage, setPage, showLastPage } = useRowSearch();
  const { menuFor, dialog } = useColumnCommands(dataset);
  const page = Math.min(wantedPage, pageCount(dataset.row_count));
  const { samples, query } = useDatasetRows(dataset.id, page, search);
  const total = search === "" ? dataset.row_count : (query.data?.total ?? 0);
  const hasFiles =
    columns.some(({ type }) => isFileType(type)) ||
    (samples ?? []).some(({ variable_values }) =>
      Object.values(variable_values).some((cell) => readReference(cell)),
    );
  // The last match of the last page has been deleted.
  if (search !== "" && !query.isFetching && page > pageCount(total)) setPage(pageCount(total));

  function content(): ReactNode {
    if (dataset.row_count === 0) return empty;
    if (!samples)
      return query.error ? (
        <LoadError title={failure} query={query} />
      ) : (
        <Loading label="Loading samples..." />
      );
    if (total === 0) return <EmptyState icon={<SearchOutlined />} title="No samples match your search" />;
    return <List samples={samples} columns={columns} isStale={query.isPlaceholderData} menuFor={menuFor} />;
  }

  return (
    <Panel
      toolbar={
        <>
          {toolbar}
          <Input
            allowClear
            className={styles.search}
            aria-label="Search samples"
            placeholder="Search"
            maxLength={1000}
            prefix={<SearchOutlined aria-hidden />}
            value={typed}
            onChange={(event) => setTyped(cleanText(event.target.value))}
          />
          <Typography.Text type="secondary" className="numeric">
            {search !== "" && `${formatCount(total)} of `}
            {countOf(dataset.row_count, "sample")}
          </Typography.Text>
        </>
      }
      actions={
        <>
          <ExportButton dataset={dataset} hasFiles={hasFiles} />
          <EditorsOnly>
            {actions}
            <AddRowButton datasetId={dataset.id} columns={columns} onAdded={showLastPage} />
          </EditorsOnly>
        </>
      }
      footer={
        pageCount(total) > 1 && (
          <Pager page={page} pageSize={SAMPLES_PER_PAGE} total={total} onChange={setPage} />
        )
      }
    >
      {content()}
      {dialog}
    </Panel>
  );
}
