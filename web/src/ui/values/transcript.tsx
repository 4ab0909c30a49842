import { isFilePart, type SentMessage } from "@domain/conversations/sent-message.ts";
import { Button } from "antd";
import { useState, type ReactNode } from "react";
import { countOf } from "../text/count-of.ts";
import { LongText } from "../text/long-text.tsx";
import { Thumbnail } from "./thumbnail.tsx";
import styles from "./values.module.css";

interface Props {
  messages: SentMessage[];
  /** Of each text. */
  limit?: number;
  /** Shows only this many of the last messages, until the others are asked for. */
  last?: number;
  /** Goes before each role. */
  prefix?: string;
}

function speakerOf({ role, toolCallId }: SentMessage, earlier: SentMessage[]): string {
  const calls = earlier.flatMap(({ toolCalls = [] }) => toolCalls);
  const name = role === "tool" && calls.findLast(({ id }) => id === toolCallId)?.name;
  return name ? `tool · ${name}` : role;
}

function Said({ message, limit }: { message: SentMessage; limit: number | undefined }): ReactNode {
  const { content, parts = [content], toolCalls = [], cutOff } = message;
  return (
    <>
      {parts.map((part, index) =>
        isFilePart(part) ? (
          <Thumbnail key={index} source={part.source} />
        ) : (
          part.trim() !== "" && (
            <LongText key={index} text={parts.length > 1 ? part.trim() : part} limit={limit} />
          )
        ),
      )}
      {toolCalls.map((call, index) => (
        <div key={index} className={styles.call}>
          <LongText text={`${call.name}(${call.arguments})`} limit={limit} />
        </div>
      ))}
      {cutOff && <span className={styles.speaker}>Cut off at the token limit</span>}
    </>
  );
}

export function Transcript({ messages, limit, last = Infinity, prefix = "" }: Props): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const hidden = Math.max(0, messages.length - last);
  return (
    <div className={styles.transcript}>
      {hidden > 0 && (
        <Button
          disabled={false}
          type="link"
          size="small"
          className={styles.more}
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? "Hide" : "Show"} {countOf(hidden, "earlier message")}
        </Button>
      )}
      {messages.map(
        (message, index) =>
          (showsAll || index >= hidden) && (
            <div key={index} className={styles.message} data-role={message.role}>
              <div className={styles.speaker}>{prefix + speakerOf(message, messages.slice(0, index))}</div>
              <Said message={message} limit={limit} />
            </div>
          ),
      )}
    </div>
  );
}

/** What was said on the way to an output, folded away. */
export function EarlierSteps({
  steps,
  open,
}: {
  steps: SentMessage[] | null | undefined;
  open?: boolean;
}): ReactNode {
  const earlier = steps ?? [];
  if (earlier.length === 0) return null;
  const tools = [...new Set(earlier.flatMap(({ toolCalls = [] }) => toolCalls.map(({ name }) => name)))];
  return (
    <details className={styles.steps} open={open}>
      <summary>
        {countOf(earlier.length, "earlier message")}
        {tools.length > 0 && `, calling ${tools.join(", ")}`}
      </summary>
      <Transcript messages={earlier} limit={600} />
    </details>
  );
}
