import type { UseMutationResult } from "@tanstack/react-query";
import { supabase } from "../client.ts";
import { datasetKeys } from "../datasets/keys.ts";
import { queryClient, updateCached } from "../query-client.ts";
import { RequestError, unwrap } from "../request-error.ts";
import { useMutation } from "../use-mutation.ts";
import { taskKeys } from "./keys.ts";
import type { Task, TaskListing } from "./queries.ts";

export type NewTask = Pick<Task, "name" | "description">;
type TaskChanges = Partial<
  Omit<Task, "id" | "workspace_id" | "deployed_version_id" | "created_at" | "updated_at">
>;

/** A task comes and goes with its own dataset. */
export function refreshTaskLists(): void {
  void queryClient.invalidateQueries({ queryKey: taskKeys.list });
  void queryClient.invalidateQueries({ queryKey: datasetKeys.list });
}

export function useCreateTask(): UseMutationResult<{ id: string }, Error, NewTask> {
  return useMutation({
    meta: { failure: "Failed to create task" },
    mutationFn: async (task: NewTask) =>
      unwrap(await supabase().from("tasks").insert(task).select("id").single()),
    onSuccess: refreshTaskLists,
  });
}

export function useUpdateTask(taskId: string): UseMutationResult<Task, Error, TaskChanges> {
  return useMutation({
    meta: { failure: "Failed to update task" },
    scope: { id: taskId },
    mutationFn: async (changes: TaskChanges) => {
      const task = unwrap(
        await supabase().from("tasks").update(changes).eq("id", taskId).select().maybeSingle(),
      );
      if (!task) throw new RequestError("Task not found", 404);
      return task;
    },
    onSuccess: async (task) => {
      await updateCached<Task | null>(taskKeys.detail(taskId), () => task);
      // In place, so that a card does not move while it is being edited.
      await updateCached<TaskListing[]>(taskKeys.list, (tasks) =>
        tasks.map((other) => (other.id === taskId ? { ...other, ...task } : other)),
      );
    },
  });
}

/** `leave` takes the user off the task's own page, which would otherwise say that it is not found. */
export function useDeleteTask(
  taskId: string,
  leave?: () => void | Promise<void>,
): UseMutationResult<void, Error, void> {
  return useMutation({
    meta: { failure: "Failed to delete task" },
    mutationFn: async () => {
      unwrap(await supabase().from("tasks").delete().eq("id", taskId));
    },
    onSuccess: async () => {
      await updateCached<TaskListing[]>(taskKeys.list, (tasks) => tasks.filter(({ id }) => id !== taskId));
      await leave?.();
      queryClient.removeQueries({ queryKey: taskKeys.detail(taskId) });
      refreshTaskLists();
    },
  });
}
