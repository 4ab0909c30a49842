import type { Member } from "@contract/workspaces/workspace.ts";
import type { Role } from "@domain/workspaces/roles.ts";
import { type UseMutationResult, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { callApi } from "../api.ts";
import { supabase } from "../client.ts";
import { queryClient } from "../query-client.ts";
import { unwrap } from "../request-error.ts";
import { useMutation } from "../use-mutation.ts";
import { reloadInvitations } from "./invitations.ts";
import { workspaceKeys } from "./keys.ts";
import { reloadWorkspaces, useWorkspace } from "./queries.ts";

/** Owners first. */
export function useMembers(): UseQueryResult<Member[]> {
  const { id } = useWorkspace();
  return useQuery({
    queryKey: workspaceKeys.members,
    queryFn: async () => unwrap(await supabase().rpc("list_members", { p_workspace: id })) as Member[],
  });
}

/** An owner may have changed their own role, and their invitations end with their ownership. */
async function reloadMembers(): Promise<void> {
  await reloadWorkspaces();
  await queryClient.invalidateQueries({ queryKey: workspaceKeys.members });
  await reloadInvitations();
}

export function useSetRole(userId: string): UseMutationResult<unknown, Error, Role> {
  const { id } = useWorkspace();
  return useMutation({
    meta: { failure: "Failed to change the role" },
    mutationFn: (role: Role) => callApi("PUT", `/workspaces/${id}/members/${userId}`, { role }),
    onSettled: reloadMembers,
  });
}

export function useRemoveMember(userId: string): UseMutationResult<unknown, Error, void> {
  const { id } = useWorkspace();
  return useMutation({
    meta: { failure: "Failed to remove the member" },
    mutationFn: () => callApi("DELETE", `/workspaces/${id}/members/${userId}`),
    onSettled: reloadMembers,
  });
}
