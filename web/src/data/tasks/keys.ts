export const taskKeys = {
  all: ["tasks"] as const,
  list: ["tasks", "list"] as const,
  latest: ["tasks", "latest"] as const,
  examples: ["tasks", "examples"] as const,
  overview: (taskId: string) => ["tasks", "overview", taskId] as const,
  contents: (taskId: string) => ["tasks", "contents", taskId] as const,
  deployment: (versionId: string | null) => ["tasks", "deployment", versionId] as const,
  detail: (taskId: string) => ["tasks", "detail", taskId] as const,
};
