import { cleanText } from "@domain/text.ts";
import { clsx } from "clsx";
import type { ComponentProps, ReactNode } from "react";
import styles from "./plain-editor.module.css";

interface Props extends Omit<ComponentProps<"textarea">, "onChange" | "className"> {
  "aria-label": string;
  value: string;
  onChange: (text: string) => void;
}

/** A bare text box that grows by CSS alone, so that a table full of them stays quick. */
export function PlainEditor({ onChange, ...textarea }: Props): ReactNode {
  return (
    <textarea
      rows={2}
      spellCheck={false}
      {...textarea}
      className={clsx(styles.editor, "mono")}
      onChange={(event) => onChange(cleanText(event.target.value))}
    />
  );
}
