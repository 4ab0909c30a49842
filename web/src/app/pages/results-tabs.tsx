import type { TabsProps } from "antd";
import { ClassifierReports, exactMatchers } from "@/features/classifier/classifier-reports.tsx";
import { ResultsSheet } from "@/features/evaluations/results-sheet.tsx";
import type { SessionResults } from "@/features/evaluations/results/use-session-results.ts";

/** The tabs below the table of configurations. */
export function resultsTabs(results: SessionResults): TabsProps["items"] {
  const classifier = {
    key: "classifier",
    label: "Classifier",
    children: <ClassifierReports runId={results.run.id} config={results.selected} />,
  };
  return [
    { key: "samples", label: "Samples Table", children: <ResultsSheet run={results.run} page={1} /> },
    ...(exactMatchers(results.selected).length > 0 ? [classifier] : []),
  ];
}
