import type { UsedFile } from "../attachments/file-facts.ts";
import { fileTokens } from "../attachments/file-tokens.ts";
import type { Fillable, Filled } from "../conversations/fill-prompt.ts";
import { type SentMessage, withoutParts } from "../conversations/sent-message.ts";
import { LIMITS } from "../limits.ts";
import { BYTES_PER_TOKEN, byteSize } from "../models/input-size.ts";
import { INPUT_COLUMN, isPlaceholder, type Message, promptVariables } from "../prompts/prompt.ts";
import { parseTemplate } from "../prompts/template.ts";
import { fileTypeOf } from "../prompts/variable.ts";

/** What a row's conversation and files add to a prompt. The size of their cells says nothing of that. */
export interface RowShape {
  /** Of the history and the first turn. */
  bytes: number;
  laterTurns: number;
  laterBytes: number;
  files: UsedFile[];
}

export const PLAIN_ROW: RowShape = { bytes: 0, laterTurns: 0, laterBytes: 0, files: [] };

/** A prompt cut down to its placeholders and its file variables. A prompt of plain text has no messages left. */
export function shapingPart({ messages, variable_types }: Fillable): Fillable {
  const templates: Message[] =
    promptVariables(messages).length > 0 ? messages : [{ role: "user", content: `{${INPUT_COLUMN}}` }];
  const kept = templates.flatMap((message): Message[] => {
    if (isPlaceholder(message)) return [{ role: message.role, content: message.content }];
    const content = parseTemplate(message.content)
      .map((part) =>
        part.kind === "variable" && fileTypeOf(part.name, variable_types) ? `{${part.name}}` : "",
      )
      .join("");
    return content ? [{ role: "user", content }] : [];
  });
  return { messages: kept, variable_types };
}

export function shapeOf({ messages, laterTurns }: Filled, files: UsedFile[]): RowShape {
  const size = (some: SentMessage[]): number =>
    some.length > 0 ? byteSize(JSON.stringify(some.map(withoutParts))) : 0;
  return { bytes: size(messages), laterTurns: laterTurns.length, laterBytes: size(laterTurns), files };
}

export function callsFor({ laterTurns }: RowShape, callsInTurn: number): number {
  return Math.min(LIMITS.conversationCalls, (laterTurns + 1) * callsInTurn);
}

/** Tokens, either as they are expected or as they are at most. */
export interface Assumptions {
  isBound: boolean;
  callsInTurn: number;
  /** One reply, when it is sent back. */
  reply: number;
  /** The results of one round of tool calls. */
  results: number;
}

/** The calls of one row, and the tokens that its shape adds to their inputs: to all of them together, and to the last. */
export function conversationSize(
  model: string,
  shape: RowShape,
  { isBound, callsInTurn, reply, results }: Assumptions,
): { calls: number; total: number; last: number } {
  const calls = callsFor(shape, callsInTurn);
  const perToken = isBound ? 1 : BYTES_PER_TOKEN;
  const first = shape.bytes / perToken + fileTokens(model, shape.files)[isBound ? "most" : "expected"];
  const later = shape.laterBytes / perToken;
  const replies = (calls - 1) * reply;
  const toolRounds = calls - Math.ceil(calls / callsInTurn);
  const answers = later + toolRounds * results;
  // Each call resends what came before it. At worst, all that the user and the tools say comes at once.
  const growth = (replies * calls) / 2 + answers * (isBound ? calls - 1 : calls / 2);
  return { calls, total: calls * first + growth, last: first + replies + answers };
}
