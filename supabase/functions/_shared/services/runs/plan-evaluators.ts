import type { Db } from "../../db/client.ts";
import { sameJson } from "../../domain/evaluators/checks/same-json.ts";
import { unwrap } from "../../db/unwrap.ts";
import { evaluatorVariables } from "../../domain/evaluators/evaluator-template.ts";
import {
  asksModel,
  isPairwise,
  type Kpi,
  evaluatorProblem,
  evaluatorSchema,
} from "../../domain/evaluators/evaluator.ts";
import { type Prompt, type PromptParameters, requiredColumns } from "../../domain/prompts/prompt.ts";
import { columnFor, missingVariables } from "../../domain/prompts/template.ts";
import { columnsToStore } from "../../domain/prompts/variable-columns.ts";
import { Refusal } from "../../refusal.ts";
import { readStoredEvaluator } from "../evaluators/stored-evaluator.ts";
import type { Catalogue } from "../models/catalogue.ts";
import { judgeParameters } from "../calls/judge.ts";
import { activeEvaluators, promptsOf, type StoredRun } from "./read-run.ts";
import { checkSight, surveyRows } from "./survey-rows.ts";

export type PlannedEvaluator = Kpi & { variables: string[]; parameters: PromptParameters | null };

/** What the evaluators will score. Null columns mean that the samples are still to come. */
export interface Scored {
  task_id: string;
  columns: string[] | null;
  prompts: Array<Pick<Prompt, "messages" | "tools"> & { label: string }>;
}

const FALLBACK_EVALUATORS = [
  { name: "Helpfulness", goal: "How well does the output do what the input asks for?" },
  { name: "Accuracy", goal: "Is everything that the output states correct and supported by the input?" },
].map((kpi) => evaluatorSchema.parse(kpi));

async function taskEvaluators(db: Db, taskId: string): Promise<Kpi[]> {
  const rows = unwrap(
    await db.from("evaluators").select().eq("task_id", taskId).order("position").order("created_at"),
  );
  return rows.length > 0 ? rows.map(readStoredEvaluator) : FALLBACK_EVALUATORS;
}

function expectedColumn({ name, expected_column: wanted }: Kpi, { columns, prompts }: Scored): string | null {
  if (!wanted) return null;
  const column = columns ? columnFor(wanted, columns) : wanted;
  if (!column)
    throw new Refusal(400, `The dataset has no column "${wanted}", which the evaluator "${name}" needs.`);
  const leaking = prompts.find(({ messages, tools }) =>
    columnFor(wanted, columnsToStore(requiredColumns(messages, tools), columns)),
  );
  if (leaking) {
    throw new Refusal(
      400,
      `Prompt ${leaking.label} would be sent "${wanted}", the expected answer of the evaluator "${name}".`,
    );
  }
  return column;
}

/** The columns that its rubric or text is filled from. */
function columnsOf(kpi: Kpi, { columns }: Scored): string[] {
  const variables = evaluatorVariables(kpi);
  const [unknown] = columns ? missingVariables(variables, columns) : [];
  if (unknown === undefined) return columnsToStore(variables, columns);
  throw new Refusal(
    400,
    `The dataset has no column "${unknown}", which the evaluator "${kpi.name}" needs. For the text itself, write \\{${unknown}}.`,
  );
}

function planEvaluator(kpi: Kpi, scored: Scored, catalogue: Catalogue): PlannedEvaluator {
  const problem = evaluatorProblem(kpi);
  if (problem) throw new Refusal(400, `Evaluator "${kpi.name}": ${problem}`);
  const expected_column = expectedColumn(kpi, scored);
  const variables = columnsOf(kpi, scored).filter((column) => column !== expected_column);
  const planned = { ...kpi, expected_column, variables };
  if (!asksModel(kpi.type)) return { ...planned, provider: null, model: null, parameters: null };
  const { provider, id: model, rules } = catalogue.choose(kpi.provider ?? undefined, kpi.model ?? undefined);
  return { ...planned, provider, model, parameters: judgeParameters(rules) };
}

/** The request's evaluators, else the task's, each checked against the prompts and the columns. */
export async function planEvaluators(
  db: Db,
  catalogue: Catalogue,
  scored: Scored,
  asked?: Kpi[],
): Promise<PlannedEvaluator[]> {
  const kpis = asked?.length ? asked : await taskEvaluators(db, scored.task_id);
  return kpis.map((kpi) => planEvaluator(kpi, scored, catalogue));
}

/** For a run that no command will attend. Said now, before its outputs have been paid for. */
export function refuseCodeEvaluators(evaluators: Array<{ type: string; name: string }>): void {
  const own = evaluators.find(({ type }) => type === "code");
  if (own)
    throw new Refusal(
      400,
      `The evaluator "${own.name}" is your own code, which only assay eval can run, from its file.`,
    );
}

/** Refuses a run in which a pairwise judge could show nothing, and gives what else there is to say of it. */
export function checkPairwise(evaluators: Kpi[], configs: number, stopsEarly: boolean): string[] {
  const judge = evaluators.find(isPairwise);
  if (!judge) return [];
  if (stopsEarly)
    throw new Refusal(
      400,
      `"${judge.name}" is a pairwise judge, whose test needs every row. Run it without early stopping.`,
    );
  if (configs > 1) return [];
  const alone = `"${judge.name}" compares two outputs, and only one configuration is run here.`;
  if (evaluators.every(isPairwise)) throw new Refusal(400, `${alone} Add a prompt or a model.`);
  return [`${alone} It will not be asked.`];
}

/** Own code that has scored the run keeps its scores. No command is there to run any other. */
export async function planRescore(
  db: Db,
  catalogue: Catalogue,
  run: StoredRun,
  asked?: Kpi[],
): Promise<PlannedEvaluator[]> {
  const prompts = promptsOf(run);
  const planned = await planEvaluators(db, catalogue, { ...run, prompts }, asked);
  const hasScored = ({ options, expected_column }: PlannedEvaluator): boolean =>
    activeEvaluators(run).some(
      (old) => old.expected_column === expected_column && sameJson(old.options, options),
    );
  refuseCodeEvaluators(planned.filter((evaluator) => !hasScored(evaluator)));
  checkPairwise(planned, run.run_configs.length, run.early_stop);
  const surveys = await surveyRows(db, run.workspace_id, { p_run: run.id }, prompts);
  checkSight(catalogue, planned, surveys);
  return planned;
}
