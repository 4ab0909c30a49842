import type { ReactNode } from "react";
import styles from "./badges.module.css";

export function VariantBadge({ label }: { label: string }): ReactNode {
  return (
    <span className={styles.variant} data-label={label} title={`Prompt ${label}`}>
      {label}
    </span>
  );
}
