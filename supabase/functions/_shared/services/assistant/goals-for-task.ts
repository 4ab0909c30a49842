import type { Db } from "../../db/client.ts";
import { asJson } from "../../db/json.ts";
import { unwrap } from "../../db/unwrap.ts";
import type { Json } from "../../domain/database.types.ts";
import { type Kpi, evaluatorSchema } from "../../domain/evaluators/evaluator.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { ResponseFormat } from "../../domain/prompts/prompt.ts";
import { columnFor } from "../../domain/prompts/template.ts";
import { Refusal } from "../../refusal.ts";
import { readTaskDataset } from "../datasets/task-dataset.ts";
import type { Assistant } from "./ask.ts";
import { expectedColumnFor, proposeGoals } from "./goals.ts";
import { mainPrompt, type TaskContext } from "./task-context.ts";

/** The column that a new check may compare with: one that holds answers already, or any name while there are no rows. */
async function expectedColumn(db: Db, { task, prompts, evaluators }: TaskContext): Promise<string | null> {
  const inUse = evaluators.find((evaluator) => evaluator.expected_column)?.expected_column;
  if (inUse) return inUse;
  const name = expectedColumnFor(prompts.flat());
  const dataset = await readTaskDataset(db, task);
  return dataset.row_count === 0 ? name : (columnFor(name, dataset.columns) ?? null);
}

type GoalRow = Omit<Kpi, "options"> & {
  id: string;
  task_id: string;
  position: number;
  options: NonNullable<Json>;
};

/** New goals, as rows that follow the task's own. Nothing is stored. */
export async function proposeForTask(db: Db, assistant: Assistant, context: TaskContext): Promise<GoalRow[]> {
  const { task, evaluators: existing } = context;
  const room = LIMITS.runEvaluators - existing.length;
  if (room <= 0) throw new Refusal(400, `A task can be scored by at most ${LIMITS.runEvaluators} KPIs.`);
  const proposed = await proposeGoals(assistant, {
    task,
    messages: mainPrompt(context),
    format: { ...task, response_format: task.response_format as ResponseFormat },
    existing,
    expectedColumn: await expectedColumn(db, context),
  });
  const next = Math.max(-1, ...existing.map(({ position }) => position)) + 1;
  return proposed.slice(0, room).map((goal, index) => ({
    ...goal,
    id: crypto.randomUUID(),
    options: asJson(goal.options) ?? {},
    task_id: task.id,
    position: next + index,
  }));
}

/** Adds goals after the task's own, and gives the new ones. */
export async function addGoals(
  db: Db,
  assistant: Assistant,
  context: TaskContext,
): Promise<Array<Kpi & { id: string }>> {
  const rows = await proposeForTask(db, assistant, context);
  unwrap(await db.from("evaluators").insert(rows));
  return rows.map((row) => ({ ...evaluatorSchema.parse(row), id: row.id }));
}
