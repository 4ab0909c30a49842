import type { RowValues } from "@domain/prompts/prompt.ts";
import type {
  CallFilter,
  SavedPrompt,
  SavedPromptChanges,
  SavePromptInput,
  VersionedAnswer,
} from "@contract/serving/saved-prompt.ts";
import type { UseMutationResult } from "@tanstack/react-query";
import { callApi } from "../api.ts";
import { refreshDataset } from "../datasets/mutations.ts";
import { saveDraftsOrThrow } from "../drafts/registry.ts";
import { streamApi, type StreamListener } from "../event-stream.ts";
import { queryClient, replaceById, updateCached } from "../query-client.ts";
import { keepVersion } from "../tasks/variants/versions.ts";
import { useMutation } from "../use-mutation.ts";
import { savedPromptKeys } from "./keys.ts";
import { latestCallIds } from "./queries.ts";

interface Call {
  values: RowValues;
  listener: StreamListener;
}

interface ChosenCalls {
  /** Their ids, or what finds them. */
  calls: string[] | CallFilter;
  dataset_id: string;
  output_column?: string;
}

function refresh(queryKey: readonly string[]): void {
  void queryClient.invalidateQueries({ queryKey });
}

/** A variant that is saved also gains a version in its own history. */
export function useSavePrompt(variantId?: string): UseMutationResult<SavedPrompt, Error, SavePromptInput> {
  return useMutation({
    meta: { failure: "Failed to save prompt" },
    mutationFn: async (request: SavePromptInput) => {
      if (variantId) {
        await saveDraftsOrThrow();
        await keepVersion(variantId);
      }
      return callApi<SavedPrompt>("POST", "/prompts/saved", request);
    },
    onSuccess: async (saved) => {
      await updateCached<SavedPrompt[]>(savedPromptKeys.list, (all) => [
        saved,
        ...all.filter(({ id }) => id !== saved.id),
      ]);
      refresh(savedPromptKeys.versions(saved.id));
    },
  });
}

export function useUpdateSavedPrompt(id: string): UseMutationResult<SavedPrompt, Error, SavedPromptChanges> {
  return useMutation({
    meta: { failure: "Failed to update saved prompt" },
    scope: { id },
    mutationFn: (changes: SavedPromptChanges) => callApi<SavedPrompt>("PUT", `/prompts/saved/${id}`, changes),
    onSuccess: async (saved, changes) => {
      await updateCached<SavedPrompt[]>(savedPromptKeys.list, (all) => replaceById(all, saved));
      if (changes.keep_calls === false) refresh(savedPromptKeys.calls(id));
      if (changes.live_version) refresh(savedPromptKeys.experiment(id));
    },
  });
}

export function useDeleteSavedPrompt(
  id: string,
  onDeleted: () => void,
): UseMutationResult<void, Error, void> {
  return useMutation({
    meta: { failure: "Failed to delete saved prompt" },
    mutationFn: async () => {
      await callApi("DELETE", `/prompts/saved/${id}`);
      await updateCached<SavedPrompt[]>(savedPromptKeys.list, (all) => all.filter((one) => one.id !== id));
      onDeleted();
    },
  });
}

/** Runs the version that is on screen, even if another has gone live meanwhile. */
export function useRunSavedPrompt({
  id,
  version,
}: SavedPrompt): UseMutationResult<VersionedAnswer, Error, Call> {
  return useMutation({
    mutationFn: ({ values, listener }: Call) =>
      streamApi<VersionedAnswer>(`/prompts/saved/${id}/run?stream=true&version=${version}`, values, listener),
    onSettled: () => refresh(savedPromptKeys.calls(id)),
  });
}

export function useAddCallsToDataset(id: string): UseMutationResult<{ added: number }, Error, ChosenCalls> {
  return useMutation({
    meta: { failure: "Failed to add the calls" },
    mutationFn: async ({ calls, ...target }: ChosenCalls) => {
      const call_ids = Array.isArray(calls) ? calls : await latestCallIds(id, calls);
      return callApi<{ added: number }>("POST", `/prompts/saved/${id}/calls/add-to-dataset`, {
        ...target,
        call_ids,
      });
    },
    onSuccess: (_, { dataset_id }) => refreshDataset(dataset_id),
  });
}
