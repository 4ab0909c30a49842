import type { Db } from "../../db/client.ts";
import { unwrap } from "../../db/unwrap.ts";
import { type Message, promptSchema } from "../../domain/prompts/prompt.ts";

const withMessages = promptSchema.pick({ messages: true });

/** What a saved prompt's callers get now. Undefined when there is no such prompt. */
export async function liveMessages(db: Db, savedId: string): Promise<Message[] | undefined> {
  const live = unwrap(await db.from("live_saved_prompts").select("prompt").eq("id", savedId).maybeSingle());
  return withMessages.safeParse(live?.prompt).data?.messages;
}

/** The same for a task. Undefined while nothing is deployed. */
export async function deployedMessages(db: Db, taskId: string): Promise<Message[] | undefined> {
  const task = unwrap(await db.from("tasks").select("deployed_version_id").eq("id", taskId).maybeSingle());
  if (!task?.deployed_version_id) return undefined;
  const version = db.from("variant_versions").select("prompt").eq("id", task.deployed_version_id);
  return withMessages.safeParse(unwrap(await version.maybeSingle())?.prompt).data?.messages;
}
