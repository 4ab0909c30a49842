import type { Improvement } from "@domain/assistant.ts";
import { useMutation, useQuery, type UseMutationResult, type UseQueryResult } from "@tanstack/react-query";
import { callApi } from "../api.ts";
import { supabase } from "../client.ts";
import { queryClient } from "../query-client.ts";
import { unwrap } from "../request-error.ts";
import { runKeys } from "../runs/keys.ts";
import type { Row } from "../tables.ts";

export type StoredImprovement = Row<"improvements">;

function latestKey(configId: string): readonly unknown[] {
  return ["improvements", configId];
}

/** Null when the configuration has never been rewritten. */
export function useLatestImprovement(configId: string): UseQueryResult<StoredImprovement | null> {
  return useQuery({
    queryKey: latestKey(configId),
    queryFn: async () => {
      const ofConfig = supabase().from("improvements").select().eq("config_id", configId);
      return unwrap(await ofConfig.order("created_at", { ascending: false }).limit(1))[0] ?? null;
    },
  });
}

/** A comparison that cannot start keeps its rewrite, and can be started later. */
export function useImprove(runId: string, configId: string): UseMutationResult<void, Error, void> {
  return useMutation({
    mutationFn: async () => {
      const { session_id } = await callApi<Improvement>("POST", `/evaluation-sessions/${runId}/improve`, {
        config_id: configId,
      });
      await callApi("POST", `/evaluation-sessions/${session_id}/start`);
    },
    onSettled: () =>
      Promise.all([
        queryClient.invalidateQueries({ queryKey: latestKey(configId) }),
        queryClient.invalidateQueries({ queryKey: runKeys.lists }),
      ]),
  });
}
