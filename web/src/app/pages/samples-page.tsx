import { truncate } from "@domain/text.ts";
import type { ReactNode } from "react";
import { GenerateDataButton } from "@/features/assistant/generate-data-button.tsx";
import styles from "@/features/datasets/datasets.module.css";
import { TaskRows } from "@/features/datasets/task-rows.tsx";
import { EvaluateButton } from "@/features/tasks/task-actions.tsx";
import { TaskLoader } from "@/features/tasks/task-loader.tsx";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { PageHeader } from "@/ui/layout/page-header.tsx";

export function SamplesPage(): ReactNode {
  return (
    <TaskLoader title="Samples">
      {(task) => (
        <div className={styles.page}>
          <PageHeader title={`Samples for ${truncate(task.name, 50)}`}>
            <LinkButton to={`/tasks/${task.id}`}>Back to Task</LinkButton>
            <EvaluateButton type="primary" taskId={task.id} />
          </PageHeader>
          <TaskRows
            task={task}
            renderActions={(datasetId) => <GenerateDataButton taskId={task.id} datasetId={datasetId} />}
          />
        </div>
      )}
    </TaskLoader>
  );
}
