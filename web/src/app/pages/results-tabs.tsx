import type { TabsProps } from "antd";
import { ImproveTab } from "@/features/assistant/improve-tab.tsx";
import { ClassifierReports, exactMatchers } from "@/features/classifier/classifier-reports.tsx";
import { RunPromptTab } from "@/features/evaluations/results/run-prompt-tab.tsx";
import { SamplesTable } from "@/features/evaluations/results/samples-table.tsx";
import { SessionStatus } from "@/features/evaluations/results/session-status.tsx";
import type { SessionResults } from "@/features/evaluations/results/use-session-results.ts";
import { JudgeCheck } from "@/features/judge-check/judge-check.tsx";
import { BaselineTab } from "@/features/verdict/baseline-tab.tsx";
import { ChartsTab } from "@/features/verdict/charts-tab.tsx";
import { VerdictBanner } from "@/features/verdict/verdict-banner.tsx";

/** The tabs below the table of configurations. */
export function resultsTabs(results: SessionResults): TabsProps["items"] {
  const classifier = {
    key: "classifier",
    label: "Classifier",
    children: <ClassifierReports runId={results.run.id} config={results.selected} />,
  };
  const judgeCheck = { key: "judge", label: "Judge Check", children: <JudgeCheck runId={results.run.id} /> };
  const improve = (
    <ImproveTab
      key={results.selected.id}
      run={results.run}
      config={results.selected}
      renderOutcome={(trial) => (
        <>
          <SessionStatus run={trial} refreshError={null} />
          <VerdictBanner run={trial} />
        </>
      )}
    />
  );
  return [
    { key: "run", label: "Run Prompt", children: <RunPromptTab results={results} /> },
    { key: "samples", label: "Samples Table", children: <SamplesTable results={results} /> },
    { key: "baseline", label: "Against a Baseline", children: <BaselineTab run={results.run} /> },
    { key: "charts", label: "Charts", children: <ChartsTab runId={results.run.id} /> },
    ...(exactMatchers(results.selected).length > 0 ? [classifier] : []),
    ...(results.selected.evaluators.some(({ type }) => type === "judge") ? [judgeCheck] : []),
    { key: "improve", label: "Improve", children: improve },
  ];
}
