import { unwrap } from "../../../_shared/db/unwrap.ts";
import type { Tables } from "../../../_shared/domain/database.types.ts";
import { Refusal } from "../../../_shared/refusal.ts";
import { proposeForTask } from "../../../_shared/services/assistant/goals-for-task.ts";
import { FORMAT_CHECKS, needsBareAnswer } from "../../../_shared/services/assistant/goals.ts";
import { schemaIfNeeded } from "../../../_shared/services/assistant/response-schema.ts";
import { mainPrompt } from "../../../_shared/services/assistant/task-context.ts";
import type { WizardContext } from "./claim.ts";
import { KEEP_EXISTING, readTask } from "./task-steps.ts";

type Evaluator = Tables<"evaluators">;

/** What `open_task` gives a task that is opened with no evaluator. */
const PLACEHOLDER = {
  name: "Default KPI",
  goal: "rate the quality of the answer with a decimal number between 0.0 and 1.0",
};

function isUnedited({ created_at, updated_at }: Evaluator): boolean {
  return created_at === updated_at;
}

async function readEvaluators({ db }: WizardContext, taskId: string): Promise<Evaluator[]> {
  return unwrap(await db.from("evaluators").select().eq("task_id", taskId));
}

async function remove({ db }: WizardContext, evaluators: Evaluator[]): Promise<void> {
  const ids = evaluators.map(({ id }) => id);
  if (ids.length > 0) unwrap(await db.from("evaluators").delete().in("id", ids));
}

/**
 * On a retry, the goals may have been written for plain text. The wizard's own checks give way to the schema's,
 * and a check that its user wrote or edited keeps the schema out.
 */
async function fitChecksToSchema(context: WizardContext, task_id: string): Promise<void> {
  const { db, claim } = context;
  const evaluators = await readEvaluators(context, task_id);
  const unfit = evaluators.filter(({ type }) => needsBareAnswer(type));
  const theirs = unfit.find(
    (check) => !isUnedited(check) || !claim.answers.goals?.some(({ id }) => id === check.id),
  );
  if (theirs) {
    throw new Refusal(
      409,
      `The check "${theirs.name}" expects a bare answer, so it would fail every reply in JSON. Change or remove it, then retry.`,
    );
  }
  if (claim.answers.goals && !evaluators.some(({ type }) => type === "schema")) {
    const position = Math.max(-1, ...evaluators.map((other) => other.position)) + 1;
    const checks = FORMAT_CHECKS.schema.map(({ name, type }) => ({
      id: claim.object_id,
      task_id,
      position,
      name,
      type,
    }));
    unwrap(await db.from("evaluators").upsert(checks, KEEP_EXISTING));
  }
  await remove(context, unfit);
}

export async function addSchema(context: WizardContext): Promise<void> {
  const read = await readTask(context);
  const { schema } = await context.askOnce(async (assistant) => ({
    schema: await schemaIfNeeded(assistant, { task: read.task, messages: mainPrompt(read) }),
  }));
  if (schema === null || read.task.response_format !== "text") return;
  await fitChecksToSchema(context, read.task.id);
  const change = context.db.from("tasks").update({ response_format: "schema", response_schema: schema });
  unwrap(await change.match({ id: read.task.id, response_format: "text" }));
}

export async function addGoals(context: WizardContext): Promise<void> {
  const { db, askOnce } = context;
  const read = await readTask(context);
  const isPlaceholder = ({ name, goal }: Pick<Evaluator, "name" | "goal">): boolean =>
    name === PLACEHOLDER.name && goal === PLACEHOLDER.goal;
  // The model is told to repeat no existing goal, which must not hold for the one that is about to go.
  const evaluators = read.evaluators.filter((evaluator) => !isPlaceholder(evaluator));
  const rows = await askOnce((assistant) => proposeForTask(db, assistant, { ...read, evaluators }));
  unwrap(await db.from("evaluators").upsert(rows, KEEP_EXISTING));
  await remove(
    context,
    (await readEvaluators(context, read.task.id)).filter(isPlaceholder).filter(isUnedited),
  );
}
