import { Alert } from "antd";
import { useState, type ReactNode } from "react";
import { RUN_ROWS_PER_PAGE } from "@/data/runs/outcome-queries.ts";
import type { Run } from "@/data/runs/queries.ts";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { Pager } from "@/ui/layout/pager.tsx";
import { Panel } from "@/ui/layout/panel.tsx";
import { PauseNotice } from "../progress/pause-notice.tsx";
import { RescoreNotice } from "../progress/rescore-notice.tsx";
import { ResultsSheet } from "../outputs/results-sheet.tsx";
import { RunCommands } from "../progress/run-commands.tsx";
import { RunProgress } from "../progress/run-progress.tsx";

interface Props {
  run: Run;
  picker: ReactNode;
  verdict: ReactNode;
  /** Set while the run's progress cannot be read. */
  refreshError: Error | null;
}

export function RunPanel({ run, picker, verdict, refreshError }: Props): ReactNode {
  const [page, setPage] = useState(1);
  return (
    <Panel
      toolbar={
        <>
          {picker}
          <RunProgress run={run} />
        </>
      }
      actions={
        <>
          <RunCommands run={run} />
          <LinkButton to={`/test-results/${run.id}`}>View Results</LinkButton>
        </>
      }
      footer={
        run.row_count > RUN_ROWS_PER_PAGE && (
          <Pager page={page} pageSize={RUN_ROWS_PER_PAGE} total={run.row_count} onChange={setPage} />
        )
      }
    >
      {refreshError && <Alert banner title={`Failed to fetch evaluation session: ${refreshError.message}`} />}
      <PauseNotice run={run} />
      <RescoreNotice run={run} banner />
      {verdict}
      <ResultsSheet run={run} page={page} />
    </Panel>
  );
}
