import { CloseOutlined } from "@ant-design/icons";
import type { RowValues } from "@domain/prompts/prompt.ts";
import { asText, typeProblem } from "@domain/datasets/sample-value.ts";
import { valueOf } from "@domain/prompts/template.ts";
import { cleanText } from "@domain/text.ts";
import { isFileType, type Variable } from "@domain/prompts/variable.ts";
import { Form, Input, Select } from "antd";
import { useId, type ReactNode } from "react";
import { IconButton } from "../controls/icon-button.tsx";
import { FileInput } from "../values/file-input.tsx";

/** A variable, or a column that no variable declares. */
export interface RowField extends Partial<Variable> {
  name: string;
  /** Shows a button that takes the field off the form. */
  onRemove?: () => void;
}

export const BOOLEAN_OPTIONS = [
  { value: "true", label: "True" },
  { value: "false", label: "False" },
];

export function defaultValues(fields: RowField[]): RowValues {
  return Object.fromEntries(fields.map(({ name, defaultValue }) => [name, asText(defaultValue)]));
}

export function fieldProblem(
  { name, type = "string", required }: RowField,
  values: RowValues,
): string | undefined {
  const text = valueOf(values, name) ?? "";
  return required && text.trim() === "" ? "This variable is required" : typeProblem(type, text);
}

interface InputProps extends Pick<RowField, "type" | "name"> {
  id: string;
  value: string;
  autoFocus: boolean;
  onChange: (text: string) => void;
}

function TypedInput({ type, name, onChange, ...input }: InputProps): ReactNode {
  if (isFileType(type))
    return <FileInput id={input.id} subject={name} type={type} value={input.value} onChange={onChange} />;
  if (type === "boolean") {
    return (
      <Select<string | undefined>
        {...input}
        allowClear
        options={BOOLEAN_OPTIONS}
        value={input.value.toLowerCase() || undefined}
        onChange={(choice) => onChange(choice ?? "")}
      />
    );
  }
  const text = {
    ...input,
    className: "mono",
    onChange: (event: { target: { value: string } }) => onChange(cleanText(event.target.value)),
  };
  // A text box, because a number box would turn 2.10 into 2.1.
  if (type === "number") return <Input {...text} inputMode="decimal" placeholder="0" />;
  const placeholder =
    type === "object" ? '{"key": "value"}' : type === "array" ? '["first", "second"]' : undefined;
  return <Input.TextArea {...text} placeholder={placeholder} autoSize={{ minRows: 3, maxRows: 12 }} />;
}

interface Props {
  fields: RowField[];
  values: RowValues;
  /** Set it once the user has tried to submit. */
  showProblems: boolean;
  /** Turn it off where fields come and go while the user types elsewhere. */
  autoFocus?: boolean;
  onChange: (values: RowValues) => void;
}

/** One input for each field, by its type. It goes inside a vertical antd Form. */
export function RowFields({ fields, values, showProblems, autoFocus = true, onChange }: Props): ReactNode {
  const id = useId();
  return fields.map((field, index) => {
    const { name, type, required = false, description, onRemove } = field;
    const problem = showProblems ? fieldProblem(field, values) : undefined;
    return (
      <div key={name} style={{ position: "relative" }}>
        <Form.Item
          label={<span className="mono">{name}</span>}
          htmlFor={`${id}-${index}`}
          required={required}
          extra={description}
          {...(problem && { validateStatus: "error", help: problem })}
        >
          <TypedInput
            id={`${id}-${index}`}
            type={type}
            name={name}
            autoFocus={autoFocus && (index === 0 || onRemove !== undefined)}
            value={valueOf(values, name) ?? ""}
            onChange={(text) => onChange({ ...values, [name]: text })}
          />
        </Form.Item>
        {onRemove && (
          <IconButton
            label={`Remove ${name}`}
            icon={<CloseOutlined />}
            style={{ position: "absolute", top: -2, right: 0 }}
            onClick={onRemove}
          />
        )}
      </div>
    );
  });
}
