export const runKeys = {
  lists: ["runs", "list"] as const,
  ofTask: (taskId: string) => [...runKeys.lists, taskId] as const,
  listPage: (taskId: string | undefined, page: number) => [...runKeys.lists, "page", taskId, page] as const,
  history: (taskId: string, basis: unknown) => [...runKeys.lists, "history", taskId, basis] as const,
  standings: (stamps: string[]) => [...runKeys.lists, "standings", stamps] as const,
  configPrompt: (configId: string) => ["runs", "prompt", configId] as const,
  rescoreEstimate: (runId: string) => ["runs", "rescore-estimate", runId] as const,
  estimates: ["runs", "estimate"] as const,
  estimate: (request: object | null, basis: unknown) => ["runs", "estimate", request, basis] as const,
  setup: (runId: string) => ["runs", "setup", runId] as const,
  progress: (runId: string) => ["runs", "progress", runId] as const,
  /** Everything that changes as calls finish. While a large run is going, it is read again only now and then. */
  outcome: (runId: string) => ["runs", "outcome", runId] as const,
  summary: (runId: string) => [...runKeys.outcome(runId), "summary"] as const,
  foundRows: (runId: string, view: object) => [...runKeys.outcome(runId), "found", view] as const,
  /** Pages in the samples' own order, which cost the same on a run of any size. */
  rowPages: (runId: string) => [...runKeys.outcome(runId), "rows"] as const,
  rowPage: (runId: string, view: object) => [...runKeys.rowPages(runId), view] as const,
  rowLimits: (runId: string) => [...runKeys.rowPages(runId), "limits"] as const,
};
