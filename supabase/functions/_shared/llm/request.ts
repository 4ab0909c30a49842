import type {
  ChatCompletionContentPart,
  ChatCompletionMessageParam,
} from "openai/resources/chat/completions";
import { stringifyJson } from "../domain/exact-json.ts";
import { byteSize } from "../domain/models/input-size.ts";
import type { ModelRules } from "../domain/models/model.ts";
import { acceptParameters } from "../domain/models/parameters.ts";
import type { SentMessage } from "../domain/conversations/sent-message.ts";
import type { PromptParameters } from "../domain/prompts/prompt.ts";
import { type JsonSchema, strictModeProblem } from "../domain/prompts/response-schema.ts";
import type { ToolDefinition } from "../domain/prompts/tool.ts";
import type { Adapter, Listing } from "./adapters/adapter.ts";
import type { ChatRequest } from "./adapters/shapes.ts";
import type { Connection } from "./connection.ts";
import { adapterFor, rulesFor } from "./dialect.ts";
import { plainSchema } from "./plain-schema.ts";
import type { FileData, WholeRequest } from "./request-body.ts";

export type ReplyFormat =
  | { type: "text" }
  | { type: "json" }
  /** `bounded` takes the schema's place where lengths are enforced. */
  | { type: "schema"; name: string; schema: JsonSchema; bounded?: JsonSchema };

/** A PDF has a name. */
export interface LoadedFile {
  data: FileData;
  pdfName?: string;
}

/** `loaded` is its parts once their files have been read. Until then, a request only names them. */
export type AskedMessage = SentMessage & { loaded?: Array<string | LoadedFile> };

/** What to ask a model, in our own terms. */
export interface Question {
  messages: AskedMessage[];
  parameters: PromptParameters;
  tools: ToolDefinition[];
  format: ReplyFormat;
  toolChoice?: ChatRequest["tool_choice"];
}

function toWirePart(part: string | LoadedFile, { imageDetail }: Adapter): ChatCompletionContentPart {
  if (typeof part === "string") return { type: "text", text: part };
  const { pdfName } = part;
  const url = part.data.mark;
  return pdfName === undefined
    ? { type: "image_url", image_url: { url, detail: imageDetail } }
    : { type: "file", file: { filename: pdfName, file_data: url } };
}

function toWireMessage(
  { role, content, loaded, toolCalls, toolCallId }: AskedMessage,
  adapter: Adapter,
): ChatCompletionMessageParam {
  if (loaded && role === "user") {
    // Anthropic refuses a part that is only white space.
    const parts = loaded.filter((part) => typeof part !== "string" || part.trim() !== "");
    return { role, content: parts.map((part) => toWirePart(part, adapter)) };
  }
  if (role === "tool") return { role, content, tool_call_id: toolCallId ?? "" };
  if (role !== "assistant" || !toolCalls?.length) return { role, content };
  const tool_calls = toolCalls.map(({ id, signature, ...call }) => ({
    id,
    type: "function" as const,
    function: call,
    ...adapter.signCall?.(signature),
  }));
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

/** The format as the model can be held to it. Undefined when it cannot. */
function enforcedFormat(format: ReplyFormat, rules: ModelRules): ReplyFormat | undefined {
  if (format.type === "text") return format;
  if (format.type === "json") {
    if (rules.enforces_json_mode === false)
      return { type: "schema", name: "json", schema: { type: "object" } };
    return rules.takes_loose_json === false ? undefined : format;
  }
  if (rules.takes_schema === false) return undefined;
  if (rules.enforces_length && format.bounded) return { ...format, schema: format.bounded };
  const schema = rules.takes_loose_json === false ? plainSchema(format.schema) : format.schema;
  return schema && { ...format, schema };
}

/** A JSON format that cannot be enforced is asked for in words. */
function withAcceptedFormat(question: Question, rules: ModelRules): Question {
  const { format, messages } = question;
  const enforced = enforcedFormat(format, rules);
  if (enforced) return { ...question, format: enforced };
  const shape =
    format.type === "schema" ? ` It must fit this JSON Schema: ${stringifyJson(format.schema)}` : "";
  const instruction = {
    role: "system",
    content: `Reply with one JSON object and nothing else.${shape}`,
  } as const;
  return { ...question, messages: [instruction, ...messages], format: { type: "text" } };
}

/** The request in the connection's dialect. Fields that are undefined are not sent. */
export function buildRequest(
  asked: Question,
  connection: Connection,
  model: string,
  catalogued?: ModelRules,
  listing?: Listing,
): WholeRequest {
  const rules = rulesFor(connection, model, catalogued, listing);
  const adapter = adapterFor(connection, model);
  const question = withAcceptedFormat(asked, rules);
  const { accepted } = acceptParameters(question.parameters, rules);
  const common: ChatRequest = {
    model,
    messages: question.messages.map((message) => toWireMessage(message, adapter)),
    max_tokens: accepted.maxTokens,
    temperature: accepted.temperature,
    top_p: accepted.topP,
    frequency_penalty: accepted.frequencyPenalty,
    presence_penalty: accepted.presencePenalty,
    stop: accepted.stopSequences,
    // oxlint-disable-next-line typescript/no-deprecated -- best effort at OpenAI, exact on local servers
    seed: accepted.seed,
    reasoning_effort: accepted.reasoningEffort,
    response_format: toWireFormat(question.format),
    tools:
      question.tools.length > 0
        ? question.tools.map((tool) => ({ type: "function", function: tool }))
        : undefined,
    tool_choice: question.tools.length > 0 ? question.toolChoice : undefined,
  };
  const files = question.messages.flatMap(({ loaded = [] }) =>
    loaded.flatMap((part) => (typeof part === "string" ? [] : part.data)),
  );
  return { ...(adapter.request?.(common) ?? common), ...(files.length > 0 && { files }) };
}

/** A token is at least one byte, and the JSON around each message outweighs the tokens that frame it. */
export function inputTokenBound({ messages, tools, response_format }: ChatRequest): number {
  return byteSize(stringifyJson({ messages, tools, response_format }));
}

/** The record of what was sent, without the texts that the run's snapshot already holds. */
export function sentParameters({
  messages: _messages,
  files: _files,
  tools,
  response_format,
  ...parameters
}: WholeRequest): object {
  return {
    ...parameters,
    response_format: response_format?.type,
    strict: response_format?.type === "json_schema" ? response_format.json_schema.strict : undefined,
    tools: tools?.map((tool) => (tool.type === "function" ? tool.function.name : tool.custom.name)),
  };
}
