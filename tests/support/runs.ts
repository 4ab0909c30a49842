import { toToolFields } from "../../supabase/functions/_shared/contract/tasks/tool-fields.ts";
import { callApi, rowsOf } from "./requests.ts";
import { until } from "./until.ts";

/**
 * A task with variants, evaluators and samples, written as the browser writes them.
 * A prompt is the text of one user message, or the columns of a variant.
 */
export async function createTask(
  user,
  {
    name = "Support replies",
    prompts = ["Answer: {question}"],
    rows = [{ question: "Where is my order?" }],
    evaluators = [{ name: "Quality", goal: "Is the answer helpful?" }],
  } = {},
) {
  const { db } = user;
  const [{ id }] = await rowsOf(db.from("tasks").insert({ name }).select("id"));
  const [{ id: datasetId }] = await rowsOf(db.from("datasets").select("id").eq("task_id", id));
  const fallback = (await callApi(user, "GET", "/llm-models")).find((model) => model.default);

  const variants = [];
  for (const [position, prompt] of prompts.entries()) {
    const columns = typeof prompt === "string" ? { messages: [{ role: "user", content: prompt }] } : prompt;
    const variant = {
      task_id: id,
      position,
      name: `Prompt ${position + 1}`,
      provider: fallback.provider,
      model: fallback.id,
      ...columns,
    };
    variants.push(...(await rowsOf(db.from("variants").insert(variant).select())));
  }
  for (const [position, evaluator] of evaluators.entries()) {
    await rowsOf(db.from("evaluators").insert({ task_id: id, position, ...evaluator }));
  }
  for (let from = 0; from < rows.length; from += 2000) {
    const chunk = rows
      .slice(from, from + 2000)
      .map((variable_values) => ({ dataset_id: datasetId, variable_values }));
    await rowsOf(db.from("dataset_rows").insert(chunk));
  }
  return { id, datasetId, variants };
}

/** The body of `POST /evaluation-sessions` for all of a task's variants. */
export function sessionRequest(task, extra = {}) {
  const prompts = task.variants.map(({ id, provider, model, messages, parameters, tools = [] }) => ({
    variantId: id,
    provider,
    model,
    messages,
    parameters,
    ...toToolFields({ tools, parameters }),
  }));
  return { task_id: task.id, prompts, ...extra };
}

export async function startTask(user, task, extra = {}) {
  const { id } = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task, extra));
  return callApi(user, "POST", `/evaluation-sessions/${id}/start`);
}

/** Waits until the run has stopped, and gives it with its summary and its results in row order. */
export async function finishedRun(user, id) {
  const run = await until(async () => {
    const [row] = await rowsOf(user.db.from("runs").select().eq("id", id));
    return row.status !== "in_progress" && row;
  }, "the run to stop");
  const { configs } = await rowsOf(user.db.rpc("run_summary", { p_run: id }));
  const rows = await rowsOf(
    user.db.from("run_rows").select("*, results(*, scores(*))").eq("run_id", id).order("position").limit(200),
  );
  const column = (result) => configs.findIndex((config) => config.id === result.config_id);
  const results = rows.flatMap((row) =>
    row.results.sort((a, b) => column(a) - column(b) || a.repeat - b.repeat),
  );
  return { ...run, configs, results };
}

export async function runTask(user, task, extra = {}) {
  return finishedRun(user, (await startTask(user, task, extra)).id);
}

export function numberedRows(count) {
  return Array.from({ length: count }, (_, index) => ({ question: `q${index}` }));
}
