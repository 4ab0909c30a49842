import { type BlindPair, blindPairSchema } from "@domain/evaluators/blind-output.ts";
import type { PairWinner } from "@domain/evaluators/pairwise-prompt.ts";
import { useQuery, type UseMutationResult, type UseQueryResult } from "@tanstack/react-query";
import { supabase } from "../../client.ts";
import { queryClient } from "../../query-client.ts";
import { unwrap } from "../../request-error.ts";
import { useMutation } from "../../use-mutation.ts";
import { runKeys } from "../keys.ts";
import { gradeKeys } from "./keys.ts";

/** Null when none is left. */
export function useNextPair(judgeId: string): UseQueryResult<BlindPair | null> {
  return useQuery({
    queryKey: gradeKeys.queue(judgeId),
    gcTime: 0,
    staleTime: Infinity,
    queryFn: async () => {
      const pairs = unwrap(await supabase().rpc("pairs_to_grade", { p_run_evaluator: judgeId, p_limit: 1 }));
      return blindPairSchema.array().parse(pairs)[0] ?? null;
    },
  });
}

export interface PairGrade {
  first: string;
  second: string;
  /** Absent to take the grade back. */
  winner?: PairWinner;
}

export function useGradePair(runId: string, judgeId: string): UseMutationResult<void, Error, PairGrade> {
  return useMutation({
    meta: { failure: "Failed to save the grade" },
    mutationFn: async ({ first, second, winner }: PairGrade) => {
      unwrap(
        await supabase().rpc("set_pair_grade", {
          p_run_evaluator: judgeId,
          p_first: first,
          p_second: second,
          p_winner: winner,
        }),
      );
      void queryClient.invalidateQueries({ queryKey: runKeys.summary(runId) });
      await queryClient.invalidateQueries({ queryKey: gradeKeys.queue(judgeId) });
    },
  });
}
