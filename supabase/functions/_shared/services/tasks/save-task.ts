import type { Db } from "../../db/client.ts";
import { asJson } from "../../db/json.ts";
import { unwrap } from "../../db/unwrap.ts";
import { evaluatorProblem, evaluatorSchema } from "../../domain/evaluators/evaluator.ts";
import type { NewTask, TaskAnswer, TaskChanges } from "../../contract/tasks/task.ts";
import { describeIssues } from "../../http/errors.ts";
import { Refusal } from "../../refusal.ts";
import { changeFormat, checkResponseSchema } from "./change-format.ts";
import { readTask } from "./read-task.ts";

/** A client that knows only a KPI's name and goal must not reset its other fields. */
function toEvaluators(kpis: NonNullable<TaskChanges["kpis"]>, stored: TaskAnswer["kpis"]): object[] {
  const unclaimed = new Map(stored.map((kpi) => [kpi.id, kpi]));
  return kpis.map((changes, index) => {
    const known = unclaimed.get(changes.id ?? "");
    if (known) unclaimed.delete(known.id);
    const parsed = evaluatorSchema.safeParse({ ...known, ...changes });
    const problem = parsed.success ? evaluatorProblem(parsed.data) : describeIssues(parsed.error);
    if (problem) throw new Refusal(400, `kpis.${index}: ${problem}`);
    return { ...parsed.data, id: known?.id };
  });
}

function formatColumns(
  { useSchema, responseFormat, responseSchema }: TaskChanges,
  stored?: TaskAnswer,
): object {
  if ([useSchema, responseFormat, responseSchema].every((field) => field === undefined)) return {};
  const schema = responseSchema ?? stored?.responseSchema ?? "";
  const format =
    changeFormat(stored?.responseFormat ?? "text", { useSchema, format: responseFormat }) ?? "text";
  if (format !== "schema") return { response_format: format, response_schema: responseSchema };
  if (schema.trim() === "") return { response_format: "text", response_schema: "" };
  checkResponseSchema("responseSchema", schema);
  return { response_format: format, response_schema: schema };
}

function blankIfNull(text: string | null | undefined): string | undefined {
  return text === null ? "" : text;
}

/** Undefined fields drop out of the JSON, and so keep their values. */
function toColumns(changes: TaskChanges, stored?: TaskAnswer): object {
  const { name, tags, priority, status, selectedVariantId, selectedVersion } = changes;
  const keepsSelection =
    selectedVariantId === stored?.selectedVariantId && typeof selectedVersion === "number";
  return {
    name,
    tags,
    priority,
    status,
    description: blankIfNull(changes.description),
    category: blankIfNull(changes.category),
    assigned_to: blankIfNull(changes.assignedTo),
    due_date: changes.dueDate,
    variables: changes.variables,
    evaluators: changes.kpis && toEvaluators(changes.kpis, stored?.kpis ?? []),
    selected_variant: keepsSelection ? undefined : selectedVariantId,
    ...formatColumns(changes, stored),
  };
}

export async function createTask(db: Db, { id, ...fields }: NewTask): Promise<TaskAnswer> {
  return readTask(
    db,
    unwrap(await db.rpc("create_task", { p_fields: asJson({ id, ...toColumns(fields) }) })),
  );
}

export async function updateTask(db: Db, id: string, changes: TaskChanges): Promise<TaskAnswer> {
  const columns = toColumns(changes, await readTask(db, id));
  unwrap(await db.rpc("update_task", { p_task: id, p_changes: asJson(columns) }));
  return readTask(db, id);
}
