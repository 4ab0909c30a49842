import type { Format } from "@domain/files/table.ts";
import { resultsTable } from "@domain/results-table.ts";
import type { ConfigSummary } from "@domain/run-summary.ts";
import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { supabase } from "../client.ts";
import { unwrap } from "../request-error.ts";
import { tableBlob } from "../table-blob.ts";
import type { Run } from "./queries.ts";

function exportRun(run: Run, configs: ConfigSummary[], format: Format): Promise<Blob> {
  const { columns, pages } = resultsTable(
    { columns: run.columns, configs, evaluators: configs[0]?.evaluators ?? [] },
    async (from) => unwrap(await supabase().rpc("export_run_rows", { p_run: run.id, p_from: from })),
  );
  return tableBlob(format, columns, pages);
}

/** A file with one row for each result. */
export function useExportRun(run: Run, configs: ConfigSummary[]): UseMutationResult<Blob, Error, Format> {
  return useMutation({
    meta: { failure: "Failed to export evaluation results" },
    mutationFn: (format: Format) => exportRun(run, configs, format),
    gcTime: 0,
  });
}
