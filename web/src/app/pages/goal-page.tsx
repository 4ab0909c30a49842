import { truncate } from "@domain/text.ts";
import type { ReactNode } from "react";
import styles from "@/features/tasks/detail/detail.module.css";
import { TaskLoader } from "@/features/tasks/task-loader.tsx";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { PageHeader } from "@/ui/layout/page-header.tsx";
import { LockedForReviewers } from "@/ui/controls/editing.tsx";
import { EvaluatorSection } from "./evaluator-section.tsx";

export function GoalPage(): ReactNode {
  return (
    <TaskLoader title="Goals">
      {(task) => (
        <div className={styles.page}>
          <PageHeader title={`Goals of ${truncate(task.name, 50)}`}>
            <LinkButton to={`/tasks/${task.id}`}>Back to Task</LinkButton>
          </PageHeader>
          <LockedForReviewers>
            <EvaluatorSection task={task} />
          </LockedForReviewers>
        </div>
      )}
    </TaskLoader>
  );
}
