import type { CreateSessionInput, PlanEstimate } from "@contract/runs/session.ts";
import { skipToken, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { callApi } from "../api.ts";
import { queryClient } from "../query-client.ts";
import { runKeys } from "./keys.ts";

const TYPING_PAUSE_MS = 800;

let lastSent: Promise<PlanEstimate> | undefined;

/** Drops an estimate that is waiting and lets a sent one end, so that none asks about what is then deleted. */
export async function stopEstimating(): Promise<void> {
  await queryClient.cancelQueries({ queryKey: runKeys.estimates });
  await Promise.allSettled([lastSent]);
}

/**
 * What a session would cost; nothing is asked while `request` is null.
 * `basis` holds whatever else the server reads for it, so that a change there asks again.
 */
export function useEstimate(
  request: CreateSessionInput | null,
  basis: unknown,
): UseQueryResult<PlanEstimate> {
  return useQuery({
    queryKey: runKeys.estimate(request, basis),
    queryFn: request
      ? async ({ signal }) => {
          // A further edit aborts this query, so only the last of a series is sent.
          signal.throwIfAborted();
          await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
          signal.throwIfAborted();
          lastSent = callApi<PlanEstimate>("POST", "/evaluation-sessions/estimate", request);
          return lastSent;
        }
      : skipToken,
    placeholderData: (previous) => (request ? previous : undefined),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
}
