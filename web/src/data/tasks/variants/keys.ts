export const variantKeys = {
  ofTask: (taskId: string) => ["variants", taskId] as const,
  versions: (variantId: string) => ["variant-versions", variantId] as const,
  version: (versionId: string) => ["variant-version", versionId] as const,
  last: ["last-prompt"] as const,
};
