import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { z } from "zod";
import { supabase } from "../../client.ts";
import { unwrap } from "../../request-error.ts";
import { readStored, writeStored } from "../../stored.ts";
import { variantKeys } from "./keys.ts";

const STORAGE_NAME = "last-prompt";
const addressSchema = z.object({ taskId: z.guid(), promptId: z.guid() });

type PromptAddress = z.infer<typeof addressSchema>;

export function rememberPrompt(address: PromptAddress): void {
  writeStored(localStorage, STORAGE_NAME, address);
}

/** It may have been deleted since, or belong to another account that used this browser. */
async function rememberedPrompt(): Promise<PromptAddress | undefined> {
  const address = readStored(localStorage, STORAGE_NAME, addressSchema);
  if (!address) return undefined;
  const answer = await supabase().from("variants").select("task_id").eq("id", address.promptId).maybeSingle();
  return unwrap(answer)?.task_id === address.taskId ? address : undefined;
}

async function firstPromptOfLatestTask(): Promise<PromptAddress | null> {
  const answer = await supabase()
    .from("tasks")
    .select("id, variants!inner(id, position)")
    .order("updated_at", { ascending: false })
    .limit(1);
  const [task] = unwrap(answer);
  const first = task?.variants.toSorted((a, b) => a.position - b.position)[0];
  return task && first ? { taskId: task.id, promptId: first.id } : null;
}

/** The prompt to open when none is named. Null when the account has none. */
export function useLastPrompt(): UseQueryResult<PromptAddress | null> {
  return useQuery({
    queryKey: variantKeys.last,
    gcTime: 0,
    queryFn: async () => (await rememberedPrompt()) ?? firstPromptOfLatestTask(),
  });
}
