import type { SessionTarget } from "../../contract/runs/session.ts";
import type { Kpi } from "../../domain/evaluators/evaluator.ts";
import { DEFAULT_PARAMETERS } from "../../domain/prompts/prompt.ts";
import { isVariableName } from "../../domain/prompts/template.ts";
import type { GridConfig } from "../../domain/runs/grid.ts";
import { CODE_PROVIDER, isOwnCode, targetColumns, targetMessages } from "../../domain/runs/own-code.ts";
import { Refusal } from "../../refusal.ts";
import { type PlannedPrompt, variableTypesOf } from "./plan-prompt.ts";
import { asksModel } from "../../domain/evaluators/evaluator.ts";

interface PlannedTargets {
  prompts: Array<PlannedPrompt & { variables: string[]; code_version: string | null }>;
  configs: GridConfig[];
  warnings: string[];
}

interface Surroundings {
  task: { variables: unknown };
  columns: string[] | null;
  evaluators: Kpi[];
  /** How many prompts come before the targets. */
  after: number;
  isCapped: boolean;
}

/** For whatever needs a prompt and a model to send it to. */
export function refuseOwnCode(config: { provider: string; label: string }, action: string): void {
  if (isOwnCode(config))
    throw new Refusal(400, `${config.label} is your own code, not a prompt, so it cannot be ${action} here.`);
}

function warningsAbout(inputs: string[], { evaluators, isCapped }: Surroundings): string[] {
  const isJudged = evaluators.some(({ type }) => asksModel(type));
  const unseen = inputs.filter((name) => !isVariableName(name)).map((name) => `"${name}"`);
  return [
    isCapped && "The cost cap covers the calls that Assay makes, and not what your own code spends.",
    isJudged &&
      `The estimate takes your own code's answers, with their context, to be under ${DEFAULT_PARAMETERS.maxTokens} tokens.`,
    isJudged &&
      unseen.length > 0 &&
      `Judges are not shown the column ${unseen.join(" or ")}. Rename it, using only letters, digits and spaces.`,
  ].filter((warning) => warning !== false);
}

/** A target is stored as a prompt under a provider of its own, so that all that reads a run reads it too. */
export function planTargets(targets: SessionTarget[], around: Surroundings): PlannedTargets {
  if (targets.length === 0) return { prompts: [], configs: [], warnings: [] };
  const inputs = targetColumns(around.columns ?? [], around.evaluators);
  if (inputs.length === 0)
    throw new Refusal(400, "A target needs samples, with a column that is not an expected answer.");
  const prompts = targets.map(({ label, name, version, earlier_commit, reuse, variable_types }) => ({
    label,
    variant_id: null,
    provider: CODE_PROVIDER,
    model: name,
    messages: targetMessages(inputs),
    parameters: DEFAULT_PARAMETERS,
    tools: [],
    variable_types: variableTypesOf(variable_types, around.task),
    response_format: "text" as const,
    response_schema: "",
    variables: inputs,
    code_version: version ?? null,
    earlier_commit,
    reuse: reuse ?? false,
  }));
  const configs = prompts.map(({ label, provider, model, parameters }, index) => ({
    prompt: around.after + index,
    label,
    provider,
    model,
    parameters,
    temperature: null,
  }));
  return { prompts, configs, warnings: warningsAbout(inputs, around) };
}
