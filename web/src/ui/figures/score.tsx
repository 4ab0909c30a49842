import { scoreTone } from "@domain/format.ts";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import styles from "./badges.module.css";

interface Props {
  value: number;
  digits?: number;
  /** Shown in place of the decimal. */
  text?: string;
}

export function Score({ value, digits = 2, text = value.toFixed(digits) }: Props): ReactNode {
  return (
    <span className={clsx(styles.score, "numeric")} data-tone={scoreTone(value)}>
      {text}
    </span>
  );
}
