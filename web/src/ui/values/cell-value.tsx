import { sourcesIn } from "@domain/attachments/source.ts";
import { conversationIn } from "@domain/conversations/read-messages.ts";
import { truncate } from "@domain/text.ts";
import type { ReactNode } from "react";
import { LongText } from "../text/long-text.tsx";
import { Thumbnails } from "./thumbnail.tsx";
import { Transcript } from "./transcript.tsx";

const SHOWN_MESSAGES = 2;
const SHOWN_LENGTH = 100;

export function isPlainText(cell: string): boolean {
  return !sourcesIn(cell)?.length && !conversationIn(cell);
}

/** A row's value as what it is: files, a conversation or a text. */
export function CellValue({ text, limit = SHOWN_LENGTH }: { text: string; limit?: number }): ReactNode {
  const sources = sourcesIn(text);
  if (sources?.length) return <Thumbnails sources={sources} />;
  const messages = conversationIn(text);
  if (messages) return <Transcript messages={messages} limit={limit} last={SHOWN_MESSAGES} />;
  return <LongText text={text} limit={limit} moreLabel="See full" />;
}

/** The same in one line. Of a conversation, that is its last message. */
export function CellLine({ text, limit }: { text: string; limit: number }): ReactNode {
  const sources = sourcesIn(text);
  if (sources?.length) return <Thumbnails small sources={sources} />;
  const last = conversationIn(text)?.at(-1);
  return <span className="mono">{truncate(last ? `${last.role}: ${last.content}` : text, limit)}</span>;
}
