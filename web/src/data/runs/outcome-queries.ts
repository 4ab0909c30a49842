import type { RowValues } from "@domain/prompt.ts";
import { runSummarySchema, type RunSummary } from "@domain/run-summary.ts";
import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { supabase } from "../client.ts";
import { unwrap } from "../request-error.ts";
import type { Row } from "../tables.ts";
import { runKeys } from "./keys.ts";

export const RUN_ROWS_PER_PAGE = 20;

export type Verdict = Row<"scores">;
export type Result = Row<"results"> & { scores: Verdict[] };

export interface RunRow {
  id: string;
  position: number;
  variable_values: RowValues;
  results: Result[];
}

export function useRunSummary(runId: string): UseQueryResult<RunSummary> {
  return useQuery({
    queryKey: runKeys.summary(runId),
    queryFn: async () => {
      const summary = unwrap(await supabase().rpc("run_summary", { p_run: runId }));
      if (summary === null) throw new Error("Session not found");
      return runSummarySchema.parse(summary);
    },
  });
}

async function fetchRunRows(runId: string, page: number): Promise<RunRow[]> {
  const answer = await supabase()
    .from("run_rows")
    .select("id, position, variable_values, results(*, scores(*))")
    .eq("run_id", runId)
    .gte("position", (page - 1) * RUN_ROWS_PER_PAGE)
    .lt("position", page * RUN_ROWS_PER_PAGE)
    .order("position");
  return unwrap(answer).map((row) => ({
    ...row,
    variable_values: row.variable_values as RowValues,
    results: row.results.toSorted((a, b) => a.repeat - b.repeat),
  }));
}

/** Pages count from 1. */
export function useRunRows(runId: string, page: number): UseQueryResult<RunRow[]> {
  return useQuery({
    queryKey: runKeys.rowPage(runId, page),
    queryFn: () => fetchRunRows(runId, page),
    placeholderData: keepPreviousData,
  });
}
