import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { supabase } from "../client.ts";
import { unwrap } from "../request-error.ts";
import type { Row } from "../tables.ts";
import { readOrOpenTask } from "../tasks/open-task.ts";
import { evaluatorKeys } from "./keys.ts";

export type Evaluator = Row<"evaluators">;

async function fetchEvaluators(taskId: string): Promise<Evaluator[]> {
  return unwrap(
    await supabase().from("evaluators").select().eq("task_id", taskId).order("position").order("created_at"),
  );
}

export function useEvaluators(taskId: string): UseQueryResult<Evaluator[]> {
  return useQuery({
    queryKey: evaluatorKeys.ofTask(taskId),
    queryFn: () => readOrOpenTask(taskId, () => fetchEvaluators(taskId)),
  });
}

/** As they are, for a page that must not give the task its first one. */
export function useStoredEvaluators(taskId: string | null): UseQueryResult<Evaluator[]> {
  return useQuery({
    queryKey: ["stored evaluators", taskId],
    gcTime: 0,
    queryFn: () => (taskId ? fetchEvaluators(taskId) : []),
  });
}
