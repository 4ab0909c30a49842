import { toApiFormat } from "@contract/tasks/api-format.ts";
import { parametersSchema } from "@domain/prompts/prompt.ts";
import type { SavedVersion, StoredPrompt } from "@contract/serving/saved-prompt.ts";
import type { PromptInput } from "@contract/runs/session.ts";
import { toolsOf, toToolFields, withMaxSteps } from "@contract/tasks/tool-fields.ts";

/** From the API's shape to the one that variants and their versions have. */
export function toStoredPrompt({ config, messages, parameters, ...format }: SavedVersion): StoredPrompt {
  const plainFormat = parameters.responseFormat === "json" ? "json" : "text";
  return {
    provider: config.provider,
    model: config.model,
    messages,
    parameters: withMaxSteps(parametersSchema.parse(parameters), config),
    tools: toolsOf(config),
    variable_types: format.variable_types,
    response_format: format.use_schema ? "schema" : plainFormat,
    response_schema: format.output_schema,
  };
}

/** It states its response format, or the task's would apply. */
export function toSessionPrompt(saved: SavedVersion): PromptInput {
  const { provider, model, messages, parameters, tools, ...format } = toStoredPrompt(saved);
  return {
    provider,
    model,
    messages,
    parameters: { ...parameters, responseFormat: toApiFormat(format.response_format) },
    ...toToolFields({ tools, parameters }),
    variable_types: format.variable_types,
    output_schema: format.response_schema,
  };
}
