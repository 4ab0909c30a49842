import { asJson } from "../../../_shared/db/json.ts";
import { unwrap } from "../../../_shared/db/unwrap.ts";
import { type Message, requiredColumns } from "../../../_shared/domain/prompts/prompt.ts";
import { truncate } from "../../../_shared/domain/text.ts";
import { inputColumns } from "../../../_shared/domain/prompts/variable-columns.ts";
import { readVariables } from "../../../_shared/domain/prompts/variable.ts";
import { Refusal } from "../../../_shared/refusal.ts";
import { alternativePrompt } from "../../../_shared/services/assistant/alternative-prompt.ts";
import { firstPrompt } from "../../../_shared/services/assistant/first-prompt.ts";
import { samplesForTask } from "../../../_shared/services/assistant/for-task.ts";
import {
  loadTaskContext,
  mainPrompt,
  type TaskContext,
} from "../../../_shared/services/assistant/task-context.ts";
import { fallbackTaskName, nameTask } from "../../../_shared/services/assistant/task-name.ts";
import { createTask } from "../../../_shared/services/tasks/save-task.ts";
import { saveVariant } from "../../../_shared/services/tasks/save-variant.ts";
import { createOnce, earlier } from "../workflow.ts";
import type { WizardContext } from "./claim.ts";

const SAMPLES = 4;
const LONGEST_NOTE = 10_000;
export const KEEP_EXISTING = { ignoreDuplicates: true };

/** Read afresh, because a step may be retried long after its user has edited the task. */
export function readTask({ db, claim }: WizardContext): Promise<TaskContext> {
  return loadTaskContext(db, earlier(claim.task_id, "Task"));
}

async function addVariant(context: WizardContext, written: Message[], note = ""): Promise<void> {
  const { task_id, object_id: id } = context.claim;
  const messages = written.map((message, index) => ({ ...message, id: `${id}-${index}` }));
  const target = { taskId: earlier(task_id, "Task"), id, stored: null };
  await saveVariant(context, target, { messages, description: truncate(note, LONGEST_NOTE) });
}

export async function writeName({ db, claim, askOnce }: WizardContext): Promise<void> {
  const { name } = await askOnce(async (assistant) => {
    const named = await nameTask(assistant, claim.prompt);
    if (named.problem) throw new Refusal(502, named.problem);
    return named;
  });
  // On a retry the task exists. A name that its user has given it since then stays.
  const unnamed = { id: claim.task_id, name: fallbackTaskName(claim.prompt) };
  if (claim.task_id) unwrap(await db.from("tasks").update({ name }).match(unnamed));
}

export async function writePrompt({ claim, askOnce }: WizardContext): Promise<void> {
  await askOnce((assistant) => firstPrompt(assistant, claim.prompt));
}

export function addTask({ db, claim: { object_id, prompt, answers } }: WizardContext): Promise<void> {
  const name = answers.name?.name ?? fallbackTaskName(prompt);
  return createOnce(createTask(db, { id: object_id, name, description: truncate(prompt, LONGEST_NOTE) }));
}

export async function addPromptAndVariables(context: WizardContext): Promise<void> {
  const { db, claim } = context;
  const { messages } = earlier(claim.answers.prompt, "Prompt");
  const variables = asJson(readVariables(inputColumns(requiredColumns(messages)))) ?? [];
  await addVariant(context, messages);
  unwrap(await db.from("tasks").update({ variables }).eq("id", earlier(claim.task_id, "Task")));
}

export async function addAlternative(context: WizardContext): Promise<void> {
  const read = await readTask(context);
  const { messages, note } = await context.askOnce((assistant) =>
    alternativePrompt(assistant, {
      task: read.task,
      messages: mainPrompt(read),
      others: read.prompts.slice(1),
    }),
  );
  await addVariant(context, messages, note);
}

export async function addSamples(context: WizardContext): Promise<void> {
  const { db, askOnce } = context;
  const read = await readTask(context);
  const { columns, samples } = await askOnce(async (assistant) => {
    const written = await samplesForTask(db, assistant, read, { count: SAMPLES, instruction: "" });
    return { ...written, samples: written.samples.map((sample) => ({ ...sample, id: crypto.randomUUID() })) };
  });
  const ofTask = { task_id: read.task.id };
  // Left to the rows, the columns would be in alphabetical order, with the answer before its question.
  unwrap(
    await db
      .from("datasets")
      .update({ columns })
      .match({ ...ofTask, row_count: 0 }),
  );
  const { id: dataset_id } = unwrap(await db.from("datasets").select("id").match(ofTask).single());
  const rows = samples.map(({ id, variable_values }) => ({
    id,
    dataset_id,
    variable_values,
    generated: true,
  }));
  unwrap(await db.from("dataset_rows").upsert(rows, KEEP_EXISTING));
}
