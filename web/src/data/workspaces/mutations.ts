import type { Workspace } from "@contract/workspaces/workspace.ts";
import type { UseMutationResult } from "@tanstack/react-query";
import { callApi } from "../api.ts";
import { useMutation } from "../use-mutation.ts";
import { enterPersonalWorkspace, reloadWorkspaces, useWorkspace } from "./queries.ts";

export function useCreateWorkspace(): UseMutationResult<Workspace, Error, string> {
  return useMutation({
    meta: { failure: "Failed to create the workspace" },
    mutationFn: (name: string) => callApi<Workspace>("POST", "/workspaces", { name }),
    onSuccess: reloadWorkspaces,
  });
}

export function useRenameWorkspace(): UseMutationResult<unknown, Error, string> {
  const { id } = useWorkspace();
  return useMutation({
    meta: { failure: "Failed to rename the workspace" },
    mutationFn: (name: string) => callApi("PUT", `/workspaces/${id}`, { name }),
    onSuccess: reloadWorkspaces,
  });
}

/** `leave` takes the user off the workspace's own page. */
function goHome(leave: () => void | Promise<void>): () => Promise<void> {
  return async () => {
    await enterPersonalWorkspace();
    await leave();
    await reloadWorkspaces();
  };
}

export function useDeleteWorkspace(
  leave: () => void | Promise<void>,
): UseMutationResult<unknown, Error, void> {
  const { id } = useWorkspace();
  return useMutation({
    meta: { failure: "Failed to delete the workspace" },
    mutationFn: () => callApi("DELETE", `/workspaces/${id}`),
    onSuccess: goHome(leave),
  });
}

export function useLeaveWorkspace(
  leave: () => void | Promise<void>,
): UseMutationResult<unknown, Error, string> {
  const { id } = useWorkspace();
  return useMutation({
    meta: { failure: "Failed to leave the workspace" },
    mutationFn: (userId: string) => callApi("DELETE", `/workspaces/${id}/members/${userId}`),
    onSuccess: goHome(leave),
  });
}
