import type { ModelRules } from "../models/model.ts";
import { effortFor, isAccepted } from "../models/parameters.ts";
import { toolOrderProblem } from "../conversations/tool-order.ts";
import {
  type FixedPrompt,
  hasText,
  INCOMPLETE_PROMPT,
  isBlankMessage,
  isPlaceholder,
  type Message,
  type Prompt,
} from "./prompt.ts";
import { findVariables, parseTemplate } from "./template.ts";
import { fileTypeOf } from "./variable.ts";
import { schemaProblem, vetResponseSchema } from "./schema-problem.ts";
import { toolDefinitions } from "./tool.ts";

function placeholderProblem(written: Message[]): string | undefined {
  for (const { role, content } of written.filter(isPlaceholder)) {
    const parts = parseTemplate(content.trim());
    if (parts.length !== 1 || parts[0]?.kind !== "variable")
      return `a ${role} message must be one variable and nothing else, such as {${role === "turns" ? "questions" : "chat"}}.`;
  }
  return written.slice(0, -1).some(({ role }) => role === "turns")
    ? "a turns message must be the last message, since the conversation goes on from it."
    : undefined;
}

function filePlaceProblem({ messages, tools, variable_types }: FixedPrompt): string | undefined {
  const elsewhere = [
    ...messages.filter(({ role }) => role !== "user").map(({ content }) => content),
    ...tools.map(({ result = "" }) => result),
  ];
  const name = findVariables(elsewhere).find((variable) => fileTypeOf(variable, variable_types));
  return name && `{${name}} is a file, and models take files only in user messages.`;
}

function formatProblem({ response_format, response_schema, messages }: Prompt): string | undefined {
  if (response_format === "json" && !messages.some((message) => /json/i.test(message.content))) {
    return 'the JSON response format needs the word "JSON" in a message.';
  }
  if (response_format !== "schema") return undefined;
  const read = vetResponseSchema(response_schema);
  return read.ok ? undefined : `its response schema is not usable. ${read.problem}`;
}

function toolsProblem({ tools }: Prompt): string | undefined {
  for (const { name, parameters } of toolDefinitions(tools)) {
    const problem = parameters && schemaProblem(parameters);
    if (problem) return `the parameters of its tool "${name}" are not a usable schema. ${problem}`;
  }
  return undefined;
}

/** What would make every call with this prompt fail, so that it can be said before any is paid for. */
export function promptProblem(prompt: FixedPrompt, rules: ModelRules): string | undefined {
  if (!hasText(prompt)) return INCOMPLETE_PROMPT;
  if (prompt.tools.length > 0 && !isAccepted(rules.takes_tools, effortFor(prompt.parameters, rules))) {
    return rules.takes_tools === "never"
      ? "its model cannot call tools."
      : 'its model calls tools only at reasoning effort "none".';
  }
  const written = prompt.messages.filter((message) => !isBlankMessage(message));
  return (
    placeholderProblem(written) ??
    filePlaceProblem(prompt) ??
    toolOrderProblem(written) ??
    toolsProblem(prompt) ??
    formatProblem(prompt)
  );
}
