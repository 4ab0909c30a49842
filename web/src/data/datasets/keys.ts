export const datasetKeys = {
  list: ["datasets", "list"] as const,
  samples: (datasetId: string) => ["datasets", "samples", datasetId] as const,
  samplePage: (datasetId: string, page: number, search: string) =>
    [...datasetKeys.samples(datasetId), page, search] as const,
  users: (datasetId: string) => ["datasets", "users", datasetId] as const,
  namedFiles: (datasetId: string | undefined) => ["datasets", "named-files", datasetId] as const,
  nameUses: (path: string) => ["datasets", "name-uses", path] as const,
  columnsRead: (taskId: string) => ["datasets", "columns-read", taskId] as const,
};
