import { SHARED_PATH, type SharedRow, type SharedSession } from "@contract/runs/shared-session.ts";
import {
  keepPreviousData,
  type UseMutationResult,
  useQuery,
  type UseQueryResult,
} from "@tanstack/react-query";
import { callApi, fetchPage, type Page } from "../api.ts";
import { supabase } from "../client.ts";
import { queryClient } from "../query-client.ts";
import { unwrap } from "../request-error.ts";
import { useMutation } from "../use-mutation.ts";

export const SHARED_ROWS_PER_PAGE = 20;

const shareKeys = {
  link: (runId: string) => ["shares", "link", runId] as const,
  run: (token: string) => ["shares", "run", token] as const,
  rows: (token: string, page: number, stamp: unknown) => ["shares", "rows", token, page, stamp] as const,
};

/** Null while the run has no link. */
export function useShareLink(runId: string): UseQueryResult<string | null> {
  return useQuery({
    queryKey: shareKeys.link(runId),
    gcTime: 0,
    queryFn: async () => {
      const token = unwrap(await supabase().rpc("share_token", { p_run: runId }));
      return token ? `${location.origin}${SHARED_PATH}/${token}` : null;
    },
  });
}

export function useSetShared(runId: string): UseMutationResult<unknown, Error, boolean> {
  return useMutation({
    meta: { failure: "Failed to change the link" },
    mutationFn: (isShared: boolean) =>
      callApi(isShared ? "POST" : "DELETE", `/evaluation-sessions/${runId}/share`),
    onSettled: () => queryClient.invalidateQueries({ queryKey: shareKeys.link(runId) }),
  });
}

export function useSharedRun(token: string): UseQueryResult<SharedSession> {
  return useQuery({
    queryKey: shareKeys.run(token),
    queryFn: () => callApi<SharedSession>("GET", `/shared/${encodeURIComponent(token)}`),
    refetchInterval: ({ state }) =>
      !state.error && state.data?.session.status === "in_progress" ? 5000 : false,
  });
}

/** Pages count from 1. They are read again when `progress` changes. */
export function useSharedRows(
  token: string,
  page: number,
  progress: unknown,
): UseQueryResult<Page<SharedRow>> {
  const range = `limit=${SHARED_ROWS_PER_PAGE}&offset=${(page - 1) * SHARED_ROWS_PER_PAGE}`;
  return useQuery({
    queryKey: shareKeys.rows(token, page, progress),
    queryFn: () => fetchPage<SharedRow>(`api/shared/${encodeURIComponent(token)}/samples?${range}`),
    placeholderData: keepPreviousData,
  });
}
