import { TableOutlined } from "@ant-design/icons";
import { readVariables } from "@domain/prompts/variable.ts";
import { Button } from "antd";
import type { ReactNode } from "react";
import { type Dataset, useColumnsRead, useDatasets, useTaskDataset } from "@/data/datasets/queries.ts";
import { useUpdateTask } from "@/data/tasks/mutations.ts";
import type { Task } from "@/data/tasks/queries.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { countOf } from "@/ui/text/count-of.ts";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { describeColumns } from "./columns/columns.ts";
import styles from "./datasets.module.css";
import { ImportArea } from "./import/import-area.tsx";
import { RowList } from "./row-list.tsx";
import { RowsPanel } from "./rows-panel.tsx";

const FAILURE = "Failed to fetch task samples";

interface Props {
  task: Task;
  /** More buttons for the task's dataset. */
  renderActions: (datasetId: string) => ReactNode;
}

/** Says so when the task uses other samples than its own, and offers the way back. */
function ChosenDataset({ task, dataset }: { task: Task; dataset: Dataset }): ReactNode {
  const own = useDatasets().data?.find(({ task_id }) => task_id === task.id);
  const updateTask = useUpdateTask(task.id);
  if (!own || own.id === dataset.id) return null;
  return (
    <div className={styles.chosen}>
      This task uses the dataset <strong>{dataset.name}</strong>.
      <EditorsOnly>
        <Button
          type="link"
          size="small"
          loading={updateTask.isPending}
          onClick={() => updateTask.mutate({ dataset_id: own.id })}
        >
          Use its own {countOf(own.row_count, "sample")} instead
        </Button>
      </EditorsOnly>
    </div>
  );
}

export function TaskRows({ task, renderActions }: Props): ReactNode {
  const datasets = useDatasets();
  const read = useColumnsRead(task.id);
  const dataset = useTaskDataset(task);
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
          key={dataset.id}
          toolbar={<ChosenDataset task={task} dataset={dataset} />}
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
