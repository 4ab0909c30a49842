import { runKeys } from "../keys.ts";

export const gradeKeys = {
  /** Part of the run's outcome, so it is read again as scores arrive. */
  check: (runId: string) => [...runKeys.outcome(runId), "judge-check"] as const,
  disagreements: (runId: string, judgeId: string, page: number) =>
    [...gradeKeys.check(runId), judgeId, page] as const,
  queue: (judgeId: string) => ["grades", "queue", judgeId] as const,
};
