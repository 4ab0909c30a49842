import type { Db } from "../../db/client.ts";
import { found } from "../../db/unwrap.ts";
import type { Tables } from "../../domain/database.types.ts";
import type { Kpi } from "../../domain/evaluators/evaluator.ts";
import {
  isBlankMessage,
  type Message,
  messagesSchema,
  promptVariables,
} from "../../domain/prompts/prompt.ts";
import { toolsSchema } from "../../domain/prompts/tool.ts";
import { readVariables } from "../../domain/prompts/variable.ts";
import { Refusal } from "../../refusal.ts";
import { readStoredEvaluator } from "../evaluators/stored-evaluator.ts";

/** A stored task, as the helpers need it. */
export interface TaskContext {
  task: Tables<"tasks">;
  /** The prompts that have any text, in order. */
  prompts: Message[][];
  evaluators: Array<Kpi & { id: string; position: number }>;
  /** The prompts' variables; the declared ones while no prompt has any. */
  variables: string[];
  /** Those that only tools' results read. */
  toolVariables: string[];
}

export async function loadTaskContext(db: Db, taskId: string): Promise<TaskContext> {
  const query = db
    .from("tasks")
    .select("*, variants(position, messages, tools), evaluators(*)")
    .eq("id", taskId);
  const { variants, evaluators, ...task } = found(await query.maybeSingle(), "Task");
  const prompts = variants
    .toSorted((a, b) => a.position - b.position)
    .map(({ messages }) => messagesSchema.parse(messages))
    .filter((messages) => !messages.every(isBlankMessage));
  const used = promptVariables(prompts.flat());
  const tools = variants.flatMap((variant) => toolsSchema.parse(variant.tools));
  return {
    task,
    prompts,
    evaluators: evaluators.map((row) => ({
      ...readStoredEvaluator(row),
      id: row.id,
      position: row.position,
    })),
    variables: used.length > 0 ? used : readVariables(task.variables).map(({ name }) => name),
    toolVariables: promptVariables([], tools),
  };
}

/** The task's first prompt. A description will do in its place, since helpers are told that too. */
export function mainPrompt({ task, prompts }: TaskContext): Message[] {
  if (prompts.length === 0 && task.description.trim() === "")
    throw new Refusal(
      400,
      "Write a prompt or describe the task first, so that the assistant knows what it is for.",
    );
  return prompts[0] ?? [];
}
