export const savedPromptKeys = {
  list: ["saved-prompts", "list"] as const,
  versions: (id: string) => ["saved-prompts", "versions", id] as const,
  calls: (id: string) => ["saved-prompts", "calls", id] as const,
  monitor: (id: string) => [...savedPromptKeys.calls(id), "monitor"] as const,
  experiment: (id: string) => ["saved-prompts", "experiment", id] as const,
};
