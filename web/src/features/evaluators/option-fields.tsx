import type { OptionField } from "@domain/evaluators/checks/check.ts";
import type { EvaluatorType } from "@domain/evaluators/evaluator.ts";
import { Checkbox, Form, Input, Select } from "antd";
import type { ReactNode } from "react";
import { NumberInput } from "@/ui/controls/number-input.tsx";
import { kindOf } from "./evaluator-kinds.ts";
import styles from "./evaluators.module.css";

function inputFor(field: OptionField): ReactNode {
  switch (field.input) {
    case "flag":
      return <Checkbox>{field.label}</Checkbox>;
    case "count":
      return <NumberInput min={0} precision={0} placeholder="None" />;
    case "amount":
      return <NumberInput min={0} placeholder="0" />;
    case "choice":
      return <Select options={Object.entries(field.choices).map(([value, label]) => ({ value, label }))} />;
    case "line":
      return <Input className="mono" placeholder={field.placeholder} autoComplete="off" spellCheck={false} />;
    case "code":
      return (
        <Input.TextArea
          className="mono"
          placeholder={field.placeholder}
          autoSize={{ minRows: 3, maxRows: 10 }}
          spellCheck={false}
        />
      );
  }
}

/** Each type keeps its own values, so a look at another type loses nothing. */
export function OptionFields({ type }: { type: EvaluatorType }): ReactNode {
  const fields = Object.entries(kindOf(type).fields).map(([name, field]) => ({ name, ...field }));
  const flags = fields.filter(({ input }) => input === "flag");
  const others = fields.filter(({ input }) => input !== "flag");
  return (
    <>
      <div className={styles.row}>
        {others.map((field) => (
          <Form.Item
            key={field.name}
            name={["options", type, field.name]}
            label={field.label}
            extra={"extra" in field && field.extra}
          >
            {inputFor(field)}
          </Form.Item>
        ))}
      </div>
      <div className={styles.flags}>
        {flags.map((field) => (
          <Form.Item key={field.name} noStyle name={["options", type, field.name]} valuePropName="checked">
            {inputFor(field)}
          </Form.Item>
        ))}
      </div>
    </>
  );
}
