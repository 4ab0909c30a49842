import type { ReactNode } from "react";
import { useExportRun } from "@/data/runs/export.ts";
import { ExportMenu } from "@/ui/export-menu.tsx";
import type { SessionResults } from "./use-session-results.ts";

const FORMATS = ["csv", "jsonl", "xlsx"] as const;

export function ExportButton({ results: { run, configs } }: { results: SessionResults }): ReactNode {
  return <ExportMenu name={run.name} formats={FORMATS} mutation={useExportRun(run, configs)} />;
}
