export const datasetKeys = {
  list: ["datasets", "list"] as const,
  samples: (datasetId: string) => ["datasets", "samples", datasetId] as const,
  samplePage: (datasetId: string, page: number) => [...datasetKeys.samples(datasetId), page] as const,
};
