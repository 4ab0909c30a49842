import { isOwnCode } from "@domain/runs/own-code.ts";
import { FileSearchOutlined } from "@ant-design/icons";
import { Tabs } from "antd";
import { type ReactNode, useEffect, useRef } from "react";
import { useLocation, useParams } from "react-router-dom";
import { useRun, type Run } from "@/data/runs/queries.ts";
import { EarlyStopping } from "@/features/runs/verdict/early-stopping.tsx";
import { RescoreNotice } from "@/features/runs/progress/rescore-notice.tsx";
import { ConfigTable } from "@/features/runs/results/config-table.tsx";
import { ExportAllButton } from "@/features/runs/results/export-button.tsx";
import { RescoreButton } from "@/features/runs/results/rescore-button.tsx";
import styles from "@/features/runs/results/results.module.css";
import { RunStatusBar } from "@/features/runs/results/run-status-bar.tsx";
import { type RunResults, useRunResults } from "@/features/runs/results/use-run-results.ts";
import { runTitle } from "@/features/runs/run-title.ts";
import { useAddress } from "@/features/runs/use-address.ts";
import { PromptDiff } from "@/features/runs/verdict/prompt-diff.tsx";
import { SaveConfigButton } from "@/features/serving/save-config-button.tsx";
import { VerdictBanner } from "@/features/runs/verdict/verdict-banner.tsx";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { PageHeader } from "@/ui/layout/page-header.tsx";
import { ShareButton } from "@/features/runs/sharing/share-button.tsx";
import { EditorsOnly, useCanEdit } from "@/ui/controls/editing.tsx";
import { resultsTabs } from "./results-tabs.tsx";
import { Advice } from "@/features/runs/verdict/advice.tsx";
import { OptimizeButton } from "@/features/assistant/optimizer/optimize-button.tsx";

function ResultsTabs({ results }: { results: RunResults }): ReactNode {
  const [address, changeAddress] = useAddress();
  const { hash, key } = useLocation();
  const card = useRef<HTMLDivElement>(null);
  const tabs = resultsTabs(results, useCanEdit()) ?? [];
  useEffect(() => {
    if (hash === "#comparison") card.current?.scrollIntoView();
  }, [hash, key]);
  return (
    <div ref={card} className={styles.card}>
      <Tabs
        tabBarStyle={{ marginBottom: 16 }}
        activeKey={
          tabs.find((tab) => tab.key === address.get("tab"))?.key ??
          (results.selected.evaluators.length > 0 ? "samples" : "pairs")
        }
        items={tabs}
        onChange={(tab) => changeAddress({ tab })}
      />
    </div>
  );
}

function Results({ run, refreshError }: { run: Run; refreshError: Error | null }): ReactNode {
  const { results, failed } = useRunResults(run);
  return (
    <div className={styles.page}>
      <PageHeader title={runTitle(run)}>
        <LinkButton to={`/tasks/${run.task_id}`}>View Task</LinkButton>
        <EditorsOnly>
          <ShareButton run={run} />
          <LinkButton to={`/playground/${run.task_id}?tab=evaluation&sessionId=${run.id}`}>
            Open in Playground
          </LinkButton>
        </EditorsOnly>
      </PageHeader>
      <RunStatusBar run={run} refreshError={refreshError}>
        <EditorsOnly>
          <RescoreButton run={run} />
        </EditorsOnly>
        {results && !isOwnCode(results.selected) && (
          <OptimizeButton
            taskId={run.task_id}
            starts={[{ label: results.selected.label, source: { config_id: results.selected.id } }]}
          />
        )}
        {results && <ExportAllButton results={results} />}
      </RunStatusBar>
      <RescoreNotice run={run} />
      {failed && <LoadError title="Failed to fetch evaluation results" query={failed} />}
      {!failed && !results && <Loading label="Loading results..." />}
      {results && (
        <>
          <VerdictBanner run={run}>
            <Advice run={run} />
          </VerdictBanner>
          <EarlyStopping run={run} />
          <ConfigTable
            results={results}
            actions={(config) => (
              <EditorsOnly>
                {!isOwnCode(config) && <SaveConfigButton config={config} session={results.session} />}
              </EditorsOnly>
            )}
          />
          {!isOwnCode(results.selected) && <PromptDiff results={results} />}
          <ResultsTabs results={results} />
        </>
      )}
    </div>
  );
}

export function ResultsPage(): ReactNode {
  const { sessionId = "" } = useParams();
  const query = useRun(sessionId);
  if (query.data) return <Results key={sessionId} run={query.data} refreshError={query.error} />;

  return (
    <>
      <PageHeader title="Test Results" />
      {query.isPending && <Loading label="Loading session..." />}
      {query.isError && <LoadError title="Failed to fetch evaluation session" query={query} />}
      {query.isSuccess && (
        <EmptyState
          icon={<FileSearchOutlined />}
          title="Session not found"
          hint="It may have been deleted, or be in a workspace that you are not a member of."
        >
          <LinkButton to="/evaluation">Back to Evaluations</LinkButton>
        </EmptyState>
      )}
    </>
  );
}
