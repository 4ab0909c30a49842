import { taskOverviewSchema, type TaskOverview } from "@domain/tasks/task-overview.ts";
import {
  keepPreviousData,
  skipToken,
  type UseMutationResult,
  useQuery,
  type UseQueryResult,
} from "@tanstack/react-query";
import { supabase } from "../client.ts";
import { queryClient } from "../query-client.ts";
import { unwrap } from "../request-error.ts";
import { useMutation } from "../use-mutation.ts";
import type { Variant } from "./variants/variant.ts";
import { taskKeys } from "./keys.ts";
import type { Task } from "./queries.ts";

/** Read again whenever the task or one of its variants has been saved. Null once the task is gone. */
export function useTaskOverview(
  task: Task,
  variants: Variant[] | undefined,
): UseQueryResult<TaskOverview | null> {
  const saves = [task.updated_at, ...(variants ?? []).map(({ id, revision }) => `${id} ${revision}`)];
  return useQuery({
    queryKey: [...taskKeys.overview(task.id), saves],
    enabled: variants !== undefined,
    gcTime: 0,
    placeholderData: keepPreviousData,
    queryFn: async () =>
      taskOverviewSchema.nullable().parse(unwrap(await supabase().rpc("task_overview", { p_task: task.id }))),
  });
}

/** Unlike the overview, it is not read again at every save. */
export function useDeployedVariantId({ deployed_version_id: id }: Task): string | undefined {
  return useQuery({
    queryKey: taskKeys.deployment(id),
    queryFn: id
      ? async () => unwrap(await supabase().from("variant_versions").select("variant_id").eq("id", id))
      : skipToken,
  }).data?.[0]?.variant_id;
}

export function useSelectForDeployment(taskId: string): UseMutationResult<void, Error, string> {
  return useMutation({
    meta: { failure: "Failed to select variant" },
    // In turn with the edits of this task, so that what was just saved is what gets deployed.
    scope: { id: taskId },
    mutationFn: async (variantId: string) => {
      unwrap(await supabase().rpc("select_for_deployment", { p_task: taskId, p_variant: variantId }));
    },
    onSuccess: () => queryClient.invalidateQueries({ queryKey: taskKeys.overview(taskId) }),
  });
}
