import type { TabsProps } from "antd";
import { ResultsSheet } from "@/features/evaluations/results-sheet.tsx";
import type { SessionResults } from "@/features/evaluations/results/use-session-results.ts";

/** The tabs below the table of configurations. */
export function resultsTabs(results: SessionResults): TabsProps["items"] {
  return [{ key: "samples", label: "Samples Table", children: <ResultsSheet run={results.run} page={1} /> }];
}
