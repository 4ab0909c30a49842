import type { Db } from "../../db/client.ts";
import { found, unwrap } from "../../db/unwrap.ts";
import type { ChatTurn, PromptRequest, SamplesRequest } from "../../contract/assistant/assistant.ts";
import {
  isBlankMessage,
  isPlaceholder,
  promptVariables,
  type RowValues,
} from "../../domain/prompts/prompt.ts";
import { readVariables } from "../../domain/prompts/variable.ts";
import { Refusal } from "../../refusal.ts";
import { alternativePrompt } from "./alternative-prompt.ts";
import type { Assistant } from "./ask.ts";
import type { WrittenPrompt } from "./prompt-draft.ts";
import { refinePrompt } from "./refine-prompt.ts";
import { writeSamples, type WrittenSamples } from "./samples.ts";
import type { TaskContext } from "./task-context.ts";

/** New samples are compared with this many of a dataset's latest rows. */
const COMPARED_ROWS = 500;

function withWish(chat: ChatTurn[], wish: string): ChatTurn[] {
  return wish.trim() === "" ? chat : [...chat, { role: "user", content: wish }];
}

/** An edit of the given prompt, an alternative to it when nothing is asked for, or a new one when there is none. */
export function promptForTask(
  assistant: Assistant,
  { task, prompts, evaluators, variables }: TaskContext,
  { hint, messages: given, chat }: PromptRequest,
): Promise<WrittenPrompt> {
  const messages = (given ?? prompts[0] ?? []).filter((message) => !isBlankMessage(message));
  const turns = withWish(chat, hint);
  if (messages.length > 0 && (!given || turns.length === 0)) {
    const others = given ? prompts : prompts.slice(1);
    return alternativePrompt(assistant, { task, messages, others, goals: evaluators, hint });
  }
  const wishes = turns.length > 0 ? turns : withWish([], task.description);
  if (wishes.length === 0) throw new Refusal(400, "Describe the prompt you want to generate");
  const own = promptVariables(messages);
  const kept = own.length > 0 ? own : variables;
  return refinePrompt(assistant, { task, messages, variables: kept, chat: wishes });
}

type Samples = Pick<SamplesRequest, "count" | "instruction"> & Partial<SamplesRequest>;

export async function samplesForTask(
  db: Db,
  assistant: Assistant,
  { task, prompts, evaluators, variables, toolVariables }: TaskContext,
  { dataset_id, instruction, chat = [], count, draft }: Samples,
): Promise<WrittenSamples> {
  if (variables.length === 0)
    throw new Refusal(
      400,
      "No variables found in prompts. Add placeholders like {variable} to your prompt first.",
    );
  const wanted = dataset_id ? { id: dataset_id } : { task_id: task.id };
  const dataset = found(
    await db.from("datasets").select("id, columns").match(wanted).maybeSingle(),
    "Dataset",
  );
  const rows = db.from("dataset_rows").select("variable_values").eq("dataset_id", dataset.id);
  const latest = unwrap(await rows.order("position", { ascending: false }).limit(COMPARED_ROWS));
  return writeSamples(assistant, {
    task,
    messages: prompts[0] ?? [],
    variables: [...new Set([...variables, ...toolVariables])],
    evaluators,
    declared: readVariables(task.variables),
    datasetColumns: dataset.columns,
    placeholders: prompts.flat().filter(isPlaceholder),
    count,
    existing: latest.map(({ variable_values }) => variable_values as RowValues),
    chat: withWish(chat, instruction),
    draft,
  });
}
