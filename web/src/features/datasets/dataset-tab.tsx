import { DatabaseOutlined, TableOutlined } from "@ant-design/icons";
import { Typography } from "antd";
import type { ReactNode } from "react";
import { useDatasets } from "@/data/datasets/queries.ts";
import type { Task } from "@/data/tasks/queries.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { Panel } from "@/ui/layout/panel.tsx";
import { AddRowButton } from "./add-row.tsx";
import { describeColumns } from "./columns/columns.ts";
import { DatasetName } from "./dataset-name.tsx";
import { DatasetPicker } from "./dataset-picker.tsx";
import styles from "./datasets.module.css";
import { ImportArea } from "./import/import-area.tsx";
import { RowTable } from "./row-table.tsx";
import { RowsPanel } from "./rows-panel.tsx";

interface Props {
  task: Task;
  /** The columns that the prompts read. */
  neededColumns: string[];
  /** Without variables, the prompts read the input column. */
  hasVariables: boolean;
  /** The panel's body while no dataset is selected. */
  withoutDataset?: ReactNode;
  /** More buttons for the toolbar. */
  extraActions?: ReactNode;
  onSelect: (datasetId: string | null) => void;
}

function NoSamples({
  neededColumns,
  hasVariables,
}: Pick<Props, "neededColumns" | "hasVariables">): ReactNode {
  return (
    <EmptyState
      icon={<TableOutlined />}
      title={hasVariables ? "No samples yet" : "No variables detected"}
      hint={
        hasVariables
          ? `Each sample gives a value for ${neededColumns.map((name) => `{${name}}`).join(", ")}. Add one, drop a file here, or paste rows from a spreadsheet.`
          : "Write a {variable} in a prompt to fill it from samples. Without one, a sample's input is sent as the last user message."
      }
    />
  );
}

export function DatasetTab({ task, withoutDataset, extraActions, onSelect, ...prompts }: Props): ReactNode {
  const query = useDatasets();
  const datasets = query.data;
  const dataset = datasets?.find(({ id }) => id === task.dataset_id);

  if (!datasets && query.error) return <LoadError title="Failed to fetch datasets" query={query} />;
  if (!datasets || (task.dataset_id !== null && !dataset && query.isFetching))
    return <Loading label="Loading datasets..." />;

  const columns = describeColumns(dataset?.columns ?? [], prompts.neededColumns, task);
  const absence = datasets.length === 0 ? "No datasets available" : "No dataset selected";
  const toolbar = (
    <div className={styles.selector}>
      <DatasetPicker datasets={datasets} selected={dataset} onSelect={onSelect} />
      {dataset && <DatasetName dataset={dataset} onCopied={onSelect} />}
      {!dataset && withoutDataset && <Typography.Text type="secondary">{absence}</Typography.Text>}
    </div>
  );

  function panel(importButton: ReactNode): ReactNode {
    const actions = (
      <>
        {importButton}
        {extraActions}
      </>
    );
    if (dataset) {
      return (
        <RowsPanel
          key={dataset.id}
          {...{ dataset, columns, toolbar, actions }}
          List={RowTable}
          failure="Failed to list samples"
          empty={<NoSamples {...prompts} />}
        />
      );
    }
    return (
      <Panel
        toolbar={toolbar}
        actions={
          <>
            {actions}
            <AddRowButton datasetId={undefined} columns={columns} onAdded={onSelect} />
          </>
        }
      >
        {withoutDataset ?? (
          <EmptyState
            icon={<DatabaseOutlined />}
            title={absence}
            hint="Choose, create or import the dataset whose samples fill the prompts' variables."
          />
        )}
      </Panel>
    );
  }

  return (
    <ImportArea taskId={task.id} dataset={dataset} columns={columns} onCreated={onSelect}>
      {panel}
    </ImportArea>
  );
}
