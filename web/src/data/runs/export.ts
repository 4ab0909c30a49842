import { changedRowsTable } from "@domain/runs/changed-rows.ts";
import type { Json } from "@domain/database.types.ts";
import type { ExportFormat } from "@domain/files/table.ts";
import { resultsTable, type ExportedRun, type ExportedTable } from "@domain/runs/results-table.ts";
import type { UseMutationResult } from "@tanstack/react-query";
import { supabase } from "../client.ts";
import { exportWithFiles } from "../datasets/files.ts";
import { unwrap } from "../request-error.ts";
import { tableBlob } from "../table-blob.ts";
import { useMutation } from "../use-mutation.ts";
import type { Change } from "./verdict/queries.ts";
import type { RowView } from "./outcome-queries.ts";
import type { Run } from "./queries.ts";

type Export = UseMutationResult<Blob, Error, ExportFormat>;

/** `view` says the same rows in the API's words. */
function useExport(run: Run, view: Record<string, string>, readTable: () => Promise<ExportedTable>): Export {
  return useMutation({
    meta: { failure: "Failed to export evaluation results" },
    mutationFn: async (format: ExportFormat) => {
      if (format === "zip") return exportWithFiles(`/evaluation-sessions/${run.id}`, view);
      const { columns, pages } = await readTable();
      return tableBlob(format, columns, pages);
    },
    gcTime: 0,
  });
}

/** A file with one row for each result in the view, on all its pages. */
export function useExportRun(
  run: Run,
  { configs, prompts, evaluators }: Omit<ExportedRun, "columns">,
  view: RowView,
): Export {
  const shown = { p_run: run.id, p_config: view.configId };
  const wanted = { ...shown, p_filter: view.filter, p_search: view.search, p_sort: view.sort };
  const { configId, filter, search, sort } = view;
  return useExport(run, { filter, search, sort, ...(configId && { config_id: configId }) }, async () =>
    resultsTable(
      { columns: run.columns, configs, prompts, evaluators },
      unwrap(await supabase().rpc("find_run_rows", wanted)),
      async (p_positions) => unwrap(await supabase().rpc("export_run_rows", { ...shown, p_positions })),
    ),
  );
}

export function useExportChangedRows(run: Run, { configId, baselineId, better }: Change): Export {
  const pair = { p_config: configId, p_baseline: baselineId };
  const view = { config_id: configId, baseline: baselineId, changed: better ? "better" : "worse" };
  return useExport(run, view, async () =>
    changedRowsTable(
      run.columns,
      unwrap(await supabase().rpc("find_changed_rows", { ...pair, p_better: better })),
      async (changes) =>
        unwrap(await supabase().rpc("describe_changed_rows", { ...pair, p_changes: changes as Json })),
    ),
  );
}
