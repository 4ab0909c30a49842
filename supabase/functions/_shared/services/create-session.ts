import type { Db } from "../db/client.ts";
import { asJson } from "../db/json.ts";
import { found, unwrap } from "../db/unwrap.ts";
import type { Tables } from "../domain/database.types.ts";
import { promptProblem } from "../domain/prompt-problems.ts";
import { type Prompt, promptVariables, requiredColumns, variantLabel } from "../domain/prompt.ts";
import { type CreateSession, type Kpi, kpiSchema, type SessionPrompt } from "../domain/session.ts";
import { missingVariables } from "../domain/template.ts";
import { Refusal } from "../refusal.ts";
import type { Catalogue } from "./catalogue.ts";
import { judgeParameters } from "./judge.ts";

type Task = Tables<"tasks">;
type PlannedPrompt = Prompt & { label: string; variant_id: string | null; provider: string; model: string };

const FALLBACK_KPIS = [
  { name: "Helpfulness", goal: "How well does the output do what the input asks for?" },
  { name: "Accuracy", goal: "Is everything that the output states correct and supported by the input?" },
].map((kpi) => kpiSchema.parse(kpi));

function responseFormatOf(
  prompt: SessionPrompt,
  task: Task,
): Pick<Prompt, "response_format" | "response_schema"> {
  const asked = prompt.parameters.responseFormat;
  let format = task.response_format as Prompt["response_format"];
  if (asked === "structured" || (prompt.use_schema && !asked)) format = "schema";
  else if (asked) format = asked;
  else if (prompt.use_schema === false) format = "text";
  const schema = prompt.output_schema || task.response_schema;
  return { response_format: format, response_schema: format === "schema" ? schema : "" };
}

function planPrompt(asked: SessionPrompt, position: number, task: Task, catalogue: Catalogue): PlannedPrompt {
  const label = asked.label ?? variantLabel(position);
  const model = catalogue.choose(asked.provider, asked.model);
  const { responseFormat: _format, ...parameters } = asked.parameters;
  // Message ids belong to the editor; without them, equal prompts are one version.
  const messages = asked.messages.map(({ id: _id, ...message }) => message);
  const prompt = { messages, parameters, tools: asked.functions ?? [], ...responseFormatOf(asked, task) };
  const problem = promptProblem(prompt, model.rules);
  if (problem) throw new Refusal(400, `Instance ${label}: ${problem}`);
  return { ...prompt, label, variant_id: asked.variantId ?? null, provider: model.provider, model: model.id };
}

function planEvaluator(
  kpi: Kpi,
  catalogue: Catalogue,
): Kpi & { provider: string; model: string; parameters: object } {
  const model = catalogue.choose(kpi.provider ?? undefined, kpi.model ?? undefined);
  return { ...kpi, provider: model.provider, model: model.id, parameters: judgeParameters(model.rules) };
}

function checkColumns(prompts: PlannedPrompt[], kpis: Kpi[], columns: string[]): void {
  for (const { label, messages } of prompts) {
    const missing = missingVariables(requiredColumns(messages), columns).map((name) => `"${name}"`);
    if (missing.length === 0) continue;
    const why =
      promptVariables(messages).length > 0
        ? ""
        : " A prompt with no {variable} is sent that column as its last message.";
    throw new Refusal(
      400,
      `The dataset has no column ${missing.join(" or ")}, which Prompt ${label} needs.${why}`,
    );
  }
  for (const { name, expected_column: column } of kpis) {
    if (!column) continue;
    if (missingVariables([column], columns).length > 0) {
      throw new Refusal(400, `The dataset has no column "${column}", which the evaluator "${name}" needs.`);
    }
    const leaking = prompts.find(
      ({ messages }) => missingVariables([column], requiredColumns(messages)).length === 0,
    );
    if (leaking) {
      throw new Refusal(
        400,
        `Prompt ${leaking.label} would be sent "${column}", the expected answer of the evaluator "${name}".`,
      );
    }
  }
}

/** Without a price, no limit can be kept. */
function checkPrices(
  used: Array<{ provider: string; model: string }>,
  catalogue: Catalogue,
  capped: boolean,
): void {
  for (const { provider, model } of used) {
    const { price, payer } = catalogue.choose(provider, model);
    if (price === null && payer === "platform") {
      throw new Refusal(
        400,
        `${model} has no known price, so it cannot run on the shared key. Use your own key, or ask an administrator to add its price.`,
      );
    }
    if (price === null && capped)
      throw new Refusal(400, `${model} has no known price, so a cost cap cannot be kept.`);
  }
}

async function loadDataset(
  db: Db,
  taskId: string,
  datasetId: string | null | undefined,
): Promise<Tables<"datasets">> {
  const datasets = db.from("datasets").select();
  const dataset = found(
    await (datasetId ? datasets.eq("id", datasetId) : datasets.eq("task_id", taskId)).maybeSingle(),
    "Dataset",
  );
  if (dataset.row_count === 0) {
    throw new Refusal(400, "No samples with variable values found in dataset. Please add samples first.");
  }
  return dataset;
}

async function taskKpis(db: Db, taskId: string): Promise<Kpi[]> {
  const rows = unwrap(
    await db.from("evaluators").select().eq("task_id", taskId).order("position").order("created_at"),
  );
  return rows.length > 0 ? rows.map((row) => kpiSchema.parse(row)) : FALLBACK_KPIS;
}

/** Refuses whatever would waste a paid call, takes the snapshot, and gives the new session's id. */
export async function createSession(db: Db, catalogue: Catalogue, request: CreateSession): Promise<string> {
  const task = found(await db.from("tasks").select().eq("id", request.task_id).maybeSingle(), "Task");
  const prompts = request.prompts.map((prompt, position) => planPrompt(prompt, position, task, catalogue));
  const dataset = await loadDataset(db, task.id, request.config.dataset_id);
  const kpis = request.kpis?.length ? request.kpis : await taskKpis(db, task.id);
  const evaluators = kpis.map((kpi) => planEvaluator(kpi, catalogue));
  const configs = prompts.map(({ label, provider, model, parameters }, prompt) => ({
    prompt,
    label,
    provider,
    model,
    parameters,
  }));
  checkColumns(prompts, kpis, dataset.columns);
  checkPrices([...configs, ...evaluators], catalogue, typeof request.config.max_cost === "number");

  const run = {
    id: request.id,
    task_id: task.id,
    dataset_id: dataset.id,
    name: request.name ?? `Evaluation for ${task.name}`,
    description: request.description,
    status: request.status,
    repeats: request.config.repeats,
    max_cost: request.config.max_cost,
    prompts,
    configs,
    evaluators,
  };
  return unwrap(await db.rpc("create_run", { p_run: asJson(run) }));
}
