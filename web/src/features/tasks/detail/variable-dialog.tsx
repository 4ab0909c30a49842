import { asText } from "@domain/datasets/sample-value.ts";
import { VARIABLE_TYPES, variableSchema, type Variable } from "@domain/prompts/variable.ts";
import { findVariables } from "@domain/prompts/template.ts";
import { Checkbox, Form, Input, Select } from "antd";
import type { ReactNode } from "react";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";

type Fields = Pick<Variable, "name" | "description" | "type" | "required"> & { defaultValue: string };

interface Props {
  /** Absent for a new variable. */
  variable?: Variable;
  takenNames: string[];
  isPending: boolean;
  onSubmit: (variable: Variable) => void;
  onClose: () => void;
}

export function VariableDialog({ variable, takenNames, isPending, onSubmit, onClose }: Props): ReactNode {
  function checkName(_rule: unknown, typed: string): Promise<void> {
    const name = typed.trim().normalize();
    const problem = [
      name === "" && "Variable name is required",
      findVariables([`{${name}}`])[0] !== name &&
        "Use letters, digits, _, -, . and spaces, but not digits alone.",
      takenNames.includes(name) && "The task already has this variable.",
    ].find((found) => found !== false);
    return problem ? Promise.reject(new Error(problem)) : Promise.resolve();
  }

  return (
    <FormDialog<Fields>
      title={variable ? "Edit Variable" : "Add Variable"}
      submitLabel={variable ? "Save" : "Add Variable"}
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
