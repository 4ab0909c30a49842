import { inputColumns } from "@domain/prompts/variable-columns.ts";
import { Form } from "antd";
import { useEffect, useRef, type ReactNode } from "react";
import { PromptOutput } from "@/ui/prompts/prompt-output.tsx";
import { RowFields } from "@/ui/editors/row-fields.tsx";
import { VariantBadge } from "@/ui/figures/variant-badge.tsx";
import styles from "./current-values.module.css";
import type { CurrentValues } from "./use-current-values.ts";

interface Props {
  current: CurrentValues;
  names: string[];
  hasVariables: boolean;
}

/** Takes the place of the samples while no dataset is selected. */
export function CurrentValuesPanel({ current, names, hasVariables }: Props): ReactNode {
  // A missing value is named by Run All, so that an untouched form shows no error.
  const fields = inputColumns(names, [], current.declared).map((input) => ({ ...input, required: false }));
  const outputs = useRef<HTMLDivElement>(null);
  // Several inputs can fill the panel, and the outputs would then arrive unseen.
  useEffect(() => {
    if (current.isRunning) outputs.current?.scrollIntoView({ block: "nearest" });
  }, [current.isRunning]);

  return (
    <div className={styles.panel}>
      <p className={styles.hint}>
        {hasVariables
          ? "Run All tries each prompt once on these values. To score the outputs, select a dataset."
          : "No variables detected. Run All sends each prompt as it is, followed by the input if you give one."}
      </p>
      <Form layout="vertical" component="div" className={styles.values}>
        <RowFields
          showProblems
          autoFocus={false}
          fields={fields}
          values={current.values}
          onChange={current.setValues}
        />
      </Form>
      <div ref={outputs} className={styles.outputs}>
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
