import { parametersSchema } from "@domain/prompt.ts";
import type { SavedVersion, StoredPrompt } from "@domain/saved-prompt.ts";

/** From the API's shape to the one that variants and their versions have. */
export function toStoredPrompt({ config, messages, parameters, ...format }: SavedVersion): StoredPrompt {
  const plainFormat = parameters.responseFormat === "json" ? "json" : "text";
  return {
    provider: config.provider,
    model: config.model,
    messages,
    parameters: parametersSchema.parse(parameters),
    tools: config.functions,
    response_format: format.use_schema ? "schema" : plainFormat,
    response_schema: format.output_schema,
  };
}
