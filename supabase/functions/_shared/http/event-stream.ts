import type { Context } from "hono";
import { z } from "zod";
import { stringifyJson } from "../domain/exact-json.ts";
import { StreamStopped } from "../stream-stopped.ts";
import { answerError } from "./errors.ts";

export const streamQuery = z.object({
  stream: z.stringbool().default(false),
  stop_on_close: z.stringbool().default(false).describe("Closing the stream also stops the model"),
});

const encoder = new TextEncoder();

/** How a stream is written. Each gives whole events. */
export interface StreamFormat<Result> {
  piece: (text: string) => string;
  end: (result: Result) => string;
  failure: (error: Error) => string | Promise<string>;
}

/** The headers wait for the first piece, so that a failure before it still gets its own HTTP status. */
export async function streamAnswer<Result>(
  context: Context,
  format: StreamFormat<Result>,
  stopsOnClose: boolean,
  produce: (onText: (text: string) => void) => Promise<Result>,
): Promise<Response> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const writer = writable.getWriter();
  // The work outlives a caller who hangs up, since it still has to be charged. It ends early only if they asked for that.
  let isStopped = false;
  writer.closed.catch(() => (isStopped = stopsOnClose));
  const ignoreHangUp = (): undefined => undefined;
  const send = (events: string): void => {
    writer.write(encoder.encode(events)).catch(ignoreHangUp);
  };

  await new Promise<void>((started, failed: (error: Error) => void) => {
    let hasStarted = false;
    void produce((text) => {
      if (isStopped) throw new StreamStopped();
      // An empty piece only asks whether to go on.
      if (text === "") return;
      hasStarted = true;
      send(format.piece(text));
      started();
    })
      .then((result) => {
        send(format.end(result));
        started();
      })
      .catch(async (thrown: unknown) => {
        const error = thrown instanceof Error ? thrown : new Error(String(thrown));
        if (hasStarted) send(await format.failure(error));
        else failed(error);
      })
      .finally(() => void writer.close().catch(ignoreHangUp));
  });
  return context.body(readable, 200, { "Content-Type": "text/event-stream", "Cache-Control": "no-store" });
}

/** Answers with server-sent events: `delta` ({text}) for each piece, then `done` (the result) or `error` ({detail}). */
export function eventStream(
  context: Context,
  produce: (onText: (text: string) => void) => Promise<object>,
): Promise<Response> {
  const named = (event: string, json: string): string => `event: ${event}\ndata: ${json}\n\n`;
  const format: StreamFormat<object> = {
    piece: (text) => named("delta", JSON.stringify({ text })),
    end: (result) => named("done", stringifyJson(result)),
    failure: async (error) => named("error", await answerError(error, context).text()),
  };
  return streamAnswer(context, format, streamQuery.parse(context.req.query()).stop_on_close, produce);
}
