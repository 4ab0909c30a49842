import { stringifyJson } from "../../functions/_shared/domain/exact-json.ts";
import { chooseLabel } from "./labels.ts";
import type { SandboxModel } from "./models.ts";
import { type Random, seededRandom } from "../../functions/_shared/domain/random.ts";
import type { ChatRequest } from "./request.ts";
import { schemaValue } from "./schema-value.ts";
import { countPromptTokens, countTokens, type Ending, endText } from "./tokens.ts";
import { chooseToolCall, type ToolCall } from "./tool-call.ts";
import { findTopics } from "./topics.ts";
import { createWriter } from "./writer.ts";

const ENOUGH_TOPICS = 3;

export interface Reply {
  content: string;
  finishReason: Ending["finishReason"] | "tool_calls";
  toolCalls?: ToolCall[];
  id: string;
  delayMs: number;
  usage: { prompt_tokens: number; completion_tokens: number; total_tokens: number };
}

/** A paragraph that repeats the system message is a reminder, not a subject. */
function withoutReminders({ role, content }: ChatRequest["messages"][number], request: ChatRequest): string {
  const system = request.messages.find((message) => message.role === "system");
  if (role === "system" || !system) return content;
  const said = new Set(system.content.split("\n\n"));
  return content
    .split("\n\n")
    .filter((paragraph) => !said.has(paragraph))
    .join("\n\n");
}

/** The latest message sets the subject; earlier ones are drawn on only when it says little. */
function conversationTopics(request: ChatRequest): string[] {
  const topics = new Set<string>();
  for (const message of request.messages.toReversed()) {
    for (const topic of findTopics(withoutReminders(message, request))) topics.add(topic);
    if (topics.size >= ENOUGH_TOPICS) break;
  }
  return [...topics];
}

function wholeText(request: ChatRequest, model: SandboxModel, random: Random): string {
  const writer = createWriter(conversationTopics(request), random);
  const format = request.response_format;
  if (format?.type === "json_schema")
    return stringifyJson(schemaValue(format.json_schema.schema, random, writer));
  const texts = request.messages.map(({ content }) => content);
  const answer = chooseLabel(texts, random) ?? writer.answer(random.integer(...model.points));
  return format?.type === "json_object" ? JSON.stringify({ topic: writer.topic(), answer }) : answer;
}

export function composeReply(request: ChatRequest, model: SandboxModel): Reply {
  // The cap, the stops and streaming stay out of the seed: they cut or deliver an answer, and never change it.
  const { messages, response_format, temperature, top_p, seed } = request;
  const random = seededRandom(
    JSON.stringify([model.id, messages, response_format, temperature, top_p, seed]),
  );
  const tokenCap = request.max_completion_tokens ?? request.max_tokens ?? Infinity;
  const call =
    request.tools && chooseToolCall(request, random, createWriter(conversationTopics(request), random));
  const ending = call
    ? { content: "", finishReason: "tool_calls" as const, toolCalls: [call] }
    : endText(wholeText(request, model, random), request.stop, tokenCap);
  const prompt = countPromptTokens(messages.map((message) => message.content));
  const completion = call
    ? Math.min(tokenCap, countTokens(call.function.name + call.function.arguments))
    : countTokens(ending.content);
  return {
    ...ending,
    id: `chatcmpl-sandbox-${random.integer(0, 2 ** 32).toString(36)}`,
    delayMs: random.integer(...model.delayMs),
    usage: { prompt_tokens: prompt, completion_tokens: completion, total_tokens: prompt + completion },
  };
}
