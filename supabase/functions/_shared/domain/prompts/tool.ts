import { z } from "zod";
import { isJsonObject, stringifyJson, tryParseJson } from "../exact-json.ts";
import { LIMITS } from "../limits.ts";

/** A tool's JSON Schema, given as itself or as its text. */
const parametersSchema = z.preprocess(
  (given) => (typeof given === "string" ? tryParseJson(given) : given),
  z
    .custom<Record<string, unknown>>(isJsonObject, "Expected a JSON Schema, as an object")
    .meta({ type: "object", additionalProperties: {} }),
);

/** As a model and the API's clients get it. */
const toolDefinitionSchema = z.object({
  name: z.string().regex(/^[\w-]{1,64}$/, "A tool's name takes up to 64 letters, digits, _ and -"),
  description: z.string().optional(),
  parameters: parametersSchema.optional(),
});
export const toolDefinitionsSchema = z.array(toolDefinitionSchema);

/** As a prompt holds it. The schema is text, because jsonb would sort its properties, and their order steers a model. */
export const toolSchema = toolDefinitionSchema.extend({
  /** What a call of it gets back. It may hold variables. */
  result: z.string().optional(),
  parameters: parametersSchema.transform((schema) => stringifyJson(schema)).optional(),
});
export const toolsSchema = z.array(toolSchema).max(LIMITS.promptTools);

export type Tool = z.infer<typeof toolSchema>;
export type ToolDefinition = z.infer<typeof toolDefinitionSchema>;

export const DEFAULT_MAX_STEPS = 8;

export function hasResults(tools: Tool[]): boolean {
  return tools.some(({ result }) => result !== undefined);
}

export function toolDefinitions(tools: Tool[]): ToolDefinition[] {
  return toolDefinitionsSchema.parse(tools);
}
