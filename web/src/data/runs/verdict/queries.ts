import type { ChangedRow } from "@domain/runs/changed-rows.ts";
import {
  againstEarlierBaseline,
  againstOwnBaseline,
  earlierBaselineSchema,
  type BaselineVerdict,
} from "@domain/stats/baselines/baseline.ts";
import { isHeadToHeadOnly, runVerdict, type RunVerdict } from "@domain/stats/verdict/run-verdict.ts";
import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Page } from "../../api.ts";
import { supabase } from "../../client.ts";
import { unwrap } from "../../request-error.ts";
import { runKeys } from "../keys.ts";
import { useRunSummary } from "../outcome-queries.ts";
import type { Run } from "../queries.ts";
import { isId } from "../../tables.ts";

export const CHANGED_ROWS_PER_PAGE = 10;
const EARLIER_RUNS = 50;

/** Undefined until the run's summary is read. It follows a run that `useRun` is watching. */
export function useRunVerdict(runId: string): RunVerdict | undefined {
  const summary = useRunSummary(runId).data;
  return useMemo(() => summary && runVerdict(summary), [summary]);
}

/** Undefined unless the run was made with a baseline, and has something to compare with it. */
export function useGoalVerdict(runId: string): BaselineVerdict | undefined {
  const summary = useRunSummary(runId).data;
  const alpha = useRunVerdict(runId)?.alpha;
  return useMemo(() => {
    if (!summary?.goal || summary.configs.length < 2 || alpha === undefined) return undefined;
    if (isHeadToHeadOnly(summary, summary.meetings ?? [])) return undefined;
    return againstOwnBaseline(summary.goal.baseline, { summary, margin: summary.goal.margin, alpha });
  }, [summary, alpha]);
}

/** `query` matters only while there is no verdict: a baseline of the run itself needs no request. */
export function useBaselineVerdict(
  runId: string,
  baselineId: string,
  margin: number,
): { baseline: BaselineVerdict | undefined; query: UseQueryResult } {
  const summary = useRunSummary(runId).data;
  const alpha = useRunVerdict(runId)?.alpha;
  const query = useQuery({
    queryKey: [...runKeys.outcome(runId), "baseline", baselineId],
    enabled: summary?.configs.every(({ id }) => id !== baselineId) ?? false,
    queryFn: async () => {
      const sums = isId(baselineId)
        ? unwrap(await supabase().rpc("baseline_sums", { p_run: runId, p_baseline: baselineId }))
        : null;
      if (sums === null) throw new Error("Baseline not found");
      return earlierBaselineSchema.parse(sums);
    },
  });
  const earlier = query.data;
  const baseline = useMemo(() => {
    if (!summary || alpha === undefined) return undefined;
    const question = { summary, margin, alpha };
    return earlier ? againstEarlierBaseline(earlier, question) : againstOwnBaseline(baselineId, question);
  }, [summary, earlier, baselineId, margin, alpha]);
  return { baseline, query };
}

interface EarlierRun {
  id: string;
  number: number;
  name: string;
  created_at: string;
  run_configs: Array<{ id: string; label: string; model: string; position: number }>;
}

/** The latest of the task's sessions before this one that made any call. */
export function useEarlierRuns(run: Run): UseQueryResult<EarlierRun[]> {
  return useQuery({
    queryKey: [...runKeys.lists, "before", run.id],
    queryFn: async () =>
      unwrap(
        await supabase()
          .from("runs")
          .select("id, number, name, created_at, run_configs(id, label, model, position)")
          .eq("task_id", run.task_id)
          .neq("id", run.id)
          .lte("created_at", run.created_at)
          .gt("finished_calls", 0)
          .order("created_at", { ascending: false })
          .limit(EARLIER_RUNS),
      ),
  });
}

export interface Change {
  configId: string;
  baselineId: string;
  better: boolean;
}

/** The largest changes first. Pages count from 1. */
export function useChangedRows(
  runId: string,
  change: Change,
  page: number,
): UseQueryResult<Page<ChangedRow>> {
  return useQuery({
    queryKey: [...runKeys.outcome(runId), "changed", change, page],
    placeholderData: keepPreviousData,
    queryFn: async () => {
      const answer = await supabase().rpc("changed_rows", {
        p_config: change.configId,
        p_baseline: change.baselineId,
        p_better: change.better,
        p_limit: CHANGED_ROWS_PER_PAGE,
        p_offset: (page - 1) * CHANGED_ROWS_PER_PAGE,
      });
      return unwrap(answer) as unknown as Page<ChangedRow>;
    },
  });
}
