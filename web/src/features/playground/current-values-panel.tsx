import { valueOf } from "@domain/template.ts";
import { cleanText } from "@domain/text.ts";
import { Form, Input } from "antd";
import { useId, type ReactNode } from "react";
import { PromptOutput } from "@/ui/prompt-output.tsx";
import { VariantBadge } from "@/ui/variant-badge.tsx";
import styles from "./current-values.module.css";
import type { CurrentValues } from "./use-current-values.ts";

interface Props {
  current: CurrentValues;
  names: string[];
  hasVariables: boolean;
}

/** Takes the place of the samples while no dataset is selected. */
export function CurrentValuesPanel({ current, names, hasVariables }: Props): ReactNode {
  const id = useId();
  return (
    <div className={styles.panel}>
      <p className={styles.hint}>
        {hasVariables
          ? "Run All tries each prompt once on these values. To score the outputs, select a dataset."
          : "No variables detected. Run All sends each prompt as it is, followed by the input if you give one."}
      </p>
      <Form layout="vertical" component="div" className={styles.values}>
        {names.map((name, index) => (
          <Form.Item key={name} htmlFor={`${id}-${index}`} label={<span className="mono">{name}</span>}>
            <Input.TextArea
              id={`${id}-${index}`}
              className="mono"
              autoSize={{ minRows: 2, maxRows: 8 }}
              value={valueOf(current.values, name) ?? ""}
              onChange={(event) => current.setValue(name, cleanText(event.target.value))}
            />
          </Form.Item>
        ))}
      </Form>
      <div className={styles.outputs}>
        {current.outputs.map(({ variantId, label, model, ...progress }) => (
          <section key={variantId} aria-label={`Output ${label}`}>
            <header>
              <VariantBadge label={label} /> {model}
            </header>
            <PromptOutput {...progress} />
          </section>
        ))}
      </div>
    </div>
  );
}
