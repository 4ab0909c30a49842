import { queryClient } from "../query-client.ts";
import { runKeys } from "./keys.ts";

export const LARGE_RUN_CALLS = 2000;
const GROWTH_BETWEEN_SUMMARIES = 1.5;

/** Counts the times that a run has grown by half, so all its summaries together cost about three of the last. */
function growthStep(calls: number): number {
  return Math.floor(Math.log(calls / LARGE_RUN_CALLS) / Math.log(GROWTH_BETWEEN_SUMMARIES));
}

/** While the run goes on, a slow read is left to finish. */
export function refreshRunning(runId: string, callsBefore: number, calls: number): Promise<void> {
  const isSummaryDue = calls <= LARGE_RUN_CALLS || growthStep(calls) !== growthStep(callsBefore);
  const queryKey = isSummaryDue ? runKeys.outcome(runId) : runKeys.rowPages(runId);
  return queryClient.invalidateQueries({ queryKey }, { cancelRefetch: false });
}

/** A read begun earlier must not be the last. */
export async function refreshOutcome(runId: string): Promise<void> {
  const queryKey = runKeys.outcome(runId);
  await queryClient.cancelQueries({ queryKey });
  await queryClient.invalidateQueries({ queryKey });
}

/** After a command. A quick one can end with the counters where they began, which polling would not notice. */
export async function refreshRun(runId: string): Promise<void> {
  await Promise.all(
    [runKeys.progress(runId), runKeys.setup(runId), runKeys.lists].map((queryKey) =>
      queryClient.invalidateQueries({ queryKey }),
    ),
  );
  await refreshOutcome(runId);
}
