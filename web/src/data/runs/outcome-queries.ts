import { runRowPageSchema, type RowFilter, type RowSort, type RunRowPage } from "@domain/runs/run-rows.ts";
import { runSummarySchema, type RunSummary } from "@domain/runs/run-summary.ts";
import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { supabase } from "../client.ts";
import { unwrap } from "../request-error.ts";
import { runKeys } from "./keys.ts";
import type { Run } from "./queries.ts";

export const RUN_ROWS_PER_PAGE = 20;

export interface RowView {
  /** From 1. */
  page: number;
  /** Every configuration when absent. */
  configId?: string;
  filter: RowFilter;
  search: string;
  sort: RowSort;
}

export const FIRST_ROWS: RowView = { page: 1, filter: "all", search: "", sort: "position" };

export function useRunSummary(runId: string): UseQueryResult<RunSummary> {
  return useQuery({
    queryKey: runKeys.summary(runId),
    queryFn: async () => {
      const summary = unwrap(await supabase().rpc("run_summary", { p_run: runId }));
      if (summary === null) throw new Error("Session not found");
      return runSummarySchema.parse(summary);
    },
    refetchOnWindowFocus: false,
  });
}

async function fetchRunRows(runId: string, view: RowView): Promise<RunRowPage> {
  const answer = await supabase().rpc("run_results", {
    p_run: runId,
    p_limit: RUN_ROWS_PER_PAGE,
    p_offset: (view.page - 1) * RUN_ROWS_PER_PAGE,
    p_config: view.configId,
    p_filter: view.filter,
    p_search: view.search,
    p_sort: view.sort,
  });
  return runRowPageSchema.parse(unwrap(answer));
}

export function useRunRows(runId: string, view: RowView): UseQueryResult<RunRowPage> {
  const isPlain = view.filter === "all" && view.search === "" && view.sort === "position";
  return useQuery({
    queryKey: isPlain ? runKeys.rowPage(runId, view) : runKeys.foundRows(runId, view),
    queryFn: () => fetchRunRows(runId, view),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: isPlain,
  });
}

/** Whether early stopping has dropped a configuration before the row at this position. */
export function useStoppedEarly(run: Run): (configId: string, position: number) => boolean {
  const { data } = useQuery({
    queryKey: runKeys.rowLimits(run.id),
    enabled: run.early_stop,
    queryFn: async () =>
      unwrap(await supabase().from("run_configs").select("id, row_limit").eq("run_id", run.id)),
  });
  return (configId, position) => position >= (data?.find(({ id }) => id === configId)?.row_limit ?? Infinity);
}
