import { checkModelParameters } from "./models.ts";
import { Rejection } from "./rejection.ts";
import { type ChatBody, type Message, readChatBody, textOf } from "./request-shape.ts";
import { strictSchemaProblem } from "./strict-schema.ts";

function checkAllAnswered(unanswered: Set<string>): void {
  if (unanswered.size === 0) return;
  const message = `An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'. Unanswered: ${[...unanswered].join(", ")}`;
  throw new Rejection(message, "messages");
}

function checkConversation(messages: Message[]): void {
  let unanswered = new Set<string>();
  for (const [index, message] of messages.entries()) {
    if (message.role === "tool") {
      if (unanswered.delete(message.tool_call_id)) continue;
      const problem =
        "Messages with role 'tool' must be a response to a preceding message with 'tool_calls'.";
      throw new Rejection(problem, `messages[${index}].role`);
    }
    checkAllAnswered(unanswered);
    if (message.role !== "assistant") continue;
    if (message.content == null && !message.tool_calls) {
      throw new Rejection(
        "An assistant message needs 'content' or 'tool_calls'.",
        `messages[${index}].content`,
      );
    }
    unanswered = new Set(message.tool_calls?.map((call) => call.id));
  }
  checkAllAnswered(unanswered);
}

function checkCombinations(body: ChatBody): void {
  const needs = [
    ["stream_options", "stream"],
    ["tool_choice", "tools"],
    ["parallel_tool_calls", "tools"],
    ["top_logprobs", "logprobs"],
  ] as const;
  for (const [param, needed] of needs) {
    if (body[param] == null || body[needed]) continue;
    throw new Rejection(`The '${param}' parameter is only allowed with '${needed}'.`, param);
  }
  if (body.max_tokens != null && body.max_completion_tokens != null) {
    const message = "Setting 'max_tokens' and 'max_completion_tokens' at the same time is not supported.";
    throw new Rejection(message, "max_tokens", "invalid_parameter_combination");
  }
}

function checkResponseFormat({ response_format: format, messages }: ChatBody): void {
  if (format?.type === "json_object" && !messages.some((message) => /json/i.test(textOf(message)))) {
    const message =
      "'messages' must contain the word 'json' in some form, to use 'response_format' of type 'json_object'.";
    throw new Rejection(message, "messages");
  }
  if (format?.type !== "json_schema" || !format.json_schema.strict) return;
  const problem = strictSchemaProblem(format.json_schema.schema);
  if (!problem) return;
  throw new Rejection(
    `Invalid schema for response_format '${format.json_schema.name}': ${problem}.`,
    "response_format",
  );
}

function checkTools({ tools = [] }: ChatBody): void {
  for (const [index, { function: tool }] of tools.entries()) {
    const problem = tool.strict && tool.parameters && strictSchemaProblem(tool.parameters);
    if (!problem) continue;
    const param = `tools[${index}].function.parameters`;
    throw new Rejection(
      `Invalid schema for function '${tool.name}': ${problem}.`,
      param,
      "invalid_function_parameters",
    );
  }
}

/** Throws the Rejection that OpenAI would answer this chat completion request with. */
export function validateChatRequest(received: unknown): ChatBody {
  const body = readChatBody(received);
  checkModelParameters(body);
  checkCombinations(body);
  checkConversation(body.messages);
  checkResponseFormat(body);
  checkTools(body);
  return body;
}
