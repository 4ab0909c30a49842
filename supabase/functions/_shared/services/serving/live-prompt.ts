import type { Db } from "../../db/client.ts";
import { unwrap } from "../../db/unwrap.ts";
import type { CalledPrompt } from "../../domain/prompts/caller-warning.ts";
import { promptSchema } from "../../domain/prompts/prompt.ts";

const calledSchema = promptSchema.pick({ messages: true, tools: true });

/** What a saved prompt's callers get now. Undefined when there is no such prompt. */
export async function livePrompt(db: Db, savedId: string): Promise<CalledPrompt | undefined> {
  const live = unwrap(await db.from("live_saved_prompts").select("prompt").eq("id", savedId).maybeSingle());
  return calledSchema.safeParse(live?.prompt).data;
}

/** The same for a task. Undefined while nothing is deployed. */
export async function deployedPrompt(db: Db, taskId: string): Promise<CalledPrompt | undefined> {
  const task = unwrap(await db.from("tasks").select("deployed_version_id").eq("id", taskId).maybeSingle());
  if (!task?.deployed_version_id) return undefined;
  const version = db.from("variant_versions").select("prompt").eq("id", task.deployed_version_id);
  return calledSchema.safeParse(unwrap(await version.maybeSingle())?.prompt).data;
}
