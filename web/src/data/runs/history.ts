import { type HistoryEntry, readHistory } from "@domain/runs/history.ts";
import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { z } from "zod";
import type { Page } from "../api.ts";
import { supabase } from "../client.ts";
import { unwrap } from "../request-error.ts";
import { runKeys } from "./keys.ts";
import { type Run, useRunPage } from "./queries.ts";

export const HISTORY_RUNS = 30;

const idPageSchema = z.object({ total: z.number(), items: z.array(z.string()) });

function fetchEntries(runIds: string[]): Promise<HistoryEntry[]> {
  return readHistory(
    runIds,
    async (p_runs) => unwrap(await supabase().rpc("run_standings", { p_runs })),
    async (p_run) => unwrap(await supabase().rpc("compare_with_previous", { p_run })),
  );
}

/** Changes whenever one of these finishes, is scored again or is gone. */
function stampsOf(runs: Run[]): string[] {
  return runs.filter(({ finished }) => finished).map(({ id, updated_at }) => `${id} ${updated_at}`);
}

/** The task's latest completed runs, newest first. It is read again when they change, or `deployment` does. */
export function useTaskHistory(taskId: string, deployment: unknown): UseQueryResult<Page<HistoryEntry>> {
  const watched = useRunPage(taskId, 1);
  return useQuery({
    queryKey: runKeys.history(taskId, [stampsOf(watched.data?.items ?? []), deployment]),
    enabled: !watched.isPending,
    gcTime: 0,
    placeholderData: keepPreviousData,
    queryFn: async () => {
      const page = { p_task: taskId, p_limit: HISTORY_RUNS, p_offset: 0 };
      const { total, items } = idPageSchema.parse(unwrap(await supabase().rpc("task_history", page)));
      return { total, items: await fetchEntries(items) };
    },
  });
}

/** How each of these that has finished did, and how that compares with the run before it. */
export function useStandings(runs: Run[]): UseQueryResult<HistoryEntry[]> {
  const finished = runs.filter((run) => run.finished);
  return useQuery({
    queryKey: runKeys.standings(stampsOf(finished)),
    gcTime: 0,
    placeholderData: keepPreviousData,
    queryFn: () => fetchEntries(finished.map(({ id }) => id)),
  });
}
