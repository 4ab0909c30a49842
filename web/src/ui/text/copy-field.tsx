import { Typography } from "antd";
import type { ReactNode } from "react";
import styles from "./copy-field.module.css";

export function CopyField({ name, value }: { name: string; value: string }): ReactNode {
  return (
    <div className={styles.copyField}>
      <code className="mono">{value}</code>
      <Typography.Text copyable={{ text: value, tooltips: [`Copy ${name}`, "Copied"] }} />
    </div>
  );
}
