import { LoadingOutlined } from "@ant-design/icons";
import type { ReactNode } from "react";
import styles from "../runs.module.css";

export function Waiting({ children }: { children: string }): ReactNode {
  return (
    <span className={styles.quiet}>
      <LoadingOutlined aria-hidden /> {children}
    </span>
  );
}

export function NoResult({
  isRunning,
  stoppedEarly,
}: {
  isRunning: boolean;
  stoppedEarly: boolean;
}): ReactNode {
  if (isRunning && !stoppedEarly) return <Waiting>Current run in progress</Waiting>;
  return <i className={styles.quiet}>{stoppedEarly ? "Stopped early" : "No output"}</i>;
}
