import {
  type NewOptimizationInput,
  type Optimization,
  type OptimizationEstimate,
  toOptimization,
} from "@contract/assistant/optimization.ts";
import {
  keepPreviousData,
  skipToken,
  useQuery,
  type UseMutationResult,
  type UseQueryResult,
} from "@tanstack/react-query";
import { callApi } from "../api.ts";
import { supabase } from "../client.ts";
import { saveDraftsOrThrow } from "../drafts/registry.ts";
import { queryClient } from "../query-client.ts";
import { unwrap } from "../request-error.ts";
import { isId, type Row } from "../tables.ts";
import { useMutation } from "../use-mutation.ts";

const POLL_MS = 1000;
const TYPING_PAUSE_MS = 400;
const ALL = ["optimizations"];

type Listed = Pick<Row<"optimizations">, "id" | "status" | "created_at">;

export function useOptimizations(taskId: string): UseQueryResult<Listed[]> {
  return useQuery({
    queryKey: [...ALL, "of", taskId],
    queryFn: async () =>
      unwrap(
        await supabase()
          .from("optimizations")
          .select("id, status, created_at")
          .eq("task_id", taskId)
          .order("created_at", { ascending: false })
          .limit(20),
      ),
  });
}

/** It is followed for as long as it runs. */
export function useOptimization(id: string): UseQueryResult<Optimization> {
  return useQuery({
    queryKey: [...ALL, id],
    queryFn: async () => {
      if (!isId(id)) throw new Error("Optimisation not found");
      return toOptimization(unwrap(await supabase().rpc("read_optimization", { p_optimization: id })));
    },
    refetchInterval: ({ state }) => state.data?.status === "in_progress" && POLL_MS,
  });
}

export function useOptimizationEstimate(
  taskId: string,
  request: NewOptimizationInput | undefined,
): UseQueryResult<OptimizationEstimate> {
  return useQuery({
    queryKey: ["optimization estimate", taskId, request],
    gcTime: 0,
    placeholderData: keepPreviousData,
    queryFn: request
      ? async ({ signal }) => {
          await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
          signal.throwIfAborted();
          return callApi<OptimizationEstimate>("POST", `/tasks/${taskId}/optimizations/estimate`, request);
        }
      : skipToken,
  });
}

export function useStartOptimization(
  taskId: string,
): UseMutationResult<Optimization, Error, NewOptimizationInput> {
  return useMutation({
    meta: { failure: "Failed to start the optimisation" },
    mutationFn: async (request: NewOptimizationInput) => {
      await saveDraftsOrThrow();
      return callApi<Optimization>("POST", `/tasks/${taskId}/optimizations`, request);
    },
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ALL }),
  });
}

type Command = "cancel" | "delete" | { max_cost?: number; max_calls?: number };

/** A budget resumes it. */
export function useOptimizationCommand(id: string): UseMutationResult<unknown, Error, Command> {
  const path = `/optimizations/${id}`;
  return useMutation({
    meta: { failure: "Failed to change the optimisation" },
    mutationFn: (command: Command) => {
      if (command === "delete") return callApi("DELETE", path);
      return command === "cancel"
        ? callApi("POST", `${path}/cancel`)
        : callApi("POST", `${path}/resume`, command);
    },
    onSuccess: (_, command) =>
      queryClient.invalidateQueries({ queryKey: command === "delete" ? [...ALL, "of"] : ALL }),
  });
}
