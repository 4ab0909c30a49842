import type { RowValues } from "@domain/prompts/prompt.ts";
import { valueOf } from "@domain/prompts/template.ts";
import type { ReactNode } from "react";
import { CellValue } from "@/ui/values/cell-value.tsx";
import styles from "../runs.module.css";

export function SampleValues({ columns, values }: { columns: string[]; values: RowValues }): ReactNode {
  return (
    <dl className={styles.values}>
      {columns.map((column) => {
        const value = valueOf(values, column);
        return (
          <div key={column}>
            <dt>{column}</dt>
            <dd>{value ? <CellValue text={value} /> : <i className={styles.quiet}>empty</i>}</dd>
          </div>
        );
      })}
    </dl>
  );
}
