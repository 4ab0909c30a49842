import { lastMessage } from "./model-calls.ts";
import { rowsOf } from "./requests.ts";
import { createTask, runTask } from "./runs.ts";

export const orderRows = (count: number, from = 0) =>
  Array.from({ length: count }, (_, index) => ({ order: String(from + index), label: "shipped" }));

/** A prompt that `answerOrder` gets wrong on the orders below `wrong`. */
export const promptWrongOn = (wrong: number) => `Miss ${wrong}. Where is order {order}?`;

export function answerOrder(body) {
  const [wrong, order] = lastMessage(body).match(/\d+/g).map(Number);
  return { content: order < wrong ? "lost" : "shipped" };
}

/** A task that an exact match scores, with a prompt for each number of wrong answers. */
export function createOrderTask(user, wrong: number[], rows = 40) {
  return createTask(user, {
    name: "Order status",
    prompts: wrong.map(promptWrongOn),
    rows: orderRows(rows),
    evaluators: [{ name: "Right", type: "exact", expected_column: "label" }],
  });
}

/** Edits the task's first prompt, and runs the task. */
export async function runWrongOn(user, task, wrong: number, extra = {}) {
  const messages = [{ role: "user", content: promptWrongOn(wrong) }];
  await rowsOf(user.db.from("variants").update({ messages }).eq("id", task.variants[0].id));
  task.variants[0].messages = messages;
  return runTask(user, task, extra);
}
