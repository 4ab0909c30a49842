import { WarningOutlined } from "@ant-design/icons";
import type { CreateSessionInput } from "@contract/runs/session.ts";
import { Tooltip } from "antd";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { expectedText, worstCaseText } from "./estimate-text.ts";
import styles from "../runs.module.css";
import { useRunEstimate } from "./use-run-estimate.ts";

/** One line for a toolbar. It stays silent about a session that cannot run: starting it gives the reason. */
export function RunEstimate({ request }: { request: CreateSessionInput }): ReactNode {
  const { data, isPlaceholderData } = useRunEstimate(request);
  if (!data) return null;
  return (
    <Tooltip
      trigger={["hover", "focus"]}
      title={[worstCaseText(data), ...data.warnings].map((line) => (
        <div key={line}>{line}</div>
      ))}
    >
      <button type="button" className={clsx(styles.estimate, "numeric")} aria-busy={isPlaceholderData}>
        {data.warnings.length > 0 && <WarningOutlined aria-label="Warnings" className={styles.warning} />}{" "}
        {expectedText(data)}
      </button>
    </Tooltip>
  );
}
