import { TASK_LENGTHS } from "@domain/tasks/task-fields.ts";
import type { ReactNode } from "react";
import { useUpdateTask } from "@/data/tasks/mutations.ts";
import { InlineText } from "@/ui/controls/inline-text.tsx";

export function TaskName({ task }: { task: { id: string; name: string } }): ReactNode {
  const updateTask = useUpdateTask(task.id);
  return (
    <InlineText
      isName
      label="Task name"
      subject={task.id}
      value={task.name}
      maxLength={TASK_LENGTHS.name}
      onCommit={(name) => updateTask.mutateAsync({ name })}
    />
  );
}
