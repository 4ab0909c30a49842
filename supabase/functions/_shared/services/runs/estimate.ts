import { z } from "zod";
import type { Db } from "../../db/client.ts";
import { asJson } from "../../db/json.ts";
import { unwrap } from "../../db/unwrap.ts";
import { callGroups, type Workload } from "../../domain/runs/estimate.ts";
import { fixedPromptSchema, parametersSchema, type RowValues } from "../../domain/prompts/prompt.ts";
import { runSummarySchema } from "../../domain/runs/run-summary.ts";
import { type Estimate, estimateSchema } from "../../contract/runs/session.ts";
import { findReading, findVariables } from "../../domain/prompts/template.ts";
import type { RunPlan } from "./run-plan.ts";
import type { PlannedEvaluator } from "./plan-evaluators.ts";
import { activeEvaluators, promptsOf, type StoredRun } from "./read-run.ts";
import { surveyRows } from "./survey-rows.ts";
import { isPairwise, pairwiseCalls } from "../../domain/evaluators/evaluator.ts";

interface Estimated extends Pick<Workload, "rows" | "repeats" | "configs" | "isGenerated"> {
  workspaceId: string;
  taskId: string;
  source: { p_dataset: string } | { p_run: string };
  evaluators: unknown[];
  warnings: string[];
}

const ROWS_FOR_PATHS = 10;

const columnSizesSchema = z.array(z.object({ name: z.string(), total: z.number(), largest: z.number() }));
const judgeSchema = z.object({
  type: z.string(),
  options: z.record(z.string(), z.unknown()),
  provider: z.string(),
  model: z.string(),
  parameters: parametersSchema,
  name: z.string(),
  goal: z.string(),
  instructions: z.string(),
  expected_column: z.string().nullish(),
  outputs: z.number().optional(),
});

const wholeAnswerCheckSchema = z.object({
  type: z.enum(["exact", "json_fields"]),
  expected_column: z.string(),
});

/** How long this task's answers were lately: on the same model if it has been run, else on any. */
async function usualOutputs(db: Db, taskId: string): Promise<(model: string) => number | undefined> {
  const runs = unwrap(
    await db
      .from("runs")
      .select("summary")
      .eq("task_id", taskId)
      .eq("status", "completed")
      .order("created_at", { ascending: false })
      .limit(5),
  );
  const known = runs
    .flatMap(({ summary }) => runSummarySchema.pick({ configs: true }).safeParse(summary).data?.configs ?? [])
    .filter((config) => config.avg_output_tokens !== null);
  return (model) =>
    (known.find((config) => config.model === model) ?? known[0])?.avg_output_tokens ?? undefined;
}

/** Only a path needs them: the size of a whole column is known. */
async function rowsForPaths(
  db: Db,
  source: Estimated["source"],
  { columns, configs, judges }: Pick<Workload, "columns" | "configs" | "judges">,
): Promise<RowValues[]> {
  const prompts = configs.flatMap(({ prompt }) => [
    ...prompt.messages.map(({ content }) => content),
    ...prompt.tools.map(({ result = "" }) => result),
  ]);
  const variables = findVariables([...prompts, ...judges.map(({ rubric }) => rubric)]);
  const names = columns.map(({ name }) => name);
  if (!variables.some((name) => findReading(name, names)?.steps.length)) return [];
  const rows =
    "p_run" in source
      ? db.from("run_rows").select("variable_values").eq("run_id", source.p_run)
      : db.from("dataset_rows").select("variable_values").eq("dataset_id", source.p_dataset);
  return unwrap(await rows.order("position").limit(ROWS_FOR_PATHS)).map(
    ({ variable_values }) => variable_values as RowValues,
  );
}

