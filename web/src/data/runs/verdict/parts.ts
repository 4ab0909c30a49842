import { type RunRow, runRowSchema } from "@domain/runs/run-rows.ts";
import type { Meeting } from "@domain/stats/judging/sums.ts";
import { type Slice, slicesOf, sliceSumsSchema } from "@domain/stats/slices.ts";
import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { supabase } from "../../client.ts";
import { unwrap } from "../../request-error.ts";
import { runKeys } from "../keys.ts";
import { useRunSummary } from "../outcome-queries.ts";

const ROWS_PER_PAGE = 10;

/** Without a column, those of each that stands for groups. */
export function useSlices(
  runId: string,
  column: string | undefined,
  isWanted: boolean = true,
): UseQueryResult<Slice[]> {
  const summary = useRunSummary(runId).data;
  return useQuery({
    queryKey: [...runKeys.outcome(runId), "slices", column],
    enabled: isWanted && summary !== undefined,
    refetchOnWindowFocus: false,
    queryFn: async () =>
      sliceSumsSchema.parse(unwrap(await supabase().rpc("slice_sums", { p_run: runId, p_column: column }))),
    select: (sums) => (summary ? slicesOf(sums, summary) : []),
  });
}

export type RowGroup =
  | Pick<Slice, "column" | "value">
  | (Pick<Meeting, "evaluator_id" | "a" | "b"> & { outcome: string });

/** The rows of a slice, or those of a meeting that ended one way. Pages count from 1. */
export function useGroupRows(runId: string, group: RowGroup, page: number): UseQueryResult<RunRow[]> {
  const paged = { p_run: runId, p_offset: (page - 1) * ROWS_PER_PAGE };
  return useQuery({
    queryKey: [...runKeys.outcome(runId), "group", group, page],
    placeholderData: keepPreviousData,
    queryFn: async () => {
      const answer =
        "column" in group
          ? supabase().rpc("slice_rows", { ...paged, p_column: group.column, p_value: group.value })
          : supabase().rpc("meeting_rows", {
              ...paged,
              p_evaluator: group.evaluator_id,
              p_a: group.a,
              p_b: group.b,
              p_outcome: group.outcome,
            });
      return runRowSchema.array().parse(unwrap(await answer));
    },
  });
}
