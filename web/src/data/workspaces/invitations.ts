import type {
  Invitation,
  InvitationOffer,
  NewInvitation,
  SentInvitation,
} from "@contract/workspaces/invitation.ts";
import type { Workspace } from "@contract/workspaces/workspace.ts";
import { type UseMutationResult, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { callApi } from "../api.ts";
import { queryClient } from "../query-client.ts";
import { supabase } from "../client.ts";
import { unwrap } from "../request-error.ts";
import { useMutation } from "../use-mutation.ts";
import { workspaceKeys } from "./keys.ts";
import { enterWorkspace, useWorkspace } from "./queries.ts";

/** Those that nobody has accepted. Only an owner may ask. */
export function useInvitations(): UseQueryResult<Invitation[]> {
  const { id } = useWorkspace();
  return useQuery({
    queryKey: workspaceKeys.invitations,
    queryFn: () => callApi<Invitation[]>("GET", `/workspaces/${id}/invitations`),
  });
}

export function reloadInvitations(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: workspaceKeys.invitations });
}

export function useInviteMember(): UseMutationResult<SentInvitation, Error, NewInvitation> {
  const { id } = useWorkspace();
  return useMutation({
    mutationFn: (invitation: NewInvitation) =>
      callApi<SentInvitation>("POST", `/workspaces/${id}/invitations`, invitation),
    onSuccess: reloadInvitations,
  });
}

export function useRevokeInvitation(invitationId: string): UseMutationResult<unknown, Error, void> {
  const { id } = useWorkspace();
  return useMutation({
    meta: { failure: "Failed to revoke the invitation" },
    mutationFn: () => callApi("DELETE", `/workspaces/${id}/invitations/${invitationId}`),
    onSettled: reloadInvitations,
  });
}

/** What a link invites to. Reading it needs no account, and does not use it up. */
export function useInvitationOffer(token: string): UseQueryResult<InvitationOffer> {
  return useQuery({
    queryKey: workspaceKeys.offer(token),
    queryFn: () => callApi<InvitationOffer>("GET", `/invitations/${encodeURIComponent(token)}`),
  });
}

/** Joins, and opens the workspace. */
export function useAcceptInvitation(token: string): UseMutationResult<Workspace["id"], Error, void> {
  return useMutation({
    mutationFn: async () => unwrap(await supabase().rpc("accept_invitation", { p_token: token })),
    onSuccess: async (id) => {
      queryClient.removeQueries({ queryKey: workspaceKeys.list });
      await enterWorkspace({ id, personal: false });
    },
  });
}
