export const taskKeys = {
  all: ["tasks"] as const,
  list: ["tasks", "list"] as const,
  latest: ["tasks", "latest"] as const,
  detail: (taskId: string) => ["tasks", "detail", taskId] as const,
};
