import { parseJson, stringifyJson } from "../domain/exact-json.ts";
import type { ToolCall } from "../domain/prompts/prompt.ts";
import { cleanText, truncate } from "../domain/text.ts";
import { joinThoughts, splitThinking } from "../domain/models/thinking.ts";
import type { Adapter } from "./adapters/adapter.ts";
import type { CallPiece, Completion } from "./completion.ts";

export interface Reply {
  /** The answer, without the thinking. Tool calls are in it as JSON. */
  text: string;
  thinking: string;
  /** The same calls, as a later message would hold them. */
  toolCalls: ToolCall[];
  /** What the model said beside those calls, if anything. */
  preamble?: string;
  /** The provider's finish reason, or "refusal". */
  stopReason: string;
}

/** The stop reasons of an answer that must not be used, however much of it came. */
export const BROKEN_OFF = ["content_filter", "error"];

/** The stop reason of an answer that its reader stopped. */
export const STOPPED = "stopped";

function parseOrKeep(json: string): unknown {
  try {
    return parseJson(json);
  } catch {
    return json;
  }
}

function toToolCall({ id, name, arguments: given, signature }: CallPiece, position: number): ToolCall {
  return { id: id || `call_${position + 1}`, name, arguments: given || "{}", signature };
}

function textOf(content: string, toolCalls: ToolCall[]): string {
  if (toolCalls.length === 0) return content;
  const calls = toolCalls.map((call) => ({ name: call.name, arguments: parseOrKeep(call.arguments) }));
  return stringifyJson({ ...(content && { content }), tool_calls: calls }, 2);
}

function stopReasonOf(completion: Completion, isUnclosed: boolean, adapter: Adapter): string {
  const { finishReason = "stop", error, refusal, calls } = completion;
  // A provider may add its own cause, as in "content_filter: PROHIBITED_CONTENT".
  const reason =
    adapter.stopReason?.(finishReason) ??
    BROKEN_OFF.find((name) => finishReason.startsWith(name)) ??
    finishReason;
  if (BROKEN_OFF.includes(reason)) return reason;
  if (error) return "error";
  if (refusal) return "refusal";
  if (isUnclosed) return "length";
  return reason === "stop" && calls.length > 0 ? "tool_calls" : truncate(cleanText(reason), 40);
}

/** Throws when the completion holds no answer. The texts are cleaned, so one reply cannot fail a whole batch. */
export function readReply(completion: Completion, adapter: Adapter): Reply {
  const { thinking, answer, isUnclosed } = splitThinking(completion.content);
  const stopReason = stopReasonOf(completion, isUnclosed, adapter);
  const toolCalls = completion.calls.map(toToolCall);
  if (![...BROKEN_OFF, "length"].includes(stopReason)) {
    if (!completion.hasMessage) throw new Error("it holds no message");
    if (toolCalls.some(({ name }) => name === "")) throw new Error("a tool call has no name");
  }
  return {
    text: cleanText(completion.refusal || textOf(answer, toolCalls)),
    thinking: cleanText(joinThoughts([completion.thinking, thinking])),
    toolCalls,
    ...(toolCalls.length > 0 && answer !== "" && { preamble: cleanText(answer) }),
    stopReason,
  };
}
