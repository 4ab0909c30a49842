import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { supabase } from "../../client.ts";
import { unwrap } from "../../request-error.ts";
import { readOrOpenTask } from "../open-task.ts";
import { variantDrafts } from "./drafts.ts";
import { variantKeys } from "./keys.ts";
import { toVariant, type Variant } from "./variant.ts";

async function fetchVariants(taskId: string): Promise<Variant[]> {
  const answer = await supabase()
    .from("variants")
    .select()
    .eq("task_id", taskId)
    .order("position")
    .order("created_at");
  return unwrap(answer).map(toVariant);
}

/** `variants` includes what has been typed but not yet saved. */
export function useVariants(taskId: string): { variants: Variant[] | undefined; query: UseQueryResult } {
  const query = useQuery({
    queryKey: variantKeys.ofTask(taskId),
    queryFn: () => readOrOpenTask(taskId, () => fetchVariants(taskId)),
  });
  return { variants: variantDrafts.useEdited(query.data), query };
}
