import { formatPercent, scoreTone } from "@domain/format.ts";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import styles from "./badges.module.css";

export function Score({ value }: { value: number | null }): ReactNode {
  if (value === null) return "–";
  return (
    <span className={clsx(styles.score, "numeric")} data-tone={scoreTone(value)}>
      {formatPercent(value)}
    </span>
  );
}
