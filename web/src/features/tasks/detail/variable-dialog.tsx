import { asText } from "@domain/datasets/sample-value.ts";
import { VARIABLE_TYPES, variableSchema, type Variable } from "@domain/prompts/variable.ts";
import { isVariableName } from "@domain/prompts/template.ts";
import { Alert, Checkbox, Form, Input, Select } from "antd";
import type { ReactNode } from "react";
import { useNameUses } from "@/data/datasets/renaming.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { RenameReach } from "@/ui/prompts/name-uses.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import styles from "./detail.module.css";

type Fields = Pick<Variable, "name" | "description" | "type" | "required"> & { defaultValue: string };

interface Props {
  taskId: string;
  /** Absent for a new variable. */
  variable?: Variable;
  takenNames: string[];
  isPending: boolean;
  /** Why the server refused the new name. */
  refusal: string | undefined;
  onSubmit: (variable: Variable) => void;
  onClose: () => void;
}

function Reach({ taskId, name }: { taskId: string; name: string }): ReactNode {
  return (
    <Loaded
      query={useNameUses({ kind: "variable", id: taskId, name })}
      failure="Failed to find what uses this variable"
    >
      {(uses) => <RenameReach uses={uses} />}
    </Loaded>
  );
}

export function VariableDialog(props: Props): ReactNode {
  const { taskId, variable, takenNames, isPending, refusal, onSubmit, onClose } = props;
  const [form] = Form.useForm<Fields>();
  const typedName = Form.useWatch((fields: Partial<Fields>) => fields.name?.trim().normalize(), form);

  function checkName(_rule: unknown, typed: string): Promise<void> {
    const name = typed.trim().normalize();
    const problem = [
      name === "" && "Variable name is required",
      !isVariableName(name) && "Use letters, digits, _, -, . and spaces, but not digits alone.",
      takenNames.includes(name) && "The task already has this variable.",
    ].find((found) => found !== false);
    return problem ? Promise.reject(new Error(problem)) : Promise.resolve();
  }

  return (
    <FormDialog<Fields>
      title={variable ? "Edit Variable" : "Add Variable"}
      submitLabel={variable ? "Save" : "Add Variable"}
      form={form}
      initialValues={{
        name: "",
        description: "",
        type: "string",
        required: true,
        ...variable,
        defaultValue: asText(variable?.defaultValue),
      }}
      subject={variable?.name}
      isPending={isPending}
      onSubmit={(fields) =>
        onSubmit(
          variableSchema.parse({ ...variable, ...fields, defaultValue: fields.defaultValue || undefined }),
        )
      }
      onClose={onClose}
    >
      <Form.Item name="name" label="Name" rules={[{ validator: checkName }]}>
        <Input maxLength={200} placeholder="ticket" autoComplete="off" />
      </Form.Item>
      {refusal && <Alert type="error" showIcon title={refusal} className={styles.problems} />}
      {variable && typedName !== undefined && typedName !== variable.name && (
        <Reach taskId={taskId} name={variable.name} />
      )}
      <Form.Item name="type" label="Type">
        <Select options={VARIABLE_TYPES.map((type) => ({ value: type, label: type }))} />
      </Form.Item>
      <Form.Item name="description" label="Description (optional)">
        <Input.TextArea maxLength={10_000} autoSize={{ minRows: 2, maxRows: 6 }} />
      </Form.Item>
      <Form.Item
        name="defaultValue"
        label="Default value (optional)"
        extra="A new sample's form starts with it."
      >
        <Input autoComplete="off" />
      </Form.Item>
      <Form.Item name="required" valuePropName="checked">
        <Checkbox>Required</Checkbox>
      </Form.Item>
    </FormDialog>
  );
}
