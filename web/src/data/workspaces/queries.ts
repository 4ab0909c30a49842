import type { Spending } from "@contract/workspaces/spending.ts";
import type { Place, Workspace } from "@contract/workspaces/workspace.ts";
import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { createContext, use } from "react";
import { callApi } from "../api.ts";
import { supabase } from "../client.ts";
import { flushDrafts } from "../drafts/registry.ts";
import { queryClient } from "../query-client.ts";
import { unwrap } from "../request-error.ts";
import { chooseWorkspace, chosenWorkspace } from "./chosen.ts";
import { workspaceKeys } from "./keys.ts";

/** The personal one comes first. */
export function useWorkspaces(): UseQueryResult<Workspace[]> {
  return useQuery({
    queryKey: workspaceKeys.list,
    // Not through the API, which refuses every request that names a workspace the user has been removed from.
    queryFn: async () => unwrap(await supabase().rpc("list_workspaces", {})) as Workspace[],
    staleTime: 10_000,
    refetchOnWindowFocus: "always",
  });
}

export function reloadWorkspaces(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: workspaceKeys.everywhere });
}

export const OpenWorkspace = createContext<Workspace | null>(null);

/** The workspace that every list shows, and in which whatever is created lands. */
export function useWorkspace(): Workspace {
  const workspace = use(OpenWorkspace);
  if (!workspace) throw new Error("No workspace is open.");
  return workspace;
}

export function enterWorkspace({ id, personal }: Pick<Workspace, "id" | "personal">): Promise<void> {
  return switchTo(personal ? undefined : id);
}

export function enterPersonalWorkspace(): Promise<void> {
  return switchTo(undefined);
}

/** Opens another workspace, and forgets what was read in this one. */
async function switchTo(wanted: string | undefined): Promise<void> {
  if (wanted === chosenWorkspace.get()) return;
  await flushDrafts();
  chooseWorkspace(wanted);
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== workspaceKeys.everywhere[0] });
}

/** Where a task, a run or the like is. Null when the user cannot see it. */
export async function fetchPlace(objectId: string | undefined): Promise<Place | null> {
  return unwrap(await supabase().rpc("locate", { p_id: objectId })) as Place | null;
}

export function usePlace(objectId: string | undefined): UseQueryResult<Place | null> {
  return useQuery({
    queryKey: workspaceKeys.place(objectId),
    enabled: objectId !== undefined,
    gcTime: 0,
    queryFn: () => fetchPlace(objectId),
  });
}

/** This month's, unless one is given as `2027-01`. */
export function useSpending(month: string | undefined): UseQueryResult<Spending> {
  const { id } = useWorkspace();
  const query = month === undefined ? "" : `?${new URLSearchParams({ month })}`;
  return useQuery({
    queryKey: workspaceKeys.spending(month),
    queryFn: () => callApi<Spending>("GET", `/workspaces/${id}/spending${query}`),
    placeholderData: keepPreviousData,
  });
}
