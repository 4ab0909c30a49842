import type { Message } from "../prompts/prompt.ts";

/** Providers refuse a tool message with no call, and a call with no tool message. */
export function toolOrderProblem(messages: Message[]): string | undefined {
  let unanswered: string[] = [];
  for (const message of messages) {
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
