import type { CallFilter, PromptCall, SavedPrompt, SavedVersion } from "@contract/serving/saved-prompt.ts";
import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { callApi, fetchPage, type Page } from "../api.ts";
import { readAll } from "../tables.ts";
import { savedPromptKeys } from "./keys.ts";

export const CALLS_PER_PAGE = 10;
export const MOST_CALLS_ADDED = 1000;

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

function callsAddress(id: string, filter: CallFilter, limit: number, offset: number): string {
  const query = Object.entries({ ...filter, limit, offset }).flatMap(([name, value]: [string, unknown]) =>
    value === undefined ? [] : [[name, String(value as string | number | boolean)]],
  );
  return `api/prompts/saved/${id}/calls?${new URLSearchParams(query).toString()}`;
}

/** Newest first. Pages count from 1. */
export function usePromptCalls(
  id: string,
  filter: CallFilter,
  page: number,
): UseQueryResult<Page<PromptCall>> {
  return useQuery({
    queryKey: [...savedPromptKeys.calls(id), filter, page],
    queryFn: () =>
      fetchPage<PromptCall>(callsAddress(id, filter, CALLS_PER_PAGE, (page - 1) * CALLS_PER_PAGE)),
    placeholderData: keepPreviousData,
  });
}

export async function latestCallIds(id: string, filter: CallFilter): Promise<string[]> {
  return (await fetchPage<PromptCall>(callsAddress(id, filter, MOST_CALLS_ADDED, 0))).items.map(
    (call) => call.id,
  );
}
