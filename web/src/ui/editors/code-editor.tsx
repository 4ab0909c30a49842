import { clsx } from "clsx";
import { lazy, Suspense, type ReactNode } from "react";
import styles from "./code-editor.module.css";
import type { CodeMirrorProps } from "./code-mirror.tsx";

const CodeMirror = lazy(async () => ({ default: (await import("./code-mirror.tsx")).CodeMirror }));

interface Props extends Omit<CodeMirrorProps, "value"> {
  /** Optional so that an antd Form.Item can supply it. */
  value?: string;
  /** Without it the border shows only under the pointer or the focus. */
  bordered?: boolean;
  className?: string;
}

/** A text box for a prompt or for JSON. It grows with its text, between the heights that `className` gives it. */
export function CodeEditor({ value = "", bordered = false, className, ...editor }: Props): ReactNode {
  return (
    <div className={clsx(styles.editor, bordered && styles.bordered, "mono", className)}>
      <Suspense fallback={<div className={styles.waiting}>{value || " "}</div>}>
        <CodeMirror {...editor} value={value} />
      </Suspense>
    </div>
  );
}
