import { MEDIA_TYPES, type Cell, type Format } from "@domain/files/table.ts";
import { textTableWriter } from "@domain/files/write-text.ts";
import { resultsTable } from "@domain/results-table.ts";
import type { ConfigSummary } from "@domain/run-summary.ts";
import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { supabase } from "../client.ts";
import { unwrap } from "../request-error.ts";
import type { Run } from "./queries.ts";

async function exportRun(run: Run, configs: ConfigSummary[], format: Format): Promise<Blob> {
  const { columns, pages } = resultsTable(
    { columns: run.columns, configs, evaluators: configs[0]?.evaluators ?? [] },
    async (from) => unwrap(await supabase().rpc("export_run_rows", { p_run: run.id, p_from: from })),
  );
  const read: Cell[][][] = [];
  for await (const page of pages) read.push(page);

  const options = { type: MEDIA_TYPES[format] };
  if (format === "xlsx") {
    const { writeXlsx } = await import("@domain/files/write-xlsx.ts");
    return new Blob([writeXlsx({ columns, rows: read.flat() })], options);
  }
  const writer = textTableWriter(format, columns);
  return new Blob([writer.start, ...read.map(writer.rows), writer.end], options);
}

/** A file with one row for each result. */
export function useExportRun(run: Run, configs: ConfigSummary[]): UseMutationResult<Blob, Error, Format> {
  return useMutation({
    meta: { failure: "Failed to export evaluation results" },
    mutationFn: (format: Format) => exportRun(run, configs, format),
    gcTime: 0,
  });
}
