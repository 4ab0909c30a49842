import { z } from "zod";
import { messageSchema, SENT_ROLES } from "../prompts/prompt.ts";
import type { FileType } from "../prompts/variable.ts";

/** `source` is a file's reference or a data URL. */
export interface FilePart {
  source: string;
  type: FileType;
}
export type Part = string | FilePart;

/** A message of a transcript. */
export const spokenSchema = messageSchema
  .omit({ id: true })
  .extend({ role: z.enum(SENT_ROLES), cutOff: z.boolean().optional() })
  .meta({ id: "TranscriptMessage" });
export type Spoken = z.infer<typeof spokenSchema>;

/** A message with its variables filled. One that holds files has `parts`, and its content only names them. */
export type SentMessage = Spoken & { parts?: Part[] };

export function isFilePart(part: Part): part is FilePart {
  return typeof part !== "string";
}

export function filesIn(messages: readonly SentMessage[]): FilePart[] {
  return messages.flatMap(({ parts = [] }) => parts.filter(isFilePart));
}

export function withoutParts({ parts: _parts, ...spoken }: SentMessage): Spoken {
  return spoken;
}
