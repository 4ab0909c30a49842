import { taskOverviewSchema, type TaskOverview } from "@domain/tasks/task-overview.ts";
import { callerWarning } from "@domain/prompts/caller-warning.ts";
import { promptSchema } from "@domain/prompts/prompt.ts";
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

/** Read from the server, where an edit that has just been saved already is. */
async function deploymentWarning(taskId: string, variantId: string): Promise<string | undefined> {
  const task = unwrap(
    await supabase().from("tasks").select("deployed_version_id").eq("id", taskId).maybeSingle(),
  );
  if (!task?.deployed_version_id) return undefined;
  const [deployed, variant] = await Promise.all([
    supabase().from("variant_versions").select("prompt").eq("id", task.deployed_version_id).maybeSingle(),
    supabase().from("variants").select("messages, tools").eq("id", variantId).maybeSingle(),
  ]);
  const [live, next] = [unwrap(deployed)?.prompt, unwrap(variant)].map(
    (prompt) => promptSchema.pick({ messages: true, tools: true }).safeParse(prompt).data,
  );
  return live && next && callerWarning(live, next);
}

interface Selection {
  variantId: string;
  /** Even if it breaks the task's callers. */
  anyway?: boolean;
}

/** Answers a warning in place of deploying what would break the task's callers. */
export function useSelectForDeployment(
  taskId: string,
): UseMutationResult<string | undefined, Error, Selection> {
  return useMutation({
    meta: { failure: "Failed to select variant" },
    // In turn with the edits of this task, so that what was just saved is what gets deployed.
    scope: { id: taskId },
    mutationFn: async ({ variantId, anyway }: Selection) => {
      const warning = anyway ? undefined : await deploymentWarning(taskId, variantId);
      if (warning) return warning;
      unwrap(await supabase().rpc("select_for_deployment", { p_task: taskId, p_variant: variantId }));
      return undefined;
    },
    onSuccess: () => queryClient.invalidateQueries({ queryKey: taskKeys.overview(taskId) }),
  });
}
