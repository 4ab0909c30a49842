import type { RubricProposal } from "@contract/runs/grading.ts";
import type { UseMutationResult } from "@tanstack/react-query";
import { callApi } from "../../api.ts";
import { supabase } from "../../client.ts";
import { evaluatorKeys } from "../../evaluators/keys.ts";
import { queryClient } from "../../query-client.ts";
import { unwrap } from "../../request-error.ts";
import { useMutation } from "../../use-mutation.ts";

export function useProposeRubric(
  runId: string,
  evaluator: string,
): UseMutationResult<RubricProposal, Error, void> {
  return useMutation({
    mutationFn: () =>
      callApi<RubricProposal>("POST", `/evaluation-sessions/${runId}/improve-judge`, { evaluator }),
  });
}

export function useAdoptRubric(evaluatorId: string): UseMutationResult<void, Error, string> {
  return useMutation({
    meta: { failure: "Failed to save the KPI" },
    mutationFn: async (instructions: string) => {
      const [saved] = unwrap(
        await supabase().from("evaluators").update({ instructions }).eq("id", evaluatorId).select("task_id"),
      );
      if (!saved) throw new Error("It was removed from the task.");
      await queryClient.invalidateQueries({ queryKey: evaluatorKeys.ofTask(saved.task_id) });
    },
  });
}
