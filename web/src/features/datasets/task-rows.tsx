import { TableOutlined } from "@ant-design/icons";
import { readVariables } from "@domain/prompts/variable.ts";
import type { ReactNode } from "react";
import { useColumnsRead, useDatasets } from "@/data/datasets/queries.ts";
import type { Task } from "@/data/tasks/queries.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { describeColumns } from "./columns.ts";
import { ImportArea } from "./import/import-area.tsx";
import { RowList } from "./row-list.tsx";
import { RowsPanel } from "./rows-panel.tsx";

const FAILURE = "Failed to fetch task samples";

interface Props {
  task: Task;
  /** More buttons for the task's dataset. */
  renderActions: (datasetId: string) => ReactNode;
}

export function TaskRows({ task, renderActions }: Props): ReactNode {
  const datasets = useDatasets();
  const read = useColumnsRead(task.id);
  const dataset = datasets.data?.find(({ task_id }) => task_id === task.id);
  if (!dataset || !read.data) {
    const failed = [datasets, read].find(({ error }) => error);
    return failed ? <LoadError title={FAILURE} query={failed} /> : <Loading label="Loading samples..." />;
  }

  const declared = readVariables(task.variables).map(({ name }) => name);
  const columns = describeColumns(dataset.columns, [...new Set([...declared, ...read.data.prompted])], task);
  const hint = "A sample is one set of values for the task's variables. Add one, or drop a file here.";
  return (
    <ImportArea taskId={task.id} dataset={dataset} columns={columns}>
      {(importButton) => (
        <RowsPanel
          dataset={dataset}
          columns={columns}
          List={RowList}
          failure={FAILURE}
          empty={<EmptyState icon={<TableOutlined />} title="No samples yet" hint={hint} />}
          actions={
            <>
              {importButton}
              {renderActions(dataset.id)}
            </>
          }
        />
      )}
    </ImportArea>
  );
}
