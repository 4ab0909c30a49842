import type {
  ChatCompletionCreateParamsNonStreaming,
  ChatCompletionMessageParam,
} from "openai/resources/chat/completions";
import type { ModelRules } from "../domain/model.ts";
import { acceptParameters } from "../domain/parameters.ts";
import type { Message, PromptParameters, Tool } from "../domain/prompt.ts";
import { type JsonSchema, strictModeProblem } from "../domain/response-schema.ts";

export type ChatRequest = ChatCompletionCreateParamsNonStreaming;
export type ReplyFormat =
  { type: "text" } | { type: "json" } | { type: "schema"; name: string; schema: JsonSchema };

/** What to ask a model, in our own terms. */
export interface Question {
  messages: Message[];
  parameters: PromptParameters;
  tools: Tool[];
  format: ReplyFormat;
}

function toWireMessage({ role, content, toolCalls, toolCallId }: Message): ChatCompletionMessageParam {
  if (role === "tool") return { role, content, tool_call_id: toolCallId ?? "" };
  if (role !== "assistant" || !toolCalls?.length) return { role, content };
  const tool_calls = toolCalls.map(({ id, ...call }) => ({ id, type: "function" as const, function: call }));
  return { role, content: content || null, tool_calls };
}

function toWireFormat(format: ReplyFormat): ChatRequest["response_format"] {
  if (format.type === "text") return undefined;
  if (format.type === "json") return { type: "json_object" };
  const { name, schema } = format;
  return {
    type: "json_schema",
    json_schema: { name, schema, strict: strictModeProblem(schema) === undefined },
  };
}

/** Fields that are undefined are not sent. */
export function buildRequest(question: Question, model: string, rules: ModelRules): ChatRequest {
  const { accepted } = acceptParameters(question.parameters, rules);
  return {
    model,
    messages: question.messages.map(toWireMessage),
    max_completion_tokens: accepted.maxTokens,
    temperature: accepted.temperature,
    top_p: accepted.topP,
    frequency_penalty: accepted.frequencyPenalty,
    presence_penalty: accepted.presencePenalty,
    stop: accepted.stopSequences,
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- best effort at OpenAI, exact on local servers
    seed: accepted.seed,
    reasoning_effort: accepted.reasoningEffort,
    response_format: toWireFormat(question.format),
    tools:
      question.tools.length > 0
        ? question.tools.map((tool) => ({ type: "function", function: tool }))
        : undefined,
    // Left out, it would follow the logging setting of the key's project.
    store: false,
  };
}

const encoder = new TextEncoder();

/** A token is at least one byte, and the JSON around each message outweighs the tokens that frame it. */
export function inputTokenBound({ messages, tools, response_format }: ChatRequest): number {
  return encoder.encode(JSON.stringify({ messages, tools, response_format })).length;
}

/** The record of what was sent, without the texts that the run's snapshot already holds. */
export function sentParameters({
  messages: _messages,
  tools,
  response_format,
  ...parameters
}: ChatRequest): object {
  return {
    ...parameters,
    response_format: response_format?.type,
    strict: response_format?.type === "json_schema" ? response_format.json_schema.strict : undefined,
    tools: tools?.map((tool) => (tool.type === "function" ? tool.function.name : tool.custom.name)),
  };
}
