import type { NewSession } from "../../contract/runs/session.ts";
import type { Db } from "../../db/client.ts";
import { isConversation } from "../../domain/conversations/steps.ts";
import { formatCount } from "../../domain/format.ts";
import { LIMITS } from "../../domain/limits.ts";
import { misreadVariables, textVariables } from "../../domain/prompts/misread-variables.ts";
import { hasResults } from "../../domain/prompts/tool.ts";
import { isOwnCode } from "../../domain/runs/own-code.ts";
import { callsFor } from "../../domain/runs/row-shape.ts";
import { Refusal } from "../../refusal.ts";
import type { Catalogue } from "../models/catalogue.ts";
import type { RunPlan } from "./run-plan.ts";
import { checkSight, firstRows, type RowSource, type Survey, surveyRows } from "./survey-rows.ts";

type Plan = Pick<RunPlan, "task" | "dataset" | "prompts" | "configs" | "evaluators">;

const ROWS_FOR_HINTS = 3;

function faultWarnings({ shapes, faults }: Survey, label: string, rows: number): string[] {
  const seen = shapes.length + faults.length;
  const [first] = faults;
  const fault = first && `Sample ${first.number}: ${first.problem}`;
  if (fault && shapes.length === 0 && seen === rows)
    throw new Refusal(400, `No sample can be sent to Prompt ${label}. ${fault}`);
  return [
    fault &&
      `${formatCount(faults.length)} of ${formatCount(seen)} samples cannot be sent, and will be errors. ${fault}`,
    seen > 0 &&
      seen < rows &&
      `The conversations and files of the first ${formatCount(seen)} samples stand for all in the estimate. A cost cap holds regardless.`,
  ].filter((warning) => typeof warning === "string");
}

function toolWarnings(prompt: Plan["prompts"][number]): string[] {
  const { label, messages, tools } = prompt;
  const goesOn =
    isConversation(prompt) && (hasResults(tools) || messages.some(({ role }) => role === "turns"));
  const unanswered = tools.filter(({ result }) => result === undefined).map(({ name }) => name);
  return goesOn && unanswered.length > 0
    ? [
        `In Prompt ${label}, a call of ${unanswered.join(" or ")} has no result, so it ends the conversation and is the output.`,
      ]
    : [];
}

function conversationWarnings(
  { shapes, endsAnswered }: Survey,
  { label, tools }: Plan["prompts"][number],
): string[] {
  const most = LIMITS.conversationCalls;
  return [
    hasResults(tools) &&
      shapes.some(({ laterTurns }) => 2 * (laterTurns + 1) > most) &&
      `A conversation ends after ${most} model calls. With tools, Prompt ${label} may not reach the last turn of its longest samples.`,
    endsAnswered &&
      `Prompt ${label} ends with an assistant message from the sample. If that is the expected answer, the model is sent it: import the file with its last reply as expected.`,
  ].filter((warning) => typeof warning === "string");
}

/** The database counts a conversation as one call. */
function checkCallCount({ configs, evaluators }: Plan, surveys: Survey[], outputs: number): void {
  const judges = evaluators.filter(({ model }) => model).length;
  const turns = surveys.map(({ shapes }) =>
    shapes.reduce((sum, shape) => sum + callsFor(shape, 1) / shapes.length, 0),
  );
  if (turns.every((mean) => mean < 1.001)) return;
  const calls = Math.round(
    configs.reduce((sum, { prompt }) => sum + outputs * ((turns[prompt] || 1) + judges), 0),
  );
  if (calls > LIMITS.runCalls)
    throw new Refusal(
      400,
      `This run needs ${formatCount(calls)} model calls; the limit is ${formatCount(LIMITS.runCalls)}.`,
    );
}

/** Looks at the rows before anything is paid for: refuses a run that could only fail, and says what will be odd. */
export async function checkRows(
  db: Db,
  catalogue: Catalogue,
  plan: Plan,
  { table, config }: NewSession,
): Promise<Pick<RunPlan, "surveys" | "warnings">> {
  const { task, dataset, prompts, configs, evaluators } = plan;
  const source: RowSource = table ?? { p_dataset: dataset.id };
  const rows = table?.rows.length ?? dataset.row_count;
  const written = prompts.filter((prompt) => !isOwnCode(prompt));
  const [surveys, first] = await Promise.all([
    surveyRows(db, task.workspace_id, source, prompts),
    firstRows(db, source, written.flatMap(textVariables), ROWS_FOR_HINTS),
  ]);
  checkCallCount(plan, surveys, rows * config.repeats);
  const warnings = [
    ...surveys.flatMap((survey, index) => {
      const models = configs.filter((each) => each.prompt === index && !isOwnCode(each));
      return [
        ...faultWarnings(survey, prompts[index]?.label ?? "", rows),
        ...checkSight(catalogue, models, [survey]),
        ...prompts.slice(index, index + 1).flatMap((prompt) => conversationWarnings(survey, prompt)),
      ];
    }),
    ...checkSight(catalogue, evaluators, surveys),
    ...written.flatMap(toolWarnings),
    ...written.flatMap((prompt) => misreadVariables(prompt, first).map(({ advice }) => advice)),
  ];
  return { surveys, warnings: [...new Set(warnings)] };
}
