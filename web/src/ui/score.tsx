import { scoreTone } from "@domain/format.ts";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import styles from "./badges.module.css";

export function Score({ value, digits = 2 }: { value: number; digits?: number }): ReactNode {
  return (
    <span className={clsx(styles.score, "numeric")} data-tone={scoreTone(value)}>
      {value.toFixed(digits)}
    </span>
  );
}
