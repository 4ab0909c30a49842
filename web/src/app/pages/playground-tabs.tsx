import { unreadColumns } from "@domain/prompts/variable-columns.ts";
import { Tabs } from "antd";
import { memo, type ReactNode } from "react";
import { useTaskDataset } from "@/data/datasets/queries.ts";
import { useUpdateTask } from "@/data/tasks/mutations.ts";
import type { Task } from "@/data/tasks/queries.ts";
import { GenerateGoalsButton } from "@/features/assistant/generate-buttons.tsx";
import { GenerateDataButton } from "@/features/assistant/generate-data-button.tsx";
import { DatasetTab } from "@/features/datasets/dataset-tab.tsx";
import { RunsTab } from "@/features/runs/history/runs-tab.tsx";
import { EvaluatorsTab } from "@/features/evaluators/evaluators-tab.tsx";
import { VerdictBanner } from "@/features/runs/verdict/verdict-banner.tsx";
import styles from "./playground.module.css";
import { usePlaygroundAddress } from "./use-playground-address.ts";

interface Props {
  task: Task;
  neededColumns: string[];
  hasVariables: boolean;
  withoutDataset: ReactNode;
}

export const PlaygroundTabs = memo(function PlaygroundTabs({
  task,
  neededColumns,
  hasVariables,
  withoutDataset,
}: Props): ReactNode {
  const { tab, sessionId, showTab, showSession } = usePlaygroundAddress();
  const updateTask = useUpdateTask(task.id);
  const datasetId = task.dataset_id;
  const selectDataset = (id: string | null): void => updateTask.mutate({ dataset_id: id });
  const columns = useTaskDataset(task)?.columns ?? [];

  return (
    <Tabs
      className={styles.tabs}
      classNames={{ header: styles.tabBar }}
      size="small"
      destroyOnHidden
      activeKey={tab}
      onChange={showTab}
      items={[
        {
          key: "dataset",
          label: "Dataset",
          children: (
            <DatasetTab
              task={task}
              neededColumns={neededColumns}
              hasVariables={hasVariables}
              withoutDataset={withoutDataset}
              extraActions={
                <GenerateDataButton taskId={task.id} datasetId={datasetId} onCreated={selectDataset} />
              }
              onSelect={selectDataset}
            />
          ),
        },
        {
          key: "evaluation",
          label: "Evaluation Sessions",
          children: (
            <RunsTab
              taskId={task.id}
              sessionId={sessionId}
              onSelect={showSession}
              renderVerdict={(run) => <VerdictBanner compact run={run} />}
            />
          ),
        },
        {
          key: "evaluators",
          label: "Evaluators",
          children: (
            <EvaluatorsTab
              taskId={task.id}
              spareColumns={unreadColumns(columns, neededColumns)}
              actions={<GenerateGoalsButton taskId={task.id} />}
            />
          ),
        },
      ]}
    />
  );
});
