import { messagesSchema, type Message } from "@domain/prompts/prompt.ts";
import { type TaskContents, taskContentsSchema } from "@domain/tasks/task-contents.ts";
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { supabase } from "../client.ts";
import { unwrap } from "../request-error.ts";
import { isId, readAll, type Row } from "../tables.ts";
import { taskKeys } from "./keys.ts";

export type Task = Row<"tasks">;

export interface TaskListing extends Pick<
  Task,
  "id" | "name" | "description" | "category" | "tags" | "priority" | "status" | "assigned_to" | "updated_at"
> {
  variants: Array<Pick<Row<"variants">, "id" | "position" | "model"> & { messages: Message[] }>;
}

async function fetchTasks(from: number, to: number): Promise<TaskListing[]> {
  const answer = await supabase()
    .from("tasks")
    .select(
      "id, name, description, category, tags, priority, status, assigned_to, updated_at, variants(id, position, model, messages)",
    )
    .order("updated_at", { ascending: false })
    .order("id")
    .range(from, to);
  return unwrap(answer).map((task) => ({
    ...task,
    variants: task.variants
      .map((variant) => ({ ...variant, messages: messagesSchema.catch([]).parse(variant.messages) }))
      .toSorted((a, b) => a.position - b.position),
  }));
}

/** Most recently updated first. */
export function useTasks(): UseQueryResult<TaskListing[]> {
  return useQuery({ queryKey: taskKeys.list, queryFn: () => readAll(fetchTasks) });
}

/** Null when there is no such task. */
export function useTask(taskId: string): UseQueryResult<Task | null> {
  return useQuery({
    queryKey: taskKeys.detail(taskId),
    queryFn: async () =>
      isId(taskId) ? unwrap(await supabase().from("tasks").select().eq("id", taskId).maybeSingle()) : null,
  });
}

export function useLatestTaskId(): UseQueryResult<string | null> {
  return useQuery({
    queryKey: taskKeys.latest,
    gcTime: 0,
    queryFn: async () => {
      const answer = await supabase()
        .from("tasks")
        .select("id")
        .order("updated_at", { ascending: false })
        .limit(1);
      return unwrap(answer)[0]?.id ?? null;
    },
  });
}

/** What would be deleted with the task, as of now. Null once it is gone. */
export function useTaskContents(taskId: string): UseQueryResult<TaskContents | null> {
  return useQuery({
    queryKey: taskKeys.contents(taskId),
    gcTime: 0,
    queryFn: async () =>
      taskContentsSchema.nullable().parse(unwrap(await supabase().rpc("task_contents", { p_task: taskId }))),
  });
}
