import type { Runtime } from "../../_shared/runtime.ts";
import { type Assistant, createAssistant } from "../../_shared/services/assistant/ask.ts";
import { loadTaskContext, type TaskContext } from "../../_shared/services/assistant/task-context.ts";
import type { Caller } from "../caller.ts";

export const POST = { method: "post" as const, tags: ["Assistant"] };

export async function assistantOf(runtime: Runtime, caller: Caller): Promise<Assistant> {
  return createAssistant(runtime, await caller.catalogue());
}

export function prepare(runtime: Runtime, caller: Caller, taskId: string): Promise<[Assistant, TaskContext]> {
  return Promise.all([assistantOf(runtime, caller), loadTaskContext(caller.db, taskId)]);
}
