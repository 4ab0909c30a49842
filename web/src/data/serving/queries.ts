import type { PromptCall, SavedPrompt, SavedVersion } from "@contract/serving/saved-prompt.ts";
import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { callApi, fetchPage, type Page } from "../api.ts";
import { readAll } from "../tables.ts";
import { savedPromptKeys } from "./keys.ts";

export const CALLS_PER_PAGE = 10;

function readList<Item>(path: string): Promise<Item[]> {
  return readAll((from, to) => callApi<Item[]>("GET", `${path}?offset=${from}&limit=${to - from + 1}`));
}

/** Most recently changed first, each with the fields of its live version. */
export function useSavedPrompts(): UseQueryResult<SavedPrompt[]> {
  return useQuery({
    queryKey: savedPromptKeys.list,
    queryFn: () => readList<SavedPrompt>("/prompts/saved"),
    // Sharing would keep the old tools when a version only reorders their properties.
    structuralSharing: false,
  });
}

/** Newest first. */
export function useSavedVersions(id: string): UseQueryResult<SavedVersion[]> {
  return useQuery({
    queryKey: savedPromptKeys.versions(id),
    queryFn: () => readList<SavedVersion>(`/prompts/saved/${id}/versions`),
  });
}

/** Newest first. Pages count from 1. */
export function usePromptCalls(id: string, page: number): UseQueryResult<Page<PromptCall>> {
  const query = `limit=${CALLS_PER_PAGE}&offset=${(page - 1) * CALLS_PER_PAGE}`;
  return useQuery({
    queryKey: [...savedPromptKeys.calls(id), page],
    queryFn: () => fetchPage<PromptCall>(`api/prompts/saved/${id}/calls?${query}`),
    placeholderData: keepPreviousData,
  });
}
