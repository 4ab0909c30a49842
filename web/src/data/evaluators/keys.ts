export const evaluatorKeys = {
  ofTask: (taskId: string) => ["evaluators", taskId] as const,
};
