import { Alert } from "antd";
import type { ReactNode } from "react";
import type { Run } from "@/data/runs/queries.ts";
import { RelativeTime } from "@/ui/relative-time.tsx";
import shared from "../evaluations.module.css";
import { PauseNotice } from "../pause-notice.tsx";
import { SessionCommands } from "../session-commands.tsx";
import { SessionProgress } from "../session-progress.tsx";
import { Warnings } from "../warnings.tsx";
import styles from "./results.module.css";

interface Props {
  run: Run;
  refreshError: Error | null;
  /** More buttons. */
  children?: ReactNode;
}

export function SessionStatus({ run, refreshError, children }: Props): ReactNode {
  return (
    <>
      <div className={styles.status}>
        <SessionProgress run={run} />
        <span className={shared.quiet}>
          <RelativeTime at={run.created_at} />
        </span>
        <div className={styles.end}>
          <SessionCommands run={run} />
          {children}
        </div>
      </div>
      {refreshError && <Alert banner title={`Failed to fetch evaluation session: ${refreshError.message}`} />}
      <PauseNotice run={run} />
      <Warnings warnings={run.warnings} />
    </>
  );
}
