import { DeleteOutlined } from "@ant-design/icons";
import type { ReactNode } from "react";
import { useDeleteTask, useUpdateTask } from "@/data/tasks/mutations.ts";
import type { TaskListing } from "@/data/tasks/queries.ts";
import { countOf } from "@/ui/count-of.ts";
import { IconButton } from "@/ui/icon-button.tsx";
import { InlineText } from "@/ui/inline-text.tsx";
import { LinkButton } from "@/ui/link-button.tsx";
import { RelativeTime } from "@/ui/relative-time.tsx";
import { useConfirmDelete } from "@/ui/use-confirm-delete.ts";
import { PromptPreviews } from "./prompt-previews.tsx";
import { TASK_LENGTHS } from "./task-lengths.ts";
import { TaskName } from "./task-name.tsx";
import styles from "./tasks.module.css";

export function TaskCard({ task }: { task: TaskListing }): ReactNode {
  const updateTask = useUpdateTask(task.id);
  const deleteTask = useDeleteTask(task.id);
  const confirmDelete = useConfirmDelete();

  function askToDelete(): void {
    confirmDelete({
      title: `Delete “${task.name}”`,
      question: "Are you sure you want to delete this task? This action cannot be undone.",
      onConfirm: deleteTask.mutate,
    });
  }

  return (
    <article className={styles.card} aria-label={task.name}>
      <div className={styles.cardBody}>
        <TaskName task={task} />
        <InlineText
          label="Task description"
          placeholder="Add a description"
          value={task.description}
          maxLength={TASK_LENGTHS.description}
          onCommit={(description) => updateTask.mutateAsync({ description })}
        />
        <PromptPreviews task={task} />
      </div>
      <footer className={styles.cardFooter}>
        <span className={styles.facts}>
          {countOf(task.variants.length, "prompt")} · Updated <RelativeTime at={task.updated_at} />
        </span>
        <IconButton
          label="Delete"
          icon={<DeleteOutlined />}
          loading={deleteTask.isPending}
          onClick={askToDelete}
        />
        <LinkButton size="small" to={`/playground/${task.id}`}>
          Open in Playground
        </LinkButton>
      </footer>
    </article>
  );
}
