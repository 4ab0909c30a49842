import { LIMITS } from "../limits.ts";
import { type FixedPrompt, isPlaceholder, type RowValues, type ToolCall } from "../prompts/prompt.ts";
import { fillTemplate } from "../prompts/template.ts";
import { DEFAULT_MAX_STEPS, hasResults } from "../prompts/tool.ts";
import { cleanText } from "../text.ts";
import { type Fillable, type Filled, fillPrompt } from "./fill-prompt.ts";
import { type SentMessage, type Spoken, withoutParts } from "./sent-message.ts";

// A conversation is its opening, which the prompt and the row give, and its steps: everything from the model's first reply on.

/** The stop reason of a conversation that ran out of calls before the model had answered. */
export const OUT_OF_STEPS = "max_steps";

interface ModelReply {
  text: string;
  /** What it said beside its tool calls. */
  preamble?: string;
  toolCalls: ToolCall[];
  stopReason: string;
}

export interface Move {
  steps: Spoken[];
  /** Undefined while the conversation goes on. */
  stopReason?: string;
}

/** Whether its outputs have a transcript. */
export function isConversation({ messages, tools }: Pick<FixedPrompt, "messages" | "tools">): boolean {
  return messages.some(isPlaceholder) || hasResults(tools);
}

function countOf(role: Spoken["role"], steps: Spoken[]): number {
  return steps.filter((step) => step.role === role).length;
}

/** Steps are stored without files, so each later turn is taken from the row again. */
export function withSteps({ messages, laterTurns }: Filled, steps: Spoken[]): SentMessage[] {
  const turns = laterTurns.values();
  return [...messages, ...steps.map((step) => (step.role === "user" ? (turns.next().value ?? step) : step))];
}

/** What was said between the opening and the output, which is the last step. */
export function laterMessages(filled: Filled, steps: Spoken[] | null | undefined): SentMessage[] {
  return withSteps(filled, steps?.slice(0, -1) ?? []).slice(filled.messages.length);
}

export function transcriptOf(prompt: Fillable, values: RowValues, steps: Spoken[]): Spoken[] {
  return [...fillPrompt(prompt, values).messages.map(withoutParts), ...steps];
}

export function callsIn(steps: Spoken[]): ToolCall[] {
  return steps.flatMap(({ toolCalls = [] }) => toolCalls);
}

/** Whether the next reply ends the conversation, whatever it says. */
export function isLastCall({ tools }: FixedPrompt, { laterTurns }: Filled, steps: Spoken[]): boolean {
  return !hasResults(tools) && countOf("user", steps) >= laterTurns.length;
}

function toSpoken({ text, preamble = "", toolCalls, stopReason }: ModelReply): Spoken {
  const calls = toolCalls.map(({ id, name, arguments: given, signature }) => ({
    id: cleanText(id),
    name: cleanText(name),
    arguments: cleanText(given),
    ...(signature !== undefined && { signature: cleanText(signature) }),
  }));
  return {
    role: "assistant",
    ...(calls.length > 0
      ? { content: preamble, toolCalls: calls.filter(({ name }) => name) }
      : { content: text }),
    ...(stopReason === "length" && { cutOff: true }),
  };
}

/** Undefined when a tool that was called has no result. */
function toolAnswers({ tools }: FixedPrompt, values: RowValues, calls: ToolCall[]): Spoken[] | undefined {
  const answers = calls.flatMap(({ id, name }): Spoken[] => {
    const result = tools.find((tool) => tool.name === name)?.result;
    return result === undefined
      ? []
      : [{ role: "tool", toolCallId: id, content: cleanText(fillTemplate(result, values)) }];
  });
  return answers.length === calls.length ? answers : undefined;
}

/** What follows a reply: its tools' results, the user's next turn, or the end. */
export function afterReply(
  prompt: FixedPrompt,
  values: RowValues,
  earlier: Spoken[],
  reply: ModelReply,
): Move {
  const { messages, laterTurns } = fillPrompt(prompt, values);
  const said = toSpoken(reply);
  const steps = [...earlier, said];
  const turn = laterTurns[countOf("user", steps)];
  const answers = said.toolCalls && !said.cutOff ? toolAnswers(prompt, values, said.toolCalls) : undefined;
  const next = said.toolCalls ? answers : turn && [{ role: turn.role, content: turn.content }];
  if (!next) {
    // A later answer may rest on one that was cut off.
    const wasCutOff = reply.stopReason === "stop" && steps.some(({ cutOff }) => cutOff);
    return { steps, stopReason: wasCutOff ? "length" : reply.stopReason };
  }
  const thisTurn = steps.slice(steps.findLastIndex(({ role }) => role === "user") + 1);
  const isSpent =
    (answers && countOf("assistant", thisTurn) >= (prompt.parameters.maxSteps ?? DEFAULT_MAX_STEPS)) ||
    countOf("assistant", steps) >= LIMITS.conversationCalls ||
    messages.length + steps.length + next.length > LIMITS.conversationMessages;
  return isSpent ? { steps, stopReason: OUT_OF_STEPS } : { steps: [...steps, ...next] };
}
