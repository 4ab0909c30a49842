import type { ModelRules } from "../models/model.ts";
import { effortFor, isAccepted } from "../models/parameters.ts";
import { hasText, INCOMPLETE_PROMPT, isBlankMessage, type Message, type Prompt } from "./prompt.ts";
import { schemaProblem, vetResponseSchema } from "./schema-problem.ts";
import { toolDefinitions } from "./tool.ts";

function toolOrderProblem(messages: Message[]): string | undefined {
  let unanswered: string[] = [];
  for (const message of messages.filter((candidate) => !isBlankMessage(candidate))) {
    if (message.role === "tool") {
      if (!unanswered.includes(message.toolCallId ?? "")) {
        return "a tool message must answer a tool call of the assistant message before it.";
      }
      unanswered = unanswered.filter((id) => id !== message.toolCallId);
    } else if (unanswered.length > 0) {
      break;
    } else if (message.role === "assistant") {
      unanswered = message.toolCalls?.map((call) => call.id) ?? [];
    }
  }
  const [id] = unanswered;
  return id && `the tool call "${id}" has no tool message that answers it.`;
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
export function promptProblem(prompt: Prompt, rules: ModelRules): string | undefined {
  if (!hasText(prompt)) return INCOMPLETE_PROMPT;
  if (prompt.tools.length > 0 && !isAccepted(rules.takes_tools, effortFor(prompt.parameters, rules))) {
    return rules.takes_tools === "never"
      ? "its model cannot call tools."
      : 'its model calls tools only at reasoning effort "none".';
  }
  return toolOrderProblem(prompt.messages) ?? toolsProblem(prompt) ?? formatProblem(prompt);
}
