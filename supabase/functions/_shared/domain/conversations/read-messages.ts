import { z } from "zod";
import { isSource } from "../attachments/source.ts";
import { asText } from "../datasets/sample-value.ts";
import { tryParseJson } from "../exact-json.ts";
import { SENT_ROLES, toolCallSchema } from "../prompts/prompt.ts";
import { cleanText } from "../text.ts";
import { contentFrom } from "./parts.ts";
import { isFilePart, type Part, type SentMessage } from "./sent-message.ts";

const NOT_A_SOURCE = "Expected a data URL or a file's ref. Assay fetches no address";
// An escape in the JSON can spell a character that Postgres refuses.
const text = z.string().transform(cleanText);
const source = z.string().refine(isSource, NOT_A_SOURCE);

const partSchema = z
  .discriminatedUnion("type", [
    z.object({ type: z.literal("text"), text }),
    z.object({ type: z.literal("image_url"), image_url: z.object({ url: source }) }),
    z.object({ type: z.literal("file"), file: z.object({ file_data: source }) }),
  ])
  .transform((part): Part => {
    if (part.type === "text") return part.text;
    return part.type === "file"
      ? { source: part.file.file_data, type: "file" }
      : { source: part.image_url.url, type: "image" };
  });

const wireCallSchema = z
  .object({
    id: z.string().min(1),
    function: z.object({ name: z.string().min(1), arguments: z.unknown().transform(asText) }),
  })
  .transform(({ id, function: call }) => ({ id, name: call.name, arguments: call.arguments || "{}" }));

/** OpenAI's shape, or that of our own transcripts. */
const messageSchema = z
  .object({
    role: z.enum([...SENT_ROLES, "developer"]),
    content: z.preprocess(
      (given) => (typeof given === "string" ? [{ type: "text", text: given }] : (given ?? [])),
      z.array(partSchema, "Expected a text or a list of parts"),
    ),
    tool_calls: z.array(wireCallSchema).nullish(),
    toolCalls: z.array(toolCallSchema).optional(),
    tool_call_id: z.string().nullish(),
    toolCallId: z.string().optional(),
  })
  .refine(({ role, content }) => role === "user" || !content.some(isFilePart), "Only a user sends files")
  .transform(({ role, content, ...given }): SentMessage => {
    const toolCalls = given.tool_calls ?? given.toolCalls;
    const toolCallId = given.tool_call_id ?? given.toolCallId;
    return {
      role: role === "developer" ? "system" : role,
      ...contentFrom(content),
      ...(toolCalls?.length && { toolCalls }),
      ...(toolCallId && { toolCallId }),
    };
  });

const turnSchema = z.preprocess(
  (given) => (typeof given === "string" ? { role: "user", content: given } : given),
  messageSchema.refine(
    ({ role }) => role === "user",
    "A turn is what the user says. For a whole chat, use the role history",
  ),
);

export type MessageList = { messages: SentMessage[]; problem?: undefined } | { problem: string };

function readList(cell: string, item: z.ZodType<SentMessage>, example: string): MessageList {
  const value = cell.trim() === "" ? [] : tryParseJson(cell);
  if (!Array.isArray(value)) return { problem: `must be a JSON list such as ${example}.` };
  const { data, error } = z.array(item).safeParse(value);
  if (data) return { messages: data };
  const [{ path: [index, ...field], message } = { path: [], message: "" }] = error.issues;
  const place = [`item ${Number(index) + 1}`, field.join(".")].filter(Boolean).join(", ");
  return { problem: `cannot be read at ${place}: ${message}.` };
}

/** A problem goes after the variable's name. An empty cell is no messages. */
export function readHistory(cell: string): MessageList {
  return readList(cell, messageSchema, '[{"role": "user", "content": "Hello"}]');
}

export function readTurns(cell: string): MessageList {
  return readList(cell, turnSchema, '["First question", "Second question"]');
}

/** The messages of a cell that is plainly a conversation. */
export function conversationIn(cell: string): SentMessage[] | undefined {
  if (!/^\s*\[\s*\{/.test(cell) || !cell.includes('"role"')) return undefined;
  const read = readHistory(cell);
  const isSaid = ({ content, toolCalls }: SentMessage): boolean => content !== "" || toolCalls !== undefined;
  return read.problem === undefined && read.messages.some(isSaid) ? read.messages : undefined;
}
