import { isJsonObject, stringifyJson, tryParseJson } from "../exact-json.ts";
import { conversationIn } from "../conversations/read-messages.ts";
import type { NamedRow } from "./named-rows.ts";

/** The keys of a line in OpenAI's chat files. A row with any other is somebody's own table. */
const CHAT_KEYS = new Set(["messages", "tools", "functions", "parallel_tool_calls", "id", "metadata"]);

export const CHAT_NOTE =
  'This is a chat file, so each last assistant message went from "messages" to the column "expected".';

export function hasOnlyChatKeys(keys: string[]): boolean {
  return keys.every((key) => CHAT_KEYS.has(key));
}

/** Takes the answer out of the conversation, so that a model is never sent it. Undefined when it ends with none. */
export function splitAnswer({ name, fields }: NamedRow): NamedRow | undefined {
  const cell = fields.find(([key]) => key === "messages")?.[1] ?? "";
  const written = tryParseJson(cell);
  const given: unknown = Array.isArray(written) ? written.at(-1) : undefined;
  const [last] = (isJsonObject(given) && conversationIn(stringifyJson([given]))) || [];
  if (!Array.isArray(written) || last?.role !== "assistant") return undefined;
  const calls = last.toolCalls?.map((call) => ({
    name: call.name,
    arguments: tryParseJson(call.arguments) ?? call.arguments,
  }));
  return {
    name,
    fields: fields.flatMap((field): NamedRow["fields"] =>
      field[0] === "messages"
        ? [
            ["messages", stringifyJson(written.slice(0, -1))],
            ["expected", calls ? stringifyJson(calls) : last.content],
          ]
        : [field],
    ),
  };
}
