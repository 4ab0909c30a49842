import { isOwnCode } from "@domain/runs/own-code.ts";
import type { TabsProps } from "antd";
import { ImproveTab } from "@/features/assistant/improve-tab.tsx";
import { ClassifierReports, exactMatchers } from "@/features/runs/classifier/classifier-reports.tsx";
import { fieldChecks, FieldReports } from "@/features/runs/classifier/field-reports.tsx";
import { RunPromptTab } from "@/features/runs/results/run-prompt-tab.tsx";
import { RowsTable } from "@/features/runs/results/rows-table.tsx";
import { RunStatusBar } from "@/features/runs/results/run-status-bar.tsx";
import type { RunResults } from "@/features/runs/results/use-run-results.ts";
import { JudgeCheck } from "@/features/runs/grading/judge-check.tsx";
import { BaselineTab } from "@/features/runs/verdict/baseline-tab.tsx";
import { ChartsTab } from "@/features/runs/verdict/charts-tab.tsx";
import { VerdictBanner } from "@/features/runs/verdict/verdict-banner.tsx";
import { isPairwise } from "@domain/evaluators/evaluator.ts";
import { HeadToHeadTab } from "@/features/runs/verdict/head-to-head-tab.tsx";
import { SlicesTab } from "@/features/runs/verdict/slices-tab.tsx";

/** The tabs below the table of configurations. */
export function resultsTabs(results: RunResults, canEdit: boolean): TabsProps["items"] {
  const offersPromptWork = canEdit && !isOwnCode(results.selected);
  const hasScores = results.selected.evaluators.length > 0;
  const hasPairs = results.configs.length > 1 && results.session.kpis.some(isPairwise);
  const byScore = [
    { key: "baseline", label: "Against a Baseline", children: <BaselineTab run={results.run} /> },
    { key: "slices", label: "Slices", children: <SlicesTab run={results.run} configs={results.configs} /> },
    { key: "charts", label: "Charts", children: <ChartsTab runId={results.run.id} /> },
  ];
  const classifier = {
    key: "classifier",
    label: "Classifier",
    children: <ClassifierReports runId={results.run.id} config={results.selected} />,
  };
  const fields = {
    key: "fields",
    label: "Fields",
    children: <FieldReports runId={results.run.id} config={results.selected} />,
  };
  const judgeCheck = { key: "judge", label: "Judge Check", children: <JudgeCheck runId={results.run.id} /> };
  const improve = (
    <ImproveTab
      key={results.selected.id}
      run={results.run}
      config={results.selected}
      renderOutcome={(trial) => (
        <>
          <RunStatusBar run={trial} refreshError={null} />
          <VerdictBanner run={trial} />
        </>
      )}
    />
  );
  return [
    ...(offersPromptWork
      ? [{ key: "run", label: "Run Prompt", children: <RunPromptTab results={results} /> }]
      : []),
    { key: "samples", label: "Samples Table", children: <RowsTable results={results} /> },
    ...(hasPairs
      ? [{ key: "pairs", label: "Head to Head", children: <HeadToHeadTab runId={results.run.id} /> }]
      : []),
    ...(hasScores ? byScore : []),
    ...(exactMatchers(results.selected).length > 0 ? [classifier] : []),
    ...(fieldChecks(results.selected).length > 0 ? [fields] : []),
    ...(results.selected.evaluators.some(({ type }) => type === "judge") ? [judgeCheck] : []),
    ...(offersPromptWork && hasScores ? [{ key: "improve", label: "Improve", children: improve }] : []),
  ];
}