async function estimate(
  db: Db,
  { workspaceId, taskId, source, evaluators, warnings, ...work }: Estimated,
): Promise<Estimate> {
  const [sizes, usualOutput] = await Promise.all([db.rpc("column_sizes", source), usualOutputs(db, taskId)]);
  const workload: Workload = {
    ...work,
    columns: columnSizesSchema.parse(unwrap(sizes)),
    configs: work.configs.map((config) => ({
      ...config,
      usualOutput: config.usualOutput ?? usualOutput(config.model),
    })),
    answerColumn: evaluators.flatMap((evaluator) => wholeAnswerCheckSchema.safeParse(evaluator).data ?? [])[0]
      ?.expected_column,
    // A check has no model, and costs nothing.
    judges: evaluators
      .flatMap((evaluator) => judgeSchema.safeParse(evaluator).data ?? [])
      .map((judge) => ({
        ...judge,
        rubric: judge.name + judge.goal + judge.instructions,
        ...(isPairwise(judge) && {
          isPairwise: true,
          outputs: judge.outputs ?? work.rows * work.repeats * pairwiseCalls(judge, work.configs.length),
        }),
      })),
  };
  const groups = callGroups({ ...workload, someRows: await rowsForPaths(db, source, workload) });
  if (groups.length === 0) return { calls: 0, cost_expected: 0, cost_max: 0, warnings };
  const costs = unwrap(
    await db.rpc("price_calls", { p_calls: asJson(groups), p_workspace: workspaceId }),
  ) as object;
  return estimateSchema.parse({
    ...costs,
    calls: groups.reduce((total, { calls }) => total + calls, 0),
    warnings,
  });
}

export function estimatePlan(
  db: Db,
  { task, dataset, prompts, configs, surveys, ...plan }: RunPlan,
  repeats: number,
): Promise<Estimate> {
  return estimate(db, {
    ...plan,
    workspaceId: task.workspace_id,
    taskId: task.id,
    source: { p_dataset: dataset.id },
    rows: dataset.row_count,
    repeats,
    configs: configs.map((config) => ({
      ...config,
      prompt: fixedPromptSchema.parse(prompts[config.prompt]),
      shapes: surveys[config.prompt]?.shapes,
    })),
  });
}

async function workOf(db: Db, run: StoredRun): Promise<Estimated> {
  const prompts = promptsOf(run);
  const surveys = await surveyRows(db, run.workspace_id, { p_run: run.id }, prompts);
  return {
    workspaceId: run.workspace_id,
    taskId: run.task_id,
    source: { p_run: run.id },
    rows: run.row_count,
    repeats: run.repeats,
    evaluators: activeEvaluators(run),
    warnings: run.warnings,
    configs: run.run_configs.map((config) => {
      const index = prompts.findIndex(({ id }) => id === config.prompt_id);
      const parameters = parametersSchema.parse(config.parameters);
      return {
        ...config,
        parameters,
        prompt: fixedPromptSchema.parse(prompts[index]),
        shapes: surveys[index]?.shapes,
      };
    }),
  };
}

export async function estimateRun(db: Db, run: StoredRun): Promise<Estimate> {
  return estimate(db, await workOf(db, run));
}

/** Only judges cost anything, and only on the outputs that they have not scored before. */
export async function estimateRescore(
  db: Db,
  run: StoredRun,
  evaluators: PlannedEvaluator[],
): Promise<Estimate> {
  const answer = await db.rpc("outputs_to_rescore", { p_run: run.id, p_evaluators: asJson(evaluators) });
  const outputs = z.array(z.number()).parse(unwrap(answer));
  const measured = runSummarySchema.pick({ configs: true }).safeParse(run.summary).data?.configs ?? [];
  const work = await workOf(db, run);
  return estimate(db, {
    ...work,
    isGenerated: true,
    warnings: [],
    evaluators: evaluators.map((evaluator, index) => ({ ...evaluator, outputs: outputs[index] })),
    configs: work.configs.map((config, index) => ({
      ...config,
      usualOutput:
        measured.find(({ id }) => id === run.run_configs[index]?.id)?.avg_output_tokens ?? undefined,
    })),
  });
}
