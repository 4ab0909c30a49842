export const runKeys = {
  lists: ["runs", "list"] as const,
  ofTask: (taskId: string) => [...runKeys.lists, taskId] as const,
  progress: (runId: string) => ["runs", "progress", runId] as const,
  /** Everything that changes as calls finish. */
  outcome: (runId: string) => ["runs", "outcome", runId] as const,
  summary: (runId: string) => [...runKeys.outcome(runId), "summary"] as const,
  rowPage: (runId: string, page: number) => [...runKeys.outcome(runId), "rows", page] as const,
};
