import { Tag } from "antd";
import type { ReactNode } from "react";
import type { TaskListing } from "@/data/tasks/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { RelativeTime } from "@/ui/text/relative-time.tsx";
import { EditorsOnly, useCanEdit } from "@/ui/controls/editing.tsx";
import { PromptPreviews } from "./prompt-previews.tsx";
import { DeleteTaskButton, DuplicateTaskButton, EvaluateButton } from "./task-actions.tsx";
import { TaskDescription } from "./task-description.tsx";
import { TaskName } from "./task-name.tsx";
import styles from "./tasks.module.css";

export function TaskCard({ task }: { task: TaskListing }): ReactNode {
  const canEdit = useCanEdit();
  return (
    <article className={styles.card} aria-label={task.name}>
      <div className={styles.cardBody}>
        <TaskName task={task} />
        <TaskDescription task={task} />
        <PromptPreviews task={task} />
      </div>
      <div className={styles.facts}>
        <span>
          {countOf(task.variants.length, "prompt")} · Updated <RelativeTime at={task.updated_at} />
        </span>
        {task.status !== "active" && <Tag color="processing">{task.status}</Tag>}
        {task.priority === "high" && <Tag color="warning">high priority</Tag>}
        {[...new Set([task.category, ...task.tags])].filter(Boolean).map((label) => (
          <Tag key={label}>{label}</Tag>
        ))}
      </div>
      <footer className={styles.cardFooter}>
        <EditorsOnly>
          <LinkButton size="small" to={`/playground/${task.id}`}>
            Open in Playground
          </LinkButton>
        </EditorsOnly>
        <LinkButton size="small" to={`/tasks/${task.id}`}>
          {canEdit ? "Edit Task" : "View Task"}
        </LinkButton>
        <EvaluateButton size="small" taskId={task.id} />
        <span className={styles.cardIcons}>
          <DuplicateTaskButton taskId={task.id} />
          <DeleteTaskButton task={task} />
        </span>
      </footer>
    </article>
  );
}
