import type { RowValues } from "@domain/prompts/prompt.ts";
import { valueOf } from "@domain/prompts/template.ts";
import type { ReactNode } from "react";
import { LongText } from "@/ui/text/long-text.tsx";
import styles from "../runs.module.css";

export function SampleValues({ columns, values }: { columns: string[]; values: RowValues }): ReactNode {
  return (
    <dl className={styles.values}>
      {columns.map((column) => {
        const value = valueOf(values, column);
        return (
          <div key={column}>
            <dt>{column}</dt>
            <dd>
              {value ? (
                <LongText text={value} limit={100} moreLabel="See full" />
              ) : (
                <i className={styles.quiet}>empty</i>
              )}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
