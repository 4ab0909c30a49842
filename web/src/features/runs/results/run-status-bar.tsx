import { Alert } from "antd";
import type { ReactNode } from "react";
import type { Run } from "@/data/runs/queries.ts";
import { RelativeTime } from "@/ui/text/relative-time.tsx";
import { useByline } from "@/data/workspaces/authors.ts";
import shared from "../runs.module.css";
import { PauseNotice } from "../progress/pause-notice.tsx";
import { RunCommands } from "../progress/run-commands.tsx";
import { RunProgress } from "../progress/run-progress.tsx";
import { Warnings } from "../progress/warnings.tsx";
import { SourceNote } from "../source-note.tsx";
import styles from "./results.module.css";

interface Props {
  run: Run;
  refreshError: Error | null;
  /** More buttons. */
  children?: ReactNode;
}

export function RunStatusBar({ run, refreshError, children }: Props): ReactNode {
  const byline = useByline();
  return (
    <>
      <div className={styles.status}>
        <RunProgress run={run} />
        <span className={shared.quiet}>
          <RelativeTime at={run.created_at} />
          {byline(run.created_by)}
          <SourceNote source={run.source} />
        </span>
        <div className={styles.end}>
          <RunCommands run={run} />
          {children}
        </div>
      </div>
      {refreshError && <Alert banner title={`Failed to fetch evaluation session: ${refreshError.message}`} />}
      <PauseNotice run={run} />
      <Warnings warnings={run.warnings} />
    </>
  );
}
