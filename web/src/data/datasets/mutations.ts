import type { RowValues } from "@domain/prompts/prompt.ts";
import type { UseMutationResult } from "@tanstack/react-query";
import { callApi } from "../api.ts";
import { supabase } from "../client.ts";
import { saveDraftsOrThrow } from "../drafts/registry.ts";
import { queryClient } from "../query-client.ts";
import { unwrap } from "../request-error.ts";
import { stopEstimating } from "../runs/estimate.ts";
import { taskKeys } from "../tasks/keys.ts";
import { useMutation } from "../use-mutation.ts";
import { sampleDrafts } from "./drafts.ts";
import { datasetKeys } from "./keys.ts";

const NAME_FROM_ADD_SAMPLE = "new data set";

function refreshList(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: datasetKeys.list });
}

export async function refreshDataset(datasetId: string): Promise<void> {
  await Promise.all([
    refreshList(),
    queryClient.invalidateQueries({ queryKey: datasetKeys.samples(datasetId) }),
  ]);
}

export async function createDataset(name: string): Promise<string> {
  return unwrap(await supabase().from("datasets").insert({ name }).select("id").single()).id;
}

export async function deleteDataset(datasetId: string): Promise<void> {
  unwrap(await supabase().from("datasets").delete().eq("id", datasetId));
}

/** Columns that are new to the dataset come in the order of the rows' keys. */
export async function addRows(datasetId: string, rows: RowValues[], generated = false): Promise<void> {
  const p_columns = [...new Set(rows.flatMap((values) => Object.keys(values)))];
  const p_rows = rows.map((variable_values) => ({ variable_values, generated }));
  unwrap(await supabase().rpc("add_samples", { p_dataset: datasetId, p_columns, p_rows }));
}

/** Fills a dataset, or a new one of this name, which is taken away again if filling it fails. Answers its id. */
export async function fillDataset(
  datasetId: string | undefined,
  newName: string,
  fill: (datasetId: string) => Promise<unknown>,
): Promise<string> {
  const id = datasetId ?? (await createDataset(newName));
  try {
    await fill(id);
    return id;
  } catch (error) {
    if (datasetId === undefined) await deleteDataset(id).catch(() => undefined);
    throw error;
  }
}

export function useCreateDataset(): UseMutationResult<string, Error, string> {
  return useMutation({
    meta: { failure: "Failed to create dataset" },
    mutationFn: createDataset,
    onSuccess: refreshList,
  });
}

export function useRenameDataset(datasetId: string): UseMutationResult<void, Error, string> {
  return useMutation({
    meta: { failure: "Failed to update dataset name. Please try again." },
    mutationFn: async (name: string) => {
      unwrap(await supabase().from("datasets").update({ name }).eq("id", datasetId).select("id").single());
    },
    onSuccess: refreshList,
  });
}

export function useDuplicateDataset(): UseMutationResult<string, Error, string> {
  return useMutation({
    meta: { failure: "Failed to duplicate dataset" },
    mutationFn: async (datasetId: string) => {
      await saveDraftsOrThrow();
      return (await callApi<{ id: string }>("POST", `/datasets/${datasetId}/duplicate`)).id;
    },
    onSuccess: refreshList,
  });
}

export function useDeleteDataset(): UseMutationResult<void, Error, string> {
  return useMutation({
    meta: { failure: "Failed to delete dataset" },
    mutationFn: async (datasetId: string) => {
      // An edit that was still waiting would have no sample to go to.
      await saveDraftsOrThrow();
      await stopEstimating();
      await deleteDataset(datasetId);
    },
    onSuccess: () => Promise.all([refreshList(), queryClient.invalidateQueries({ queryKey: taskKeys.all })]),
  });
}

export function useDeleteColumn(datasetId: string): UseMutationResult<void, Error, string> {
  return useMutation({
    meta: { failure: "Failed to delete the column" },
    mutationFn: async (name: string) => {
      // An edit that was still waiting would bring the column back.
      await saveDraftsOrThrow();
      await stopEstimating();
      unwrap(await supabase().rpc("delete_column", { p_dataset: datasetId, p_name: name }));
    },
    onSuccess: () => refreshDataset(datasetId),
  });
}

/** With no dataset, it makes one. Answers the dataset's id. */
export function useAddRow(datasetId: string | undefined): UseMutationResult<string, Error, RowValues> {
  return useMutation({
    meta: { failure: "Failed to add sample" },
    mutationFn: (values: RowValues) =>
      fillDataset(datasetId, NAME_FROM_ADD_SAMPLE, (id) => addRows(id, [values])),
    onSuccess: refreshDataset,
  });
}

export function useDeleteRow(datasetId: string, failure: string): UseMutationResult<void, Error, string> {
  return useMutation({
    meta: { failure },
    mutationFn: async (sampleId: string) => {
      unwrap(await supabase().from("dataset_rows").delete().eq("id", sampleId));
    },
    onSuccess: (_result, sampleId) => {
      sampleDrafts.discard(sampleId);
      return refreshDataset(datasetId);
    },
  });
}
