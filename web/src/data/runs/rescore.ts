import type { Estimate } from "@contract/runs/session.ts";
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { callApi } from "../api.ts";
import { supabase } from "../client.ts";
import { unwrap } from "../request-error.ts";
import { runKeys } from "./keys.ts";

/** What scoring the run with its task's current evaluators would cost. */
export function useRescoreEstimate(runId: string): UseQueryResult<Estimate> {
  return useQuery({
    queryKey: runKeys.rescoreEstimate(runId),
    queryFn: () => callApi<Estimate>("POST", `/evaluation-sessions/${runId}/rescore/estimate`, {}),
    gcTime: 0,
  });
}

/** The latest error that one of these evaluators gave in place of a score. */
export function useScoringError(runId: string, evaluatorIds: string[]): string | undefined {
  const { data } = useQuery({
    queryKey: [...runKeys.outcome(runId), "scoring-error", evaluatorIds],
    queryFn: async () =>
      unwrap(
        await supabase()
          .from("scores")
          .select("error")
          .in("evaluator_id", evaluatorIds)
          .is("score", null)
          .order("created_at", { ascending: false })
          .limit(1),
      ),
  });
  return data?.[0]?.error ?? undefined;
}
