import { TASK_LENGTHS } from "@domain/tasks/task-fields.ts";
import type { ReactNode } from "react";
import { useUpdateTask } from "@/data/tasks/mutations.ts";
import { InlineText } from "@/ui/controls/inline-text.tsx";

export function TaskDescription({ task }: { task: { id: string; description: string } }): ReactNode {
  const updateTask = useUpdateTask(task.id);
  return (
    <InlineText
      label="Task description"
      subject={task.id}
      placeholder="Add a description"
      value={task.description}
      maxLength={TASK_LENGTHS.description}
      onCommit={(description) => updateTask.mutateAsync({ description })}
    />
  );
}
