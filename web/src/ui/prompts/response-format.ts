import { effectiveFormat, type StoredFormat } from "@domain/prompts/effective-format.ts";
import { RESPONSE_FORMATS } from "@domain/prompts/prompt.ts";
import type { StoredPrompt } from "@contract/serving/saved-prompt.ts";

export const MODES = {
  task: { label: "Same as the task", hint: "This prompt follows the task's response format" },
  text: { label: "Text", hint: "The model replies in free text." },
  json: {
    label: "JSON (no schema)",
    hint: 'The model replies with a JSON object of any shape. A message must contain the word "JSON".',
  },
  schema: { label: "Formatting (schema)", hint: "The model replies with JSON that fits this schema." },
};
export type Mode = keyof typeof MODES;

export function modeOf({ response_format }: StoredFormat): Mode {
  return RESPONSE_FORMATS.find((format) => format === response_format) ?? "task";
}

export function formatLabel(format: StoredFormat): string {
  return MODES[modeOf(format)].label;
}

export const FOLLOW_TASK: StoredFormat = { response_format: null, response_schema: "" };

/** A version holds the format that was used, not where it came from. One equal to the task's follows the task. */
export function followingTask(
  prompt: StoredPrompt,
  task: StoredFormat,
): Omit<StoredPrompt, keyof StoredFormat> & StoredFormat {
  const inherited = effectiveFormat(FOLLOW_TASK, task);
  const follows =
    prompt.response_format === inherited.response_format &&
    prompt.response_schema === inherited.response_schema;
  return follows ? { ...prompt, ...FOLLOW_TASK } : prompt;
}
