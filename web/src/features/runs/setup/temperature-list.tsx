import { Button, Form, Input, Space, Tag, type FormRule } from "antd";
import type { ReactNode } from "react";
import styles from "./setup.module.css";
import { readTemperature, withTyped } from "./typed-temperature.ts";

interface Props {
  id?: string;
  value?: number[];
  onChange?: (temperatures: number[]) => void;
}

const TYPED_RULE: FormRule = {
  validator: (_rule, typed: string) =>
    typed.trim() === "" || readTemperature(typed) !== undefined
      ? Promise.resolve()
      : Promise.reject(new Error("Enter one number from 0 to 2, such as 0.7.")),
};

/** What is typed is the form's `typedTemperature`, so it counts, or stops the form, without being added. */
export function TemperatureList({ id, value = [], onChange }: Props): ReactNode {
  const form = Form.useFormInstance<{ typedTemperature: string }>();

  function add(): void {
    const typed = form.getFieldsValue().typedTemperature;
    if (readTemperature(typed) === undefined) return;
    onChange?.(withTyped(value, typed));
    form.setFieldValue("typedTemperature", "");
  }

  return (
    <div className={styles.temperatures}>
      <Space.Compact>
        <Form.Item noStyle name="typedTemperature" rules={[TYPED_RULE]}>
          <Input
            id={id}
            inputMode="decimal"
            autoComplete="off"
            placeholder="0 to 2"
            style={{ width: 90 }}
            onPressEnter={(event) => {
              event.preventDefault();
              add();
            }}
          />
        </Form.Item>
        <Button aria-label="Add temperature" onClick={add}>
          Add
        </Button>
      </Space.Compact>
      {value.map((temperature) => (
        <Tag
          key={temperature}
          closable={{ "aria-label": `Remove temperature ${temperature}` }}
          onClose={() => onChange?.(value.filter((other) => other !== temperature))}
        >
          {temperature}
        </Tag>
      ))}
    </div>
  );
}
