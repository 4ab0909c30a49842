import type { Context } from "hono";
import { stringifyJson } from "../domain/exact-json.ts";
import { answerError } from "./errors.ts";

const encoder = new TextEncoder();

/**
 * Answers with server-sent events: `delta` ({text}) for each piece, then `done` (the result) or `error` ({detail}).
 * The headers wait for the first piece, so that a failure before it still gets its own HTTP status.
 */
export async function eventStream(
  context: Context,
  produce: (onText: (text: string) => void) => Promise<object>,
): Promise<Response> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const writer = writable.getWriter();
  // A caller who hangs up must not stop the work, which still has to be charged.
  const ignoreHangUp = (): undefined => undefined;
  const send = (event: string, json: string): void => {
    writer.write(encoder.encode(`event: ${event}\ndata: ${json}\n\n`)).catch(ignoreHangUp);
  };

  await new Promise<void>((started, failed: (error: Error) => void) => {
    let hasStarted = false;
    void produce((text) => {
      hasStarted = true;
      send("delta", JSON.stringify({ text }));
      started();
    })
      .then((result) => {
        send("done", stringifyJson(result));
        started();
      })
      .catch(async (thrown: unknown) => {
        const error = thrown instanceof Error ? thrown : new Error(String(thrown));
        if (hasStarted) send("error", await answerError(error, context).text());
        else failed(error);
      })
      .finally(() => void writer.close().catch(ignoreHangUp));
  });
  return context.body(readable, 200, { "Content-Type": "text/event-stream", "Cache-Control": "no-store" });
}
