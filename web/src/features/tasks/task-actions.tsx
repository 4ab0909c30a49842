import { CopyOutlined, DeleteOutlined } from "@ant-design/icons";
import { Button, type ButtonProps } from "antd";
import { useState, type ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { useDeleteTask, useDuplicateTask } from "@/data/tasks/mutations.ts";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { useToast } from "@/ui/states/use-toast.tsx";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { DeleteTaskDialog } from "./delete-task-dialog.tsx";

export function EvaluateButton({
  taskId,
  ...look
}: { taskId: string } & Pick<ButtonProps, "size" | "type">): ReactNode {
  return (
    <EditorsOnly>
      <Button {...look} href={`/evaluation?task=${taskId}`} target="_blank">
        Evaluate
      </Button>
    </EditorsOnly>
  );
}

interface DeleteProps {
  task: { id: string; name: string };
  onDeleted?: () => void | Promise<void>;
}

export function DeleteTaskButton({ task, onDeleted }: DeleteProps): ReactNode {
  const deleteTask = useDeleteTask(task.id, onDeleted);
  const [isAsking, setAsking] = useState(false);
  return (
    <EditorsOnly>
      <IconButton
        label="Delete"
        icon={<DeleteOutlined />}
        loading={deleteTask.isPending}
        onClick={() => setAsking(true)}
      />
      {isAsking && (
        <DeleteTaskDialog
          task={task}
          onConfirm={() => deleteTask.mutate()}
          onClose={() => setAsking(false)}
        />
      )}
    </EditorsOnly>
  );
}

/** Opens the copy. */
export function DuplicateTaskButton({ taskId }: { taskId: string }): ReactNode {
  const duplicate = useDuplicateTask(taskId);
  const navigate = useNavigate();
  const toast = useToast();

  function onSuccess(copyId: string): void {
    toast({ type: "success", message: "Task duplicated. The copy has no sessions, and is not deployed." });
    void navigate(`/tasks/${copyId}`);
  }

  return (
    <EditorsOnly>
      <IconButton
        label="Duplicate task"
        icon={<CopyOutlined />}
        loading={duplicate.isPending}
        onClick={() => duplicate.mutate(undefined, { onSuccess })}
      />
    </EditorsOnly>
  );
}
