import { ExperimentOutlined } from "@ant-design/icons";
import type { ReactNode } from "react";
import { useRun, useRuns, type Run } from "@/data/runs/queries.ts";
import { EmptyState } from "@/ui/empty-state.tsx";
import { LoadError } from "@/ui/load-error.tsx";
import { Loading } from "@/ui/loading.tsx";
import { Panel } from "@/ui/panel.tsx";
import { SessionPanel } from "./session-panel.tsx";
import { SessionPicker } from "./session-picker.tsx";

interface Props {
  taskId: string;
  /** Null shows the latest. */
  sessionId: string | null;
  onSelect: (sessionId: string) => void;
  renderVerdict: (run: Run) => ReactNode;
}

function ChosenSession({
  taskId,
  sessionId,
  onSelect,
  renderVerdict,
}: Props & { sessionId: string }): ReactNode {
  const query = useRun(sessionId);
  const run = query.data;
  if (run === undefined) {
    return query.error ? (
      <LoadError title="Failed to fetch evaluation session" query={query} />
    ) : (
      <Loading label="Loading session..." />
    );
  }

  const picker = <SessionPicker taskId={taskId} current={run} onSelect={onSelect} />;
  if (run)
    return <SessionPanel run={run} picker={picker} verdict={renderVerdict(run)} refreshError={query.error} />;
  return (
    <Panel toolbar={picker}>
      <EmptyState icon={<ExperimentOutlined />} title="Session not found" hint="It may have been deleted." />
    </Panel>
  );
}

export function SessionsTab({ taskId, sessionId, ...shown }: Props): ReactNode {
  const query = useRuns(taskId);
  const shownId = sessionId ?? query.data?.[0]?.id;

  if (shownId !== undefined)
    return <ChosenSession key={shownId} taskId={taskId} sessionId={shownId} {...shown} />;
  if (query.error) return <LoadError title="Failed to fetch evaluation sessions" query={query} />;
  if (query.isPending) return <Loading label="Loading sessions..." />;
  return (
    <EmptyState
      icon={<ExperimentOutlined />}
      title="No sessions found"
      hint="Run All sends every prompt with every sample, and shows the outputs here with their scores, cost and latency."
    />
  );
}
