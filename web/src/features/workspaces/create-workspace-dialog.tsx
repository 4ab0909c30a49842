import { WORKSPACE_NAME_LENGTH } from "@contract/workspaces/workspace.ts";
import { Form, Input } from "antd";
import type { ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { useCreateWorkspace } from "@/data/workspaces/mutations.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";

export function CreateWorkspaceDialog({ onClose }: { onClose: () => void }): ReactNode {
  const create = useCreateWorkspace();
  const navigate = useNavigate();
  return (
    <FormDialog<{ name: string }>
      title="New team workspace"
      submitLabel="Create workspace"
      isPending={create.isPending || create.isSuccess}
      onSubmit={({ name }) =>
        create.mutate(name, { onSuccess: ({ id }) => void navigate(`/workspaces/${id}`) })
      }
      onClose={onClose}
    >
      <Form.Item
        name="name"
        label="Name"
        extra="Its members share its tasks, datasets, runs and saved prompts. Your personal workspace stays private."
        rules={[{ required: true, whitespace: true, message: "A workspace needs a name" }]}
      >
        <Input maxLength={WORKSPACE_NAME_LENGTH} placeholder="Support team" autoComplete="off" />
      </Form.Item>
    </FormDialog>
  );
}
