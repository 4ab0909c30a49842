import { type Experiment, type NewExperiment, toExperiment } from "@contract/serving/experiment.ts";
import { type Monitor, type MonitorSettings, toMonitor } from "@contract/serving/monitor.ts";
import { useQuery, type UseMutationResult, type UseQueryResult } from "@tanstack/react-query";
import { callApi } from "../api.ts";
import { supabase } from "../client.ts";
import { queryClient } from "../query-client.ts";
import { unwrap } from "../request-error.ts";
import { useMutation } from "../use-mutation.ts";
import { savedPromptKeys } from "./keys.ts";

const POLL_MS = 5000;

function refresh(queryKey: readonly string[]): Promise<void> {
  return queryClient.invalidateQueries({ queryKey });
}

/** It is followed while calls are being scored. */
export function useMonitor(id: string): UseQueryResult<Monitor> {
  return useQuery({
    queryKey: savedPromptKeys.monitor(id),
    queryFn: async () => toMonitor(unwrap(await supabase().rpc("read_monitor", { p_saved: id }))),
    refetchInterval: ({ state }) => Boolean(state.data?.sample_rate) && POLL_MS,
  });
}

export function useSetMonitor(id: string): UseMutationResult<unknown, Error, MonitorSettings> {
  return useMutation({
    meta: { failure: "Failed to save the monitor" },
    mutationFn: (settings: MonitorSettings) => callApi("PUT", `/prompts/saved/${id}/monitor`, settings),
    onSuccess: () => refresh(savedPromptKeys.monitor(id)),
  });
}

export function useDismissAlert(id: string): UseMutationResult<void, Error, string> {
  return useMutation({
    meta: { failure: "Failed to dismiss the alert" },
    mutationFn: async (p_alert: string) => {
      unwrap(await supabase().rpc("dismiss_alert", { p_alert }));
    },
    onSuccess: () => refresh(savedPromptKeys.monitor(id)),
  });
}

/** Null when the saved prompt has had none. */
export function useLatestExperiment(id: string): UseQueryResult<Experiment | null> {
  return useQuery({
    queryKey: savedPromptKeys.experiment(id),
    queryFn: async () => {
      const [latest] = unwrap(
        await supabase()
          .from("experiments")
          .select("id")
          .eq("saved_prompt_id", id)
          .order("created_at", { ascending: false })
          .limit(1),
      );
      return latest
        ? toExperiment(unwrap(await supabase().rpc("read_experiment", { p_experiment: latest.id })))
        : null;
    },
    refetchInterval: ({ state }) => state.data?.status === "running" && POLL_MS,
  });
}

export function useStartExperiment(id: string): UseMutationResult<unknown, Error, NewExperiment> {
  return useMutation({
    meta: { failure: "Failed to start the experiment" },
    mutationFn: (experiment: NewExperiment) =>
      callApi("POST", `/prompts/saved/${id}/experiments`, experiment),
    onSuccess: () => refresh(savedPromptKeys.experiment(id)),
  });
}

export function useStopExperiment({
  id,
  saved_prompt_id,
}: Experiment): UseMutationResult<unknown, Error, { promote: boolean }> {
  return useMutation({
    meta: { failure: "Failed to stop the experiment" },
    mutationFn: (options: { promote: boolean }) => callApi("POST", `/experiments/${id}/stop`, options),
    onSuccess: () =>
      Promise.all([savedPromptKeys.experiment(saved_prompt_id), savedPromptKeys.list].map(refresh)),
  });
}
