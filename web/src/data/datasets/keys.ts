export const datasetKeys = {
  list: ["datasets", "list"] as const,
  samples: (datasetId: string) => ["datasets", "samples", datasetId] as const,
  samplePage: (datasetId: string, page: number, search: string) =>
    [...datasetKeys.samples(datasetId), page, search] as const,
  columnsRead: (taskId: string) => ["datasets", "columns-read", taskId] as const,
};
