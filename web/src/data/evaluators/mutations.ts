import type { UseMutationResult } from "@tanstack/react-query";
import { supabase } from "../client.ts";
import { queryClient } from "../query-client.ts";
import { unwrap } from "../request-error.ts";
import { useMutation } from "../use-mutation.ts";
import { evaluatorKeys } from "./keys.ts";
import type { Evaluator } from "./queries.ts";

/** With no id, a new evaluator. */
export type EvaluatorInput = Partial<Pick<Evaluator, "id">> &
  Omit<Evaluator, "id" | "workspace_id" | "task_id" | "created_at" | "updated_at">;

export function useSaveEvaluator(taskId: string): UseMutationResult<void, Error, EvaluatorInput> {
  return useMutation({
    meta: { failure: "Failed to save the KPI" },
    mutationFn: async ({ id, ...fields }: EvaluatorInput) => {
      const evaluators = supabase().from("evaluators");
      const write = id
        ? evaluators.update(fields).eq("id", id)
        : evaluators.insert({ ...fields, task_id: taskId });
      if (unwrap(await write.select("id")).length === 0) throw new Error("It was removed elsewhere.");
    },
    onSuccess: () => queryClient.invalidateQueries({ queryKey: evaluatorKeys.ofTask(taskId) }),
  });
}

export function useDeleteEvaluator(taskId: string): UseMutationResult<void, Error, string> {
  return useMutation({
    meta: { failure: "Failed to remove the KPI" },
    mutationFn: async (evaluatorId: string) => {
      unwrap(await supabase().from("evaluators").delete().eq("id", evaluatorId));
    },
    onSuccess: () => queryClient.invalidateQueries({ queryKey: evaluatorKeys.ofTask(taskId) }),
  });
}
