import { Spin } from "antd";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import styles from "./states.module.css";

export function Loading({ label = "Loading..." }: { label?: string }): ReactNode {
  return (
    <div className={clsx(styles.centered, styles.late)} role="status">
      <Spin />
      <p className={styles.hint}>{label}</p>
    </div>
  );
}
