import { DeleteOutlined } from "@ant-design/icons";
import { Button, type ButtonProps } from "antd";
import type { ReactNode } from "react";
import { useDeleteTask } from "@/data/tasks/mutations.ts";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";

export function EvaluateButton({
  taskId,
  ...look
}: { taskId: string } & Pick<ButtonProps, "size" | "type">): ReactNode {
  return (
    <Button {...look} href={`/evaluation?task=${taskId}`} target="_blank">
      Evaluate
    </Button>
  );
}

interface DeleteProps {
  task: { id: string; name: string };
  onDeleted?: () => void | Promise<void>;
}

export function DeleteTaskButton({ task, onDeleted }: DeleteProps): ReactNode {
  const deleteTask = useDeleteTask(task.id, onDeleted);
  const confirmDelete = useConfirmDelete();

  function ask(): void {
    confirmDelete({
      title: `Delete “${task.name}”`,
      question: "Are you sure you want to delete this task? This action cannot be undone.",
      onConfirm: deleteTask.mutate,
    });
  }

  return <IconButton label="Delete" icon={<DeleteOutlined />} loading={deleteTask.isPending} onClick={ask} />;
}
