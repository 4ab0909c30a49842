import { EventSourceParserStream } from "eventsource-parser/stream";
import { parseJson } from "../domain/exact-json.ts";
import type { Adapter } from "./adapters/adapter.ts";
import { boundedAnswer, boundedText, discount } from "./bounded-answer.ts";
import { type Completion, readCompletion } from "./completion.ts";
import { BROKEN_OFF, readReply, type Reply } from "./reply.ts";
import { collectStream } from "./stream.ts";
import { readUsage, type Usage } from "./usage.ts";

/** What a 200 held. Its usage is often readable when the rest is not. */
export type Received = { usage: Usage | undefined } & (
  | { ok: true; completion: Completion; reply: Reply }
  | { ok: false; problem: unknown }
);

function parseBody(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    throw new Error("it is not JSON");
  }
}

function keptLength({ content, refusal, thinking, calls }: Completion): number {
  return calls.reduce(
    (sum, call) => sum + call.id.length + call.name.length + call.arguments.length,
    content.length + refusal.length + thinking.length,
  );
}

async function* chunksOf(
  body: NonNullable<Response["body"]>,
  read: (text: string) => Completion,
): AsyncGenerator<Completion> {
  const events = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  for await (const { data } of events) {
    if (data === "[DONE]") return;
    if (data !== "") yield read(data);
  }
}

/** Reads a 200, whole or streamed. A server that was asked for a stream may still answer whole. Never throws. */
export async function receive(
  response: Response,
  adapter: Adapter,
  onText?: (text: string) => void,
  signal?: AbortSignal,
): Promise<Received> {
  const isStream = onText && !response.headers.get("content-type")?.includes("application/json");
  const stream = isStream && boundedAnswer(response, signal);
  let usage: Usage | undefined;
  function read(text: string): Completion {
    const body = parseBody(text);
    usage = readUsage(body, adapter.reportsCost) ?? usage;
    return readCompletion(body, adapter);
  }
  function readEvent(text: string): Completion {
    const chunk = read(text);
    if (stream) discount(stream, text.length - keptLength(chunk));
    return chunk;
  }
  try {
    const completion =
      stream && stream.body
        ? await collectStream(chunksOf(stream.body, readEvent), onText)
        : read(await boundedText(response, signal));
    const reply = readReply(completion, adapter);
    const isPlainAnswer =
      reply.text !== "" && reply.toolCalls.length === 0 && !BROKEN_OFF.includes(reply.stopReason);
    if (!isStream && isPlainAnswer) onText?.(reply.text);
    return { ok: true, completion, reply, usage };
  } catch (problem) {
    return { ok: false, problem, usage };
  }
}
