import { supabase } from "../client.ts";
import { fetchDefaultModel } from "../models/queries.ts";
import { unwrap } from "../request-error.ts";

/** Reads a task's variants or evaluators, first giving a new task its first one of each. */
export async function readOrOpenTask<Item>(taskId: string, read: () => Promise<Item[]>): Promise<Item[]> {
  const items = await read();
  if (items.length > 0) return items;
  const model = await fetchDefaultModel();
  unwrap(
    await supabase().rpc("open_task", { p_task: taskId, p_provider: model.provider, p_model: model.id }),
  );
  return read();
}
