import { Button, Form, Input } from "antd";
import { useState, type ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { useSession } from "@/data/accounts/sign-in/session.ts";
import { useMembers } from "@/data/workspaces/members.ts";
import { useDeleteWorkspace, useLeaveWorkspace } from "@/data/workspaces/mutations.ts";
import { useWorkspace } from "@/data/workspaces/queries.ts";
import { useTasks } from "@/data/tasks/queries.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { quoted } from "@/ui/text/list-of.ts";

export function LeaveWorkspaceButton(): ReactNode {
  const { name } = useWorkspace();
  const { user } = useSession();
  const navigate = useNavigate();
  const leave = useLeaveWorkspace(() => navigate("/tasks", { replace: true }));
  const confirmDelete = useConfirmDelete();

  function ask(): void {
    confirmDelete({
      title: `Leave ${quoted(name)}?`,
      question:
        "What you made stays, with your name. Your tokens for it end, and your running sessions pause. To come back, you need a new invitation.",
      okText: "Leave",
      onConfirm: () => user && leave.mutate(user.id),
    });
  }
  return (
    <Button loading={leave.isPending} onClick={ask}>
      Leave
    </Button>
  );
}

function DeleteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { name } = useWorkspace();
  const navigate = useNavigate();
  const remove = useDeleteWorkspace(() => navigate("/tasks", { replace: true }));
  const [tasks, members] = [useTasks().data, useMembers().data];
  const isName = (_rule: unknown, typed = ""): Promise<void> =>
    typed.trim() === name.trim() ? Promise.resolve() : Promise.reject(new Error("That is not its name."));

  return (
    <FormDialog
      title={`Delete ${quoted(name)}?`}
      submitLabel="Delete workspace"
      isDanger
      isPending={remove.isPending}
      onSubmit={() => remove.mutate()}
      onClose={onClose}
    >
      <p>
        This deletes its {tasks ? countOf(tasks.length, "task") : "tasks"} with their sessions and grades, and
        its datasets, saved prompts, provider keys, tokens and share links, for{" "}
        {members ? countOf(members.length, "member") : "every member"}. Code that calls its saved prompts will
        fail. This cannot be undone.
      </p>
      <Form.Item
        name="name"
        label="Type the workspace's name"
        validateTrigger="onSubmit"
        rules={[{ validator: isName }]}
      >
        <Input autoComplete="off" />
      </Form.Item>
    </FormDialog>
  );
}

export function DeleteWorkspaceButton(): ReactNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button onClick={() => setAsking(true)}>Delete workspace</Button>
      {isAsking && <DeleteDialog onClose={() => setAsking(false)} />}
    </>
  );
}
