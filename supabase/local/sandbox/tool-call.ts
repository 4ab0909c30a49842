import { stringifyJson } from "../../functions/_shared/domain/exact-json.ts";
import { stemsOf } from "./labels.ts";
import type { Random } from "../../functions/_shared/domain/random.ts";
import type { ChatRequest } from "./request.ts";
import { schemaValue } from "./schema-value.ts";
import type { Writer } from "./writer.ts";

export interface ToolCall {
  id: string;
  type: "function";
  function: { name: string; arguments: string };
}

/** Answers a user with the tool that shares most words with their message, if any does. A tool's result gets an answer. */
export function chooseToolCall(
  { messages, tools }: ChatRequest,
  random: Random,
  writer: Writer,
): ToolCall | undefined {
  const last = messages.at(-1);
  if (last?.role !== "user" || !tools?.length) return undefined;
  const subject = stemsOf(last.content);
  const [best] = random
    .shuffle(tools)
    .map(({ function: tool }) => ({
      ...tool,
      shared: [...stemsOf(`${tool.name} ${tool.description ?? ""}`)].filter((stem) => subject.has(stem))
        .length,
    }))
    .sort((a, b) => b.shared - a.shared);
  if (!best?.shared) return undefined;
  const given = stringifyJson(best.parameters ? schemaValue(best.parameters, random, writer) : {});
  return { id: `call_${messages.length}`, type: "function", function: { name: best.name, arguments: given } };
}
