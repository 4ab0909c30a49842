import { PlusOutlined } from "@ant-design/icons";
import { TASK_LENGTHS } from "@domain/tasks/task-fields.ts";
import { Button, Form, Input } from "antd";
import { useState, type ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { useCreateTask, type NewTask } from "@/data/tasks/mutations.ts";
import { datedName } from "@/ui/text/dated-name.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";

interface Props {
  label?: string;
  /** For the playground, whose header renames a task: the form opens with a name that will do. */
  suggestsName?: boolean;
}

export function CreateTaskButton({ label = "Create New Task", suggestsName = false }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const createTask = useCreateTask();
  const navigate = useNavigate();

  function create({ name, description }: NewTask): void {
    createTask.mutate(
      { name: name.trim(), description: description.trim() },
      { onSuccess: ({ id }) => void navigate(`/playground/${id}`) },
    );
  }

  return (
    <>
      <Button type="primary" icon={<PlusOutlined aria-hidden />} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && (
        <FormDialog<NewTask>
          title="Create New Task"
          isNew
          submitLabel="Create Task"
          initialValues={{ name: suggestsName ? datedName("New Task") : "", description: "" }}
          isPending={createTask.isPending || createTask.isSuccess}
          onSubmit={create}
          onClose={() => setOpen(false)}
        >
          <Form.Item
            name="name"
            label="Name"
            rules={[{ required: true, whitespace: true, message: "Task name is required" }]}
          >
            <Input maxLength={TASK_LENGTHS.name} placeholder="Support ticket triage" autoComplete="off" />
          </Form.Item>
          <Form.Item name="description" label="Description (optional)">
            <Input.TextArea
              maxLength={TASK_LENGTHS.description}
              rows={3}
              placeholder="What should the prompt do?"
            />
          </Form.Item>
        </FormDialog>
      )}
    </>
  );
}
