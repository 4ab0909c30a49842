import type { RowValues } from "@domain/prompt.ts";
import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { supabase } from "../client.ts";
import { queryClient } from "../query-client.ts";
import { unwrap } from "../request-error.ts";
import { sampleDrafts } from "./drafts.ts";
import { datasetKeys } from "./keys.ts";

async function refreshDataset(datasetId: string): Promise<void> {
  await Promise.all([
    queryClient.invalidateQueries({ queryKey: datasetKeys.list }),
    queryClient.invalidateQueries({ queryKey: datasetKeys.samples(datasetId) }),
  ]);
}

export function useCreateDataset(): UseMutationResult<{ id: string }, Error, string> {
  return useMutation({
    meta: { failure: "Failed to create dataset" },
    mutationFn: async (name: string) =>
      unwrap(await supabase().from("datasets").insert({ name }).select("id").single()),
    onSuccess: ({ id }) => refreshDataset(id),
  });
}

export function useAddSample(datasetId: string): UseMutationResult<void, Error, RowValues> {
  return useMutation({
    meta: { failure: "Failed to add sample" },
    mutationFn: async (values: RowValues) => {
      unwrap(
        await supabase().from("dataset_rows").insert({ dataset_id: datasetId, variable_values: values }),
      );
    },
    onSuccess: () => refreshDataset(datasetId),
  });
}

export function useDeleteSample(datasetId: string): UseMutationResult<void, Error, string> {
  return useMutation({
    meta: { failure: "Failed to delete sample" },
    mutationFn: async (sampleId: string) => {
      unwrap(await supabase().from("dataset_rows").delete().eq("id", sampleId));
    },
    onSuccess: (_result, sampleId) => {
      sampleDrafts.discard(sampleId);
      return refreshDataset(datasetId);
    },
  });
}
