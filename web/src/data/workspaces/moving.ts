import type { MovePreview } from "@contract/workspaces/move.ts";
import { type UseMutationResult, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { callApi } from "../api.ts";
import { saveDraftsOrThrow } from "../drafts/registry.ts";
import { useMutation } from "../use-mutation.ts";
import { workspaceKeys } from "./keys.ts";
import { reloadWorkspaces } from "./queries.ts";

export function useMovePreview(taskId: string, workspaceId: string): UseQueryResult<MovePreview> {
  return useQuery({
    queryKey: workspaceKeys.move(taskId, workspaceId),
    gcTime: 0,
    queryFn: () => callApi<MovePreview>("GET", `/tasks/${taskId}/move?workspace_id=${workspaceId}`),
    refetchInterval: ({ state }) => (state.data?.obstacle ? 3000 : false),
  });
}

/** The task's page then finds the task in its new workspace, and follows it there. */
export function useMoveTask(taskId: string): UseMutationResult<void, Error, string> {
  return useMutation({
    meta: { failure: "Failed to move the task" },
    mutationFn: async (workspace_id: string) => {
      await saveDraftsOrThrow();
      await callApi("POST", `/tasks/${taskId}/move`, { workspace_id });
    },
    onSuccess: () => void reloadWorkspaces(),
  });
}
