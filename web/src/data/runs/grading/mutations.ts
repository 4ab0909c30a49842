import type { UseMutationResult } from "@tanstack/react-query";
import { supabase } from "../../client.ts";
import { queryClient } from "../../query-client.ts";
import { unwrap } from "../../request-error.ts";
import { useMutation } from "../../use-mutation.ts";
import { gradeKeys } from "./keys.ts";

interface Grade {
  resultId: string;
  /** Absent to take the grade back. */
  passed?: boolean;
}

export function useSetGrade(runId: string, judgeId: string): UseMutationResult<void, Error, Grade> {
  return useMutation({
    meta: { failure: "Failed to save the grade" },
    // One at a time, so that an undo never overtakes its grade.
    scope: { id: "grades" },
    mutationFn: async ({ resultId, passed }: Grade) => {
      unwrap(
        await supabase().rpc("set_grade", { p_run_evaluator: judgeId, p_result: resultId, p_passed: passed }),
      );
    },
    onSettled: () => void queryClient.invalidateQueries({ queryKey: gradeKeys.check(runId) }),
  });
}
