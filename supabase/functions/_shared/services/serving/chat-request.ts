import type { ChatCompletion, ChatRequest } from "../../contract/serving/chat-completion.ts";
import type { StoredPrompt } from "../../contract/serving/saved-prompt.ts";
import { readHistory } from "../../domain/conversations/read-messages.ts";
import { stringifyJson } from "../../domain/exact-json.ts";
import { isBlankMessage, type Message, promptVariables } from "../../domain/prompts/prompt.ts";
import { findVariables } from "../../domain/prompts/template.ts";
import { Refusal } from "../../refusal.ts";
import { requireValues } from "../calls/generate.ts";
import type { Answer } from "../calls/single-call.ts";
import type { Adapted } from "./call-prompt.ts";

const MODEL_NAME = /^prompt:([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?:@([1-9]\d{0,5}))?$/i;

export function readModelName(model: string): { id: string; version?: number } {
  const [, id, version] = MODEL_NAME.exec(model) ?? [];
  if (!id)
    throw new Refusal(
      404,
      'The model must be a saved prompt, as "prompt:ID" or "prompt:ID@VERSION".',
      "model_not_found",
    );
  return { id: id.toLowerCase(), version: version ? Number(version) : undefined };
}

/** The request's messages fill the prompt's history, or else follow its messages. */
function withMessages(
  written: Message[],
  { messages, variables }: ChatRequest,
): Pick<Adapted, "values"> & { messages: Message[] } {
  const cell = stringifyJson(messages);
  const { problem } = readHistory(cell);
  if (problem) throw new Refusal(400, `messages ${problem}`);
  const [history] = findVariables(
    written.filter(({ role }) => role === "history").map(({ content }) => content),
  );
  if (history)
    return {
      messages: written,
      values: messages.length > 0 ? { ...variables, [history]: cell } : { [history]: cell, ...variables },
    };
  if (messages.length === 0) return { messages: written, values: variables };
  if (written.some(({ role }) => role === "turns"))
    throw new Refusal(400, "This prompt plays its own turns, so it takes no messages.");
  const name = promptVariables(written).includes("messages") ? "later_messages" : "messages";
  return {
    messages: [...written, { role: "history", content: `{${name}}` }],
    values: { ...variables, [name]: cell },
  };
}

function formatOf({ response_format: format }: ChatRequest): Partial<StoredPrompt> {
  if (!format) return {};
  if (format.type === "json_schema")
    return { response_format: "schema", response_schema: stringifyJson(format.json_schema.schema) };
  return { response_format: format.type === "text" ? "text" : "json" };
}

/** The saved prompt as this request changes it. The client answers tool calls itself, so no canned result is played. */
export function adaptToChat(prompt: StoredPrompt, request: ChatRequest): Adapted {
  const { messages, values } = withMessages(
    prompt.messages.filter((message) => !isBlankMessage(message)),
    request,
  );
  const tools = [
    ...prompt.tools.map(({ result: _result, ...tool }) => tool),
    ...(request.tools ?? []).map((tool) => tool.function),
  ];
  requireValues(
    promptVariables(messages, tools),
    Object.keys(values),
    ` Send it in the request's "variables" field.`,
  );
  const asked = {
    temperature: request.temperature,
    maxTokens: request.max_completion_tokens ?? request.max_tokens,
    topP: request.top_p,
    frequencyPenalty: request.frequency_penalty,
    presencePenalty: request.presence_penalty,
    stopSequences: typeof request.stop === "string" ? [request.stop] : request.stop,
    seed: request.seed,
    reasoningEffort: request.reasoning_effort,
  };
  const parameters = {
    ...prompt.parameters,
    ...Object.fromEntries(Object.entries(asked).filter(([, value]) => (value ?? null) !== null)),
  };
  return {
    prompt: {
      ...prompt,
      ...formatOf(request),
      messages,
      parameters,
      tools: [...new Map(tools.map((tool) => [tool.name, tool])).values()],
    },
    values,
    toolChoice: request.tool_choice ?? undefined,
  };
}

export function toChoice({
  text,
  preamble,
  toolCalls,
  stopReason,
}: Answer): ChatCompletion["choices"][number] {
  const tool_calls = toolCalls.map(({ id, name, arguments: given }) => ({
    id,
    type: "function" as const,
    function: { name, arguments: given },
  }));
  const refusal = stopReason === "refusal" ? text : null;
  const said =
    tool_calls.length > 0 ? { content: preamble ?? null, tool_calls } : { content: refusal ? null : text };
  return {
    index: 0,
    message: { role: "assistant", refusal, ...said },
    finish_reason: stopReason === "length" ? "length" : tool_calls.length > 0 ? "tool_calls" : "stop",
    logprobs: null,
  };
}

export function toChatUsage({ usage }: Answer): ChatCompletion["usage"] {
  return (
    usage && {
      prompt_tokens: usage.input,
      completion_tokens: usage.output,
      total_tokens: usage.input + usage.output,
      prompt_tokens_details: { cached_tokens: usage.cached },
      completion_tokens_details: { reasoning_tokens: usage.reasoning },
    }
  );
}
