import { type BlindOutput, blindOutputSchema } from "@domain/evaluators/blind-output.ts";
import { type CheckedJudge, checkedJudgeSchema } from "@domain/stats/grading/judge-check.ts";
import {
  keepPreviousData,
  useInfiniteQuery,
  type UseInfiniteQueryResult,
  useQuery,
  type UseQueryResult,
} from "@tanstack/react-query";
import { useState } from "react";
import { z } from "zod";
import { supabase } from "../../client.ts";
import { isTransient, unwrap } from "../../request-error.ts";
import { isId } from "../../tables.ts";
import { gradeKeys } from "./keys.ts";
import { gradedButUnsent, RETRY_MS } from "./outbox.ts";

export const DISAGREEMENTS_PER_PAGE = 5;

const disagreementSchema = blindOutputSchema.extend({
  user_passed: z.boolean(),
  score: z.number(),
  reason: z.string().nullable(),
  grades: z.array(z.object({ user_id: z.string(), passed: z.boolean() })),
});

export type { BlindOutput };
export type Disagreement = z.infer<typeof disagreementSchema>;

export function useCheckedJudges(runId: string): UseQueryResult<CheckedJudge[]> {
  return useQuery({
    queryKey: gradeKeys.check(runId),
    queryFn: async () =>
      isId(runId)
        ? checkedJudgeSchema.array().parse(unwrap(await supabase().rpc("judge_agreement", { p_run: runId })))
        : [],
  });
}

/** Pages count from 1. */
export function useDisagreements(
  runId: string,
  judgeId: string,
  page: number,
): UseQueryResult<Disagreement[]> {
  const p_offset = (page - 1) * DISAGREEMENTS_PER_PAGE;
  return useQuery({
    queryKey: gradeKeys.disagreements(runId, judgeId, page),
    queryFn: async () => {
      const answer = await supabase().rpc("judge_disagreements", { p_run_evaluator: judgeId, p_offset });
      return disagreementSchema.array().parse(unwrap(answer));
    },
    placeholderData: keepPreviousData,
  });
}

/** The outputs that had no grade when a sitting began. It only grows, so that a place in it keeps its meaning. */
export function useOutputsToGrade(judgeId: string): UseInfiniteQueryResult<BlindOutput[]> {
  const [unsent] = useState(() => gradedButUnsent(judgeId));
  return useInfiniteQuery({
    queryKey: gradeKeys.queue(judgeId),
    queryFn: async ({ pageParam }) => {
      const answer = await supabase().rpc("outputs_to_grade", {
        p_run_evaluator: judgeId,
        p_except: pageParam,
      });
      return blindOutputSchema.array().parse(unwrap(answer));
    },
    initialPageParam: unsent,
    getNextPageParam: (last, pages) =>
      last.length === 0 ? undefined : [...unsent, ...pages.flat().map(({ id }) => id)],
    select: ({ pages }) => pages.flat(),
    // A sitting outlasts a lost connection.
    retry: (_, error) => isTransient(error),
    retryDelay: RETRY_MS,
    staleTime: Infinity,
    gcTime: 0,
  });
}
