import { Form, Select } from "antd";
import { useId, type ReactNode } from "react";

interface Props {
  tasks: Array<{ id: string; name: string }>;
  value: string | undefined;
  onChange: (taskId: string | undefined) => void;
}

export function TaskSelect({ tasks, value, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <Form.Item layout="vertical" label="Task" htmlFor={id}>
      <Select<string | undefined>
        id={id}
        allowClear
        placeholder="Select a task"
        showSearch={{ optionFilterProp: "label" }}
        options={tasks.map((task) => ({ value: task.id, label: task.name }))}
        value={value}
        onChange={(taskId) => onChange(taskId)}
      />
    </Form.Item>
  );
}
