export const variantKeys = {
  ofTask: (taskId: string) => ["variants", taskId] as const,
};
