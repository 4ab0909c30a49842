import { z } from "zod";
import type { Message } from "../../domain/prompts/prompt.ts";
import { type ToolFields, toolsOf } from "../tasks/tool-fields.ts";
import { type CalledPrompt, callerWarning } from "../../domain/prompts/caller-warning.ts";

export const callerWarningsSchema = z
  .array(z.string())
  .optional()
  .describe(
    "How this change breaks the callers of the version that was live. The change is made all the same",
  );

/** The field to add to an answer. Either prompt is absent while nothing is live. */
export function callerWarnings(
  before: CalledPrompt | undefined,
  after: CalledPrompt | undefined,
): { warnings?: string[] } {
  const warning = before && after && callerWarning(before, after);
  return warning ? { warnings: [warning] } : {};
}

export function calledPrompt({
  messages,
  config,
}: {
  messages: Message[];
  config: ToolFields;
}): CalledPrompt {
  return { messages, tools: toolsOf(config) };
}
