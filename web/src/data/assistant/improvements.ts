import type { Improvement } from "@contract/assistant/assistant.ts";
import { parametersSchema } from "@domain/prompts/prompt.ts";
import { useQuery, type UseMutationResult, type UseQueryResult } from "@tanstack/react-query";
import { z } from "zod";
import { callApi } from "../api.ts";
import { supabase } from "../client.ts";
import { queryClient } from "../query-client.ts";
import { unwrap } from "../request-error.ts";
import { runKeys } from "../runs/keys.ts";
import type { Run } from "../runs/queries.ts";
import type { Row } from "../tables.ts";
import { useMutation } from "../use-mutation.ts";

export type StoredImprovement = Row<"improvements">;

const trialEstimateSchema = z.object({ rows: z.number(), calls: z.number(), cost: z.number().nullable() });
const testedSchema = z.object({ provider: z.string(), model: z.string(), parameters: parametersSchema });

function listKey(configId: string): readonly unknown[] {
  return ["improvements", configId];
}

/** A configuration's rewrites, oldest first. */
export function useImprovements(configId: string): UseQueryResult<StoredImprovement[]> {
  return useQuery({
    queryKey: listKey(configId),
    queryFn: async () =>
      unwrap(await supabase().from("improvements").select().eq("config_id", configId).order("created_at")),
  });
}

/** What testing a rewrite of this configuration would take. */
export function useTrialEstimate(
  run: Run,
  configId: string,
): UseQueryResult<z.infer<typeof trialEstimateSchema>> {
  return useQuery({
    queryKey: [...runKeys.outcome(run.id), "trial estimate", configId],
    enabled: run.finished,
    refetchOnWindowFocus: false,
    queryFn: async () =>
      trialEstimateSchema.parse(
        unwrap(await supabase().rpc("estimate_improvement", { p_run_config: configId })),
      ),
  });
}

/** The model and parameters that a rewrite ran with. After a grid, they are not its prompt's own. */
export function useTestedConfig(promptId: string): UseQueryResult<z.infer<typeof testedSchema>> {
  return useQuery({
    queryKey: ["improvements", "tested", promptId],
    staleTime: Infinity,
    queryFn: async () =>
      testedSchema.parse(
        unwrap(await supabase().from("run_configs").select().eq("prompt_id", promptId).single()),
      ),
  });
}

/** Whether the variant, at this revision, is no longer the prompt that a run took from it. */
export function useEditedSince(promptId: string, revision: number | undefined): UseQueryResult<boolean> {
  return useQuery({
    queryKey: ["improvements", "edited", promptId, revision],
    queryFn: async () => unwrap(await supabase().rpc("variant_edited_since", { p_run_prompt: promptId })),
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
        queryClient.invalidateQueries({ queryKey: listKey(configId) }),
        queryClient.invalidateQueries({ queryKey: runKeys.lists }),
      ]),
  });
}
