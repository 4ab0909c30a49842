import { FileSearchOutlined, TableOutlined } from "@ant-design/icons";
import { truncate } from "@domain/text.ts";
import { readVariables } from "@domain/variable.ts";
import { Button } from "antd";
import type { ReactNode } from "react";
import { useParams } from "react-router-dom";
import { useColumnsRead, useDatasets } from "@/data/datasets/queries.ts";
import { useTask, type Task } from "@/data/tasks/queries.ts";
import { EmptyState } from "@/ui/empty-state.tsx";
import { LinkButton } from "@/ui/link-button.tsx";
import { LoadError } from "@/ui/load-error.tsx";
import { Loaded } from "@/ui/loaded.tsx";
import { Loading } from "@/ui/loading.tsx";
import { PageHeader } from "@/ui/page-header.tsx";
import { describeColumns } from "./columns.ts";
import styles from "./datasets.module.css";
import { ImportArea } from "./import/import-area.tsx";
import { SampleList } from "./sample-list.tsx";
import { SamplesPanel } from "./samples-panel.tsx";

const LONGEST_TITLE = 50;
const FAILURE = "Failed to fetch task samples";

function TaskSamples({ task }: { task: Task }): ReactNode {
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
        <SamplesPanel
          dataset={dataset}
          columns={columns}
          List={SampleList}
          failure={FAILURE}
          empty={<EmptyState icon={<TableOutlined />} title="No samples yet" hint={hint} />}
          actions={importButton}
        />
      )}
    </ImportArea>
  );
}

export function SamplesPage(): ReactNode {
  const { taskId = "" } = useParams();
  const query = useTask(taskId);
  return (
    <div className={styles.page}>
      <PageHeader title={query.data ? `Samples for ${truncate(query.data.name, LONGEST_TITLE)}` : "Samples"}>
        {query.data && (
          <>
            <LinkButton to={`/tasks/${taskId}`}>Back to Task</LinkButton>
            <Button type="primary" href={`/evaluation?task=${taskId}`} target="_blank">
              Evaluate
            </Button>
          </>
        )}
      </PageHeader>
      <Loaded query={query} failure="Error loading task">
        {(task) =>
          task ? (
            <TaskSamples key={task.id} task={task} />
          ) : (
            <EmptyState icon={<FileSearchOutlined />} title="Task not found">
              <LinkButton to="/tasks">Back to Tasks</LinkButton>
            </EmptyState>
          )
        }
      </Loaded>
    </div>
  );
}
