import type { Db } from "../../db/client.ts";
import { asJson } from "../../db/json.ts";
import { found, unwrap } from "../../db/unwrap.ts";
import type { Json, Tables } from "../../domain/database.types.ts";
import { expandGrid } from "../../domain/runs/grid.ts";
import { LIMITS } from "../../domain/limits.ts";
import { promptVariables, requiredColumns } from "../../domain/prompts/prompt.ts";
import { type CreateSession, type NewSession, NO_SAMPLES } from "../../contract/runs/session.ts";
import { missingVariables } from "../../domain/prompts/template.ts";
import { columnsToStore } from "../../domain/prompts/variable-columns.ts";
import { Refusal } from "../../refusal.ts";
import type { Catalogue } from "../models/catalogue.ts";
import { checkPrices } from "./check-prices.ts";
import { planBaseline } from "./plan-baseline.ts";
import { checkPairwise, planEvaluators, refuseCodeEvaluators } from "./plan-evaluators.ts";
import { checkPrompt, type PlannedPrompt, planPrompt } from "./plan-prompt.ts";
import { planTargets } from "./plan-targets.ts";
import { checkRows } from "./check-rows.ts";
import type { RunPlan } from "./run-plan.ts";

/** One statement copies this many rows as fast as a step does. */
const FEW_ROWS = 400;

/** The dataset's own names for the columns that a prompt needs. */
function columnsOf({ label, messages, tools }: PlannedPrompt, columns: string[] | null): string[] {
  const needed = requiredColumns(messages, tools);
  const missing = columns ? missingVariables(needed, columns).map((name) => `"${name}"`) : [];
  if (missing.length === 0) return columnsToStore(needed, columns);
  const why =
    promptVariables(messages).length > 0
      ? ""
      : " A prompt with no {variable} is sent that column as its last message.";
  throw new Refusal(
    400,
    `The dataset has no column ${missing.join(" or ")}, which Prompt ${label} needs.${why}`,
  );
}

/** With no dataset named, the task's samples may be empty: a client can add samples to the session itself. */
async function loadDataset(
  db: Db,
  task: Tables<"tasks">,
  { config }: CreateSession,
): Promise<Tables<"datasets">> {
  const datasets = db.from("datasets").select().eq("workspace_id", task.workspace_id);
  const wanted = config.dataset_id ? datasets.eq("id", config.dataset_id) : datasets.eq("task_id", task.id);
  const dataset = found(await wanted.maybeSingle(), "Dataset");
  if (config.dataset_id && dataset.row_count === 0) {
    throw new Refusal(400, NO_SAMPLES);
  }
  return dataset;
}

/** A grid replaces each prompt's model, which then need not be reachable. It is still the model of the prompt's version. */
function planPrompts(
  { prompts, config }: CreateSession,
  task: Tables<"tasks">,
  catalogue: Catalogue,
): PlannedPrompt[] {
  const [standIn] = config.models;
  return prompts.map((asked, position) => {
    const onModel = { ...asked, ...(standIn && { provider: standIn.provider, model: standIn.model }) };
    const planned = {
      ...planPrompt(onModel, position, task, catalogue),
      earlier_commit: asked.earlier_commit,
      reuse: asked.reuse,
    };
    if (!standIn || !asked.model) return planned;
    return { ...planned, model: asked.model, provider: asked.provider ?? catalogue.providerOf(asked.model) };
  });
}

function planConfigs(
  prompts: PlannedPrompt[],
  { config, targets }: CreateSession,
  catalogue: Catalogue,
): ReturnType<typeof expandGrid> {
  const onModels = prompts.map((prompt) => {
    const models = (config.models.length > 0 ? config.models : [prompt]).map(({ provider, model }) =>
      catalogue.choose(provider, model),
    );
    for (const { rules } of models) checkPrompt(prompt, prompt.label, rules);
    return { ...prompt, models };
  });
  const asked = prompts.length * (config.models.length || 1) * (config.temperatures.length || 1);
  // Some may merge, but a grid far past the limit is not worth expanding to find out.
  const grid = asked <= 4 * LIMITS.runConfigs ? expandGrid(onModels, config.temperatures) : undefined;
  const count = (grid?.configs.length ?? asked) + targets.length;
  if (count === 0) throw new Refusal(400, "prompts: A session needs at least one prompt or target.");
  if (grid && count <= LIMITS.runConfigs) return grid;
  throw new Refusal(400, `This run has ${count} configurations; the limit is ${LIMITS.runConfigs}.`);
}

/** Settles everything about a session, and refuses whatever would waste a paid call. It stores nothing. */
export async function planRun(db: Db, catalogue: Catalogue, request: NewSession): Promise<RunPlan> {
  const task = found(await db.from("tasks").select().eq("id", request.task_id).maybeSingle(), "Task");
  const planned = planPrompts(request, task, catalogue);
  const dataset = await loadDataset(db, task, request);
  const columns = request.table?.columns ?? (dataset.row_count > 0 ? dataset.columns : null);
  const prompts = planned.map((prompt) => ({ ...prompt, variables: columnsOf(prompt, columns) }));
  const evaluators = await planEvaluators(
    db,
    catalogue,
    { task_id: task.id, columns, prompts },
    request.kpis,
  );
  if (!request.kpis?.length) refuseCodeEvaluators(evaluators);
  const grid = planConfigs(prompts, request, catalogue);
  const isCapped = typeof request.config.max_cost === "number";
  await checkPrices(db, [...grid.configs, ...evaluators], catalogue, isCapped);
  const own = planTargets(request.targets, { task, columns, evaluators, after: prompts.length, isCapped });
  const configs = [...grid.configs, ...own.configs];
  const plan = { task, dataset, prompts: [...prompts, ...own.prompts], configs, evaluators };
  const unpaired = checkPairwise(evaluators, configs.length, request.config.early_stop);
  const { surveys, warnings } = await checkRows(db, catalogue, plan, request);
  return {
    ...plan,
    surveys,
    warnings: [...grid.warnings, ...own.warnings, ...unpaired, ...warnings],
    ...planBaseline(request.config, configs),
  };
}

/** Undefined when the dataset changed meanwhile, or another request took the session's id. */
async function createInSteps(db: Db, p_run: Json): Promise<string | undefined> {
  const p_copy = crypto.randomUUID();
  const id = unwrap(await db.rpc("create_run", { p_run, p_copy }));
  for (;;) {
    const state = unwrap(await db.rpc("copy_run_rows", { p_copy }));
    if (state !== "more") return state === "done" ? id : undefined;
  }
}

/** Takes the snapshot, and gives the new session's id. */
export async function createRun(db: Db, catalogue: Catalogue, request: NewSession): Promise<string> {
  const { task, dataset, surveys: _surveys, ...plan } = await planRun(db, catalogue, request);
  const { id, name = `Evaluation for ${task.name}`, description, status, config, source, table } = request;
  const models = config.models.map((choice) => (choice.provider ? choice : choice.model));
  const run = {
    ...config,
    models,
    ...plan,
    id,
    name,
    description,
    status,
    source,
    task_id: task.id,
    dataset_id: dataset.id,
    table,
  };
  const p_run = asJson(run);
  const staged = !table && dataset.row_count > FEW_ROWS ? await createInSteps(db, p_run) : undefined;
  return staged ?? unwrap(await db.rpc("create_run", { p_run }));
}
