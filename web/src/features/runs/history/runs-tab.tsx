import { ExperimentOutlined } from "@ant-design/icons";
import type { ReactNode } from "react";
import { useRun, useRuns, type Run } from "@/data/runs/queries.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { Panel } from "@/ui/layout/panel.tsx";
import { RunPanel } from "./run-panel.tsx";
import { RunPicker } from "./run-picker.tsx";

interface Props {
  taskId: string;
  /** Null shows the latest. */
  sessionId: string | null;
  onSelect: (sessionId: string) => void;
  renderVerdict: (run: Run) => ReactNode;
}

function ChosenRun({ taskId, sessionId, onSelect, renderVerdict }: Props & { sessionId: string }): ReactNode {
  const query = useRun(sessionId);
  const run = query.data;
  if (run === undefined) {
    return query.error ? (
      <LoadError title="Failed to fetch evaluation session" query={query} />
    ) : (
      <Loading label="Loading session..." />
    );
  }

  const picker = <RunPicker taskId={taskId} current={run} onSelect={onSelect} />;
  if (run)
    return <RunPanel run={run} picker={picker} verdict={renderVerdict(run)} refreshError={query.error} />;
  return (
    <Panel toolbar={picker}>
      <EmptyState icon={<ExperimentOutlined />} title="Session not found" hint="It may have been deleted." />
    </Panel>
  );
}

export function RunsTab({ taskId, sessionId, ...shown }: Props): ReactNode {
  const query = useRuns(taskId);
  const shownId = sessionId ?? query.data?.[0]?.id;

  if (shownId !== undefined)
    return <ChosenRun key={shownId} taskId={taskId} sessionId={shownId} {...shown} />;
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
