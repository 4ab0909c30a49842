import { z } from "zod";
import { callerWarning } from "../../domain/prompts/caller-warning.ts";
import type { Message } from "../../domain/prompts/prompt.ts";

export const callerWarningsSchema = z
  .array(z.string())
  .optional()
  .describe(
    "How this change breaks the callers of the version that was live. The change is made all the same",
  );

/** The field to add to an answer. Either prompt is absent while nothing is live. */
export function callerWarnings(
  before: Message[] | undefined,
  after: Message[] | undefined,
): { warnings?: string[] } {
  const warning = before && after && callerWarning(before, after);
  return warning ? { warnings: [warning] } : {};
}
