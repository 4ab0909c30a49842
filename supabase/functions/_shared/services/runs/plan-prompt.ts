import { fromApiFormat, toApiFormat } from "../../contract/tasks/api-format.ts";
import type { Tables } from "../../domain/database.types.ts";
import type { ModelRules } from "../../domain/models/model.ts";
import { effectiveFormat } from "../../domain/prompts/effective-format.ts";
import { promptProblem } from "../../domain/prompts/prompt-problems.ts";
import { type FixedPrompt, type Prompt, variantLabel } from "../../domain/prompts/prompt.ts";
import { type FileTypes, fileTypesOf, readVariables } from "../../domain/prompts/variable.ts";
import { toToolFields, toolFieldsProblem, toolsOf, withMaxSteps } from "../../contract/tasks/tool-fields.ts";
import type { SessionPrompt } from "../../contract/runs/session.ts";
import { Refusal } from "../../refusal.ts";
import type { Catalogue } from "../models/catalogue.ts";

type TaskFormat = Pick<Tables<"tasks">, "response_format" | "response_schema">;
export type PlannedPrompt = FixedPrompt & {
  label: string;
  variant_id: string | null;
  provider: string;
  model: string;
};

function responseFormatOf(
  prompt: SessionPrompt,
  task: TaskFormat,
): Pick<Prompt, "response_format" | "response_schema"> {
  const implied = prompt.use_schema ? "schema" : prompt.use_schema === false ? "text" : task.response_format;
  // Unlike a variant, a request that names no format may still bring a schema of its own.
  const asked = {
    response_format: fromApiFormat(prompt.parameters.responseFormat) ?? implied,
    response_schema: prompt.output_schema ?? "",
  };
  return effectiveFormat(asked, task) as Pick<Prompt, keyof TaskFormat>;
}

export function variableTypesOf(
  asked: FileTypes | null | undefined,
  task: { variables: unknown },
): FileTypes | undefined {
  return fileTypesOf(
    asked ? Object.entries(asked).map(([name, type]) => ({ name, type })) : readVariables(task.variables),
  );
}

/** A stored variant, as a request for a session names it. */
export function variantAsPrompt({
  id,
  parameters,
  tools,
  response_format: format,
  response_schema,
  ...variant
}: Tables<"variants">): object {
  return {
    ...variant,
    variantId: id,
    parameters: { ...(parameters as object), responseFormat: toApiFormat(format) },
    ...toToolFields({ tools, parameters }),
    output_schema: format && response_schema,
  };
}

export function checkPrompt(prompt: FixedPrompt, label: string, rules: ModelRules): void {
  const problem = promptProblem(prompt, rules);
  if (problem) throw new Refusal(400, `Instance ${label}: ${problem}`);
}

/** A request's prompt with its model and response format settled. Refused if every call with it would fail. */
export function planPrompt(
  asked: SessionPrompt,
  position: number,
  task: TaskFormat & { variables: unknown },
  catalogue: Catalogue,
): PlannedPrompt {
  const label = asked.label ?? variantLabel(position);
  const model = catalogue.choose(asked.provider, asked.model);
  const { responseFormat: _format, ...parameters } = asked.parameters;
  // Message ids belong to the editor; without them, equal prompts are one version.
  const messages = asked.messages.map(({ id: _id, ...message }) => message);
  const problem = toolFieldsProblem(asked);
  if (problem) throw new Refusal(400, problem);
  const prompt = {
    messages,
    parameters: withMaxSteps(parameters, asked),
    tools: toolsOf(asked),
    variable_types: variableTypesOf(asked.variable_types, task),
    ...responseFormatOf(asked, task),
  };
  checkPrompt(prompt, label, model.rules);
  return { ...prompt, label, variant_id: asked.variantId ?? null, provider: model.provider, model: model.id };
}
