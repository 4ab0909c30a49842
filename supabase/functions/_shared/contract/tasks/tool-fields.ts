import { z } from "zod";
import { asText } from "../../domain/datasets/sample-value.ts";
import { LIMITS } from "../../domain/limits.ts";
import type { PromptParameters } from "../../domain/prompts/prompt.ts";
import {
  DEFAULT_MAX_STEPS,
  type Tool,
  toolDefinitionsSchema,
  toolSchema,
  toolsSchema,
} from "../../domain/prompts/tool.ts";

// A stored tool holds its own result, and the limit on steps is a stored parameter. The API has a field for each.

const RESULTS = "By a tool's name, what a call of it gets back. The text may hold variables";
const STEPS = "The most model calls in one turn, while tools are answered";
const stepsSchema = z.number().int().min(1).max(LIMITS.conversationCalls);

export const askedToolFields = {
  functions: z
    .array(toolSchema.omit({ result: true }))
    .max(LIMITS.promptTools)
    .nullish(),
  tool_results: z.record(z.string(), z.unknown().transform(asText)).nullish().describe(RESULTS),
  max_steps: stepsSchema.nullish().describe(STEPS),
};

export const answeredToolFields = {
  functions: toolDefinitionsSchema,
  tool_results: z.record(z.string(), z.string()).default({}).describe(RESULTS),
  max_steps: stepsSchema.default(DEFAULT_MAX_STEPS).describe(STEPS),
};

export interface ToolFields {
  functions?: unknown[] | null;
  tool_results?: Record<string, unknown> | null;
  max_steps?: number | null;
}

export function toToolFields(prompt: { tools: unknown; parameters: unknown }): {
  functions: Tool[];
  tool_results: Record<string, string>;
  max_steps: number;
} {
  const tools = toolsSchema.parse(prompt.tools);
  return {
    functions: tools.map(({ result: _result, ...tool }) => tool),
    tool_results: Object.fromEntries(
      tools.flatMap(({ name, result }) => (result === undefined ? [] : [[name, result]])),
    ),
    max_steps: (prompt.parameters as Partial<PromptParameters>).maxSteps ?? DEFAULT_MAX_STEPS,
  };
}

export function toolsOf({ functions, tool_results }: ToolFields): Tool[] {
  const results = new Map(Object.entries(tool_results ?? {}));
  return toolsSchema
    .parse(functions ?? [])
    .map((tool) => (results.has(tool.name) ? { ...tool, result: asText(results.get(tool.name)) } : tool));
}

/** The default is not stored, so that equal prompts are one version. */
export function withMaxSteps<Parameters extends object>(
  parameters: Parameters,
  { max_steps }: ToolFields,
): Parameters & { maxSteps?: number } {
  return max_steps && max_steps !== DEFAULT_MAX_STEPS ? { ...parameters, maxSteps: max_steps } : parameters;
}

/** A misspelt name would leave its tool unanswered without a word. */
export function toolFieldsProblem(fields: ToolFields): string | undefined {
  const names = toolsOf(fields).map(({ name }) => name);
  const stray = Object.keys(fields.tool_results ?? {}).find((name) => !names.includes(name));
  return stray === undefined ? undefined : `tool_results: The prompt has no tool "${stray}".`;
}
