import { randomUUID } from "node:crypto";
import { seededRandom } from "../../../supabase/functions/_shared/domain/random.ts";
import { schemaValue } from "../../../supabase/local/sandbox/schema-value.ts";
import {
  countPromptTokens,
  countTokens,
  endText,
  streamedPieces,
} from "../../../supabase/local/sandbox/tokens.ts";
import { createWriter } from "../../../supabase/local/sandbox/writer.ts";
import { effortOf } from "./models.ts";
import { type ChatBody, textOf } from "./request-shape.ts";

/** `cached` and `cacheWrite` are part of `prompt`, and `reasoning` is part of `completion`. */
interface Usage {
  prompt: number;
  completion: number;
  cached?: number;
  cacheWrite?: number;
  reasoning?: number;
}

/** A successful reply. What is given is sent as it is; what is left out is filled in as a model would. */
export interface Answer {
  content?: string | null;
  refusal?: string;
  toolCalls?: { id?: string; name: string; arguments: string | object }[];
  finishReason?: string;
  /** Null leaves usage out, as some compatible providers do. */
  usage?: Usage | null;
  /** A stream waits for this after its first piece of text. "cut" then drops the connection. */
  midStream?: Promise<unknown>;
}

const REASONING_TOKENS: Record<string, number> = { none: 0, low: 300, medium: 1200, high: 2400, xhigh: 4800 };

function defaultText({ messages, response_format: format }: ChatBody): string {
  const lastUserMessage = messages.findLast((message) => message.role === "user");
  const said = lastUserMessage ? textOf(lastUserMessage) : "";
  if (format?.type === "json_object") return JSON.stringify({ echo: said });
  if (format?.type !== "json_schema") return `echo: ${said}`;
  const random = seededRandom(said);
  return JSON.stringify(schemaValue(format.json_schema.schema, random, createWriter([], random)));
}

/** Hidden reasoning is spent from the token cap first, so a low cap leaves an empty answer that is still billed. */
function defaultAnswer(body: ChatBody) {
  const cap = body.max_completion_tokens ?? body.max_tokens ?? Infinity;
  const reasoning = Math.min(cap, REASONING_TOKENS[effortOf(body)]);
  return { ...endText(defaultText(body), body.stop, cap - reasoning), reasoning };
}

function wireUsage({ prompt, completion, cached = 0, cacheWrite = 0, reasoning = 0 }: Usage) {
  return {
    prompt_tokens: prompt,
    completion_tokens: completion,
    total_tokens: prompt + completion,
    prompt_tokens_details: { cached_tokens: cached, cache_write_tokens: cacheWrite },
    completion_tokens_details: { reasoning_tokens: reasoning },
  };
}

export function buildCompletion(body: ChatBody, answer: Answer) {
  const toolCalls = answer.toolCalls?.map((call, index) => ({
    id: call.id ?? `call_${index + 1}`,
    type: "function",
    function: {
      name: call.name,
      arguments: typeof call.arguments === "string" ? call.arguments : JSON.stringify(call.arguments),
    },
  }));
  const scripted = [answer.content, answer.refusal, toolCalls].some((field) => field !== undefined);
  const { content, finishReason, reasoning } = scripted
    ? { content: answer.content ?? null, finishReason: toolCalls ? "tool_calls" : "stop", reasoning: 0 }
    : defaultAnswer(body);

  const message = { role: "assistant", content, refusal: answer.refusal ?? null, tool_calls: toolCalls };
  const choices = Array.from({ length: body.n ?? 1 }, (_, index) => ({
    index,
    message,
    logprobs: null,
    finish_reason: answer.finishReason ?? finishReason,
  }));
  const written = [content, answer.refusal, toolCalls && JSON.stringify(toolCalls)].join("");
  const counted = {
    prompt: countPromptTokens(body.messages.map(textOf)),
    completion: reasoning + countTokens(written) * choices.length,
    reasoning,
  };
  return {
    id: `chatcmpl-${randomUUID()}`,
    object: "chat.completion",
    created: Math.floor(Date.now() / 1000),
    model: body.model,
    choices,
    usage: answer.usage === null ? undefined : wireUsage(answer.usage ?? counted),
  };
}

/** The same completion as server-sent events. */
export function completionEvents(
  completion: ReturnType<typeof buildCompletion>,
  includeUsage: boolean,
): string[] {
  const head = { ...completion, object: "chat.completion.chunk", usage: includeUsage ? null : undefined };
  const chunks: object[] = completion.choices.flatMap(({ index, message, finish_reason }) => {
    const deltas = [
      { role: "assistant", content: message.content === null ? null : "" },
      ...streamedPieces(message.content ?? "").map((content) => ({ content })),
      ...streamedPieces(message.refusal ?? "").map((refusal) => ({ refusal })),
      ...(message.tool_calls ?? []).map((call, position) => ({ tool_calls: [{ index: position, ...call }] })),
    ];
    return [...deltas.map((delta) => ({ delta, finish_reason: null })), { delta: {}, finish_reason }].map(
      (choice) => ({
        ...head,
        choices: [{ index, ...choice }],
      }),
    );
  });
  if (includeUsage && completion.usage) chunks.push({ ...head, choices: [], usage: completion.usage });
  return [...chunks.map((chunk) => JSON.stringify(chunk)), "[DONE]"].map((data) => `data: ${data}\n\n`);
}
