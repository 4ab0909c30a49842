import type { RunStatus } from "@domain/session.ts";
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { supabase } from "../client.ts";
import { queryClient } from "../query-client.ts";
import { unwrap } from "../request-error.ts";
import { isId, readAll, type Row } from "../tables.ts";
import { runKeys } from "./keys.ts";

const RUN_FIELDS =
  "id, name, status, pause_code, pause_reason, simulated, columns, spent, row_count, total_calls, finished_calls, failed_calls, created_at";
const LARGE_RUN_CALLS = 2000;

export type Run = { status: RunStatus } & Pick<
  Row<"runs">,
  | "id"
  | "name"
  | "pause_code"
  | "pause_reason"
  | "simulated"
  | "columns"
  | "spent"
  | "row_count"
  | "total_calls"
  | "finished_calls"
  | "failed_calls"
  | "created_at"
>;

/** A constraint keeps the status among the known ones. */
function toRun(row: Pick<Row<"runs">, keyof Run>): Run {
  return { ...row, status: row.status as RunStatus };
}

/** Newest first. */
export function useRuns(taskId: string): UseQueryResult<Run[]> {
  async function fetchRuns(from: number, to: number): Promise<Run[]> {
    const answer = await supabase()
      .from("runs")
      .select(RUN_FIELDS)
      .eq("task_id", taskId)
      .order("created_at", { ascending: false })
      .range(from, to);
    return unwrap(answer).map(toRun);
  }
  return useQuery({ queryKey: runKeys.ofTask(taskId), queryFn: () => readAll(fetchRuns) });
}

/** Only this small row is polled. Outputs and averages are read again when it shows that they have changed. */
async function fetchProgress(runId: string): Promise<Run | null> {
  if (!isId(runId)) return null;
  const row = unwrap(await supabase().from("runs").select(RUN_FIELDS).eq("id", runId).maybeSingle());
  if (!row) return null;

  const known = queryClient.getQueryData<Run | null>(runKeys.progress(runId));
  if (known && (known.finished_calls !== row.finished_calls || known.status !== row.status)) {
    void refreshOutcome(runId, row.status === "in_progress");
  }
  return toRun(row);
}

async function refreshOutcome(runId: string, isRunning: boolean): Promise<void> {
  const queryKey = runKeys.outcome(runId);
  // While the run goes on, a slow read is left to finish. After it, a read begun earlier must not be the last.
  if (!isRunning) await queryClient.cancelQueries({ queryKey });
  await queryClient.invalidateQueries({ queryKey }, { cancelRefetch: false });
}

function pollInterval(run: Run | null | undefined): number | false {
  if (!run || run.status === "completed" || run.status === "archived") return false;
  // A stopped run still takes in the calls that were in flight, and another tab may start it.
  return run.status === "in_progress" && run.total_calls <= LARGE_RUN_CALLS ? 700 : 3000;
}

/** Null when there is no such run. */
export function useRun(runId: string): UseQueryResult<Run | null> {
  return useQuery({
    queryKey: runKeys.progress(runId),
    queryFn: () => fetchProgress(runId),
    refetchInterval: (query) => pollInterval(query.state.data),
  });
}
