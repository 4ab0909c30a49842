import { z } from "zod";
import { isJsonObject, stringifyJson } from "../domain/exact-json.ts";
import type { Adapter } from "./adapters/adapter.ts";

export interface CallPiece {
  index?: number;
  id: string;
  name: string;
  arguments: string;
  signature?: string;
}

/** What a whole answer, or one chunk of a stream, says. */
export interface Completion {
  content: string;
  refusal: string;
  thinking: string;
  calls: CallPiece[];
  hasMessage: boolean;
  finishReason?: string;
  /** As the provider wrote it, for one that fails after it has answered 200. */
  error?: unknown;
}

export const NOTHING: Completion = { content: "", refusal: "", thinking: "", calls: [], hasMessage: false };

const text = z
  .string()
  .nullish()
  .transform((given) => given ?? "");
const textsSchema = z.array(z.object({ text })).transform((parts) => parts.map((part) => part.text).join(""));

/** A part of any other type might be some of the answer, so it is not passed over. */
const partSchema = z.object({
  type: z.enum(["text", "output_text", "refusal", "thinking", "reasoning", "redacted_thinking", "reference"]),
  text,
  refusal: text,
  thinking: z.union([textsSchema, text]),
});
type Part = z.infer<typeof partSchema>;

const callSchema = z.looseObject({
  index: z.number().nullish(),
  id: text,
  function: z
    .object({
      name: text,
      arguments: z
        .union([z.custom(isJsonObject).transform((given) => stringifyJson(given)), text])
        .default(""),
    })
    .nullish(),
});

const messageSchema = z.object({
  content: z.union([z.array(partSchema), text]).default(""),
  refusal: text,
  reasoning_content: text.catch(""),
  reasoning: text.catch(""),
  tool_calls: z.array(callSchema).nullish(),
});

const choiceSchema = z.object({
  finish_reason: text,
  message: messageSchema.nullish(),
  delta: messageSchema.nullish(),
  error: z.unknown().optional(),
});
const bodySchema = z.object({ choices: z.array(choiceSchema).nullish(), error: z.unknown().optional() });

function fromParts(parts: Part[]): Pick<Completion, "content" | "refusal" | "thinking"> {
  const said = { content: "", refusal: "", thinking: "" };
  for (const part of parts) {
    if (part.type === "thinking" || part.type === "reasoning") said.thinking += part.thinking || part.text;
    else said.content += part.text;
    said.refusal += part.refusal;
  }
  return said;
}

function fromMessage(message: z.infer<typeof messageSchema>, adapter: Adapter): Completion {
  const { content, refusal, reasoning_content, reasoning, tool_calls } = message;
  const parts = typeof content === "string" ? { ...NOTHING, content } : fromParts(content);
  return {
    hasMessage: true,
    content: parts.content,
    refusal: refusal || parts.refusal,
    // Some servers give the same thinking under two names.
    thinking: reasoning_content || reasoning || parts.thinking,
    calls: (tool_calls ?? []).map((call) => ({
      index: call.index ?? undefined,
      id: call.id,
      name: call.function?.name ?? "",
      arguments: call.function?.arguments ?? "",
      signature: adapter.signatureOf?.(call),
    })),
  };
}

/** Reads a body or a chunk. A gateway passes on the shapes of whoever is behind it, so every dialect takes them all. */
export function readCompletion(body: unknown, adapter: Adapter): Completion {
  const { data, error } = bodySchema.safeParse(body);
  if (!data) {
    const path = error.issues[0]?.path.join(".");
    throw new Error(path ? `${path} has an unknown shape` : "it is not a chat completion");
  }
  const choice = data.choices?.[0];
  const message = choice?.delta ?? choice?.message;
  return {
    ...(message ? fromMessage(message, adapter) : NOTHING),
    finishReason: choice?.finish_reason || undefined,
    error: data.error ?? choice?.error,
  };
}
