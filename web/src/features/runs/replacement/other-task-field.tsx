import { Form, Select } from "antd";
import type { ReactNode } from "react";
import { Link } from "react-router-dom";
import { useTasks } from "@/data/tasks/queries.ts";

interface Props {
  value: string | null;
  onChange: (taskId: string) => void;
}

/** For a saved prompt that has outlived its task, or never had one. */
export function OtherTaskField({ value, onChange }: Props): ReactNode {
  const { data: tasks, error, isPending } = useTasks();
  const hint = (
    <>
      This prompt has no task any more. Choose one whose samples and KPIs fit it, or{" "}
      <Link to="/tasks" style={{ textDecoration: "underline" }}>
        create one
      </Link>{" "}
      and add this prompt&apos;s recent calls to it.
    </>
  );
  return (
    <Form.Item
      label="Task"
      htmlFor="replacement-task"
      extra={error ? `Failed to fetch tasks: ${error.message}` : hint}
    >
      <Select
        id="replacement-task"
        showSearch={{ optionFilterProp: "label" }}
        notFoundContent="No tasks found."
        loading={isPending}
        options={tasks?.map(({ id, name }) => ({ value: id, label: name }))}
        value={value}
        onChange={onChange}
      />
    </Form.Item>
  );
}
