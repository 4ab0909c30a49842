import type { StoredFormat } from "@domain/prompts/effective-format.ts";
import { stringifyJson } from "@domain/exact-json.ts";
import { isBlankMessage, type Message } from "@domain/prompts/prompt.ts";
import type { StoredPrompt } from "@contract/serving/saved-prompt.ts";
import { toolDefinitions } from "@domain/prompts/tool.ts";
import { formatLabel } from "./response-format.ts";

type Described = Pick<StoredPrompt, "provider" | "model" | "messages" | "parameters" | "tools"> &
  StoredFormat;

function describeMessage({ role, content, toolCalls = [], toolCallId }: Message): string {
  const calls = toolCalls.map((call) => `${call.id}: ${call.name}(${call.arguments})`);
  return [`[${toolCallId ? `${role} ${toolCallId}` : role}]`, content, ...calls].filter(Boolean).join("\n");
}

/** A prompt as texts that can be compared, by title. */
export function describePrompt(prompt: Described): Record<string, string> {
  const parameters = Object.entries<unknown>(prompt.parameters).filter(
    ([, value]) => (value ?? null) !== null,
  );
  return {
    Messages: prompt.messages
      .filter((message) => !isBlankMessage(message))
      .map(describeMessage)
      .join("\n\n"),
    Model: `${prompt.model} (${prompt.provider})`,
    Parameters: parameters.map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join("\n"),
    Tools: toolDefinitions(prompt.tools)
      .map((tool, index) => stringifyJson({ ...tool, result: prompt.tools[index]?.result }, 2))
      .join("\n"),
    "Response format": `${formatLabel(prompt)}\n${prompt.response_schema}`.trim(),
  };
}

export function comparePrompts(
  earlier: Described,
  later: Described,
): Array<{ title: string; before: string; after: string }> {
  const texts = describePrompt(later);
  return Object.entries(describePrompt(earlier)).map(([title, before]) => ({
    title,
    before,
    after: texts[title] ?? "",
  }));
}
