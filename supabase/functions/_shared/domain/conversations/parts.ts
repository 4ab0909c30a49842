import { markOf } from "../attachments/source.ts";
import { isFilePart, type Part, type SentMessage } from "./sent-message.ts";

/** A message's content from its pieces. Texts that follow each other become one. */
export function contentFrom(pieces: Part[]): Pick<SentMessage, "content" | "parts"> {
  const content = pieces.map((piece) => (isFilePart(piece) ? markOf(piece.source) : piece)).join("");
  if (!pieces.some(isFilePart)) return { content };
  const parts: Part[] = [];
  for (const piece of pieces) {
    const last = parts.at(-1);
    if (typeof piece === "string" && typeof last === "string") parts[parts.length - 1] = last + piece;
    else parts.push(piece);
  }
  return { content, parts };
}
