import { formatDollars } from "@domain/format.ts";
import { progressPercent } from "@domain/session.ts";
import { Alert, Progress } from "antd";
import { clsx } from "clsx";
import { useState, type ReactNode } from "react";
import { Link } from "react-router-dom";
import { RUN_ROWS_PER_PAGE } from "@/data/runs/outcome-queries.ts";
import type { Run } from "@/data/runs/queries.ts";
import { countOf } from "@/ui/count-of.ts";
import { Pager } from "@/ui/pager.tsx";
import { Panel } from "@/ui/panel.tsx";
import styles from "./evaluations.module.css";
import { ResultsSheet } from "./results-sheet.tsx";
import { SessionCommands } from "./session-commands.tsx";
import { SessionTags } from "./session-tags.tsx";

function SessionFacts({ run }: { run: Run }): ReactNode {
  const calls = countOf(run.total_calls, "call");
  const isDone = run.finished_calls >= run.total_calls;
  const facts = [
    isDone ? countOf(run.row_count, "sample") : `${run.finished_calls.toLocaleString("en-US")} of ${calls}`,
    run.failed_calls > 0 && `${countOf(run.failed_calls, "call")} failed`,
    run.spent > 0 && `${formatDollars(run.spent)} ${run.simulated ? "with simulated costs" : "spent"}`,
  ];
  return (
    <>
      {!isDone && (
        <Progress
          aria-label="Run progress"
          className={styles.progress}
          size="small"
          showInfo={false}
          percent={progressPercent(run)}
        />
      )}
      <span className={clsx(styles.quiet, "numeric")}>{facts.filter(Boolean).join(" · ")}</span>
    </>
  );
}

interface Props {
  run: Run;
  picker: ReactNode;
  verdict: ReactNode;
  /** Set while the run's progress cannot be read. */
  refreshError: Error | null;
}

export function SessionPanel({ run, picker, verdict, refreshError }: Props): ReactNode {
  const [page, setPage] = useState(1);
  return (
    <Panel
      toolbar={
        <>
          {picker}
          <span className={styles.row} role="status">
            <SessionTags run={run} />
          </span>
          <SessionFacts run={run} />
        </>
      }
      actions={<SessionCommands run={run} />}
      footer={
        run.row_count > RUN_ROWS_PER_PAGE && (
          <Pager page={page} pageSize={RUN_ROWS_PER_PAGE} total={run.row_count} onChange={setPage} />
        )
      }
    >
      {refreshError && <Alert banner title={`Failed to fetch evaluation session: ${refreshError.message}`} />}
      {run.status === "paused" && (
        <Alert
          banner
          title={run.pause_reason}
          action={run.pause_code === "account_limit" && <Link to="/account">Go to Account</Link>}
        />
      )}
      {verdict}
      <ResultsSheet run={run} page={page} />
    </Panel>
  );
}
