import { clsx } from "clsx";
import type { ReactNode } from "react";
import styles from "./thinking.module.css";

/** The reasoning that a model showed before its answer, folded away. */
export function Thinking({ text }: { text: string | null | undefined }): ReactNode {
  if (!text) return null;
  return (
    <details className={styles.thinking}>
      <summary>Thinking</summary>
      <div className={clsx(styles.text, "mono")}>{text}</div>
    </details>
  );
}
