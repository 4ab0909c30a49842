import { parseJson } from "@domain/exact-json.ts";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { requestFunction } from "./api.ts";
import { RequestError } from "./request-error.ts";

const CUT_SHORT = "The connection was lost before the answer ended.";

export interface StreamListener {
  onText: (text: string) => void;
  /** Stops the answer, here and at the model. */
  signal: AbortSignal;
}

function parseEvent(data: string): unknown {
  try {
    return parseJson(data);
  } catch (cause) {
    throw new Error("Invalid JSON response", { cause });
  }
}

/**
 * Posts to a route that takes `stream=true`, which `path` must hold. Each piece of text goes to `onText` as it
 * comes. A failure is thrown, also when it follows some text.
 */
export async function streamApi<Answer>(
  path: string,
  body: Record<string, unknown>,
  { onText, signal }: StreamListener,
): Promise<Answer> {
  const response = await requestFunction("POST", `api${path}&stop_on_close=true`, body, signal);
  if (!response.body) throw new Error(CUT_SHORT);
  const events = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();

  for (;;) {
    const next = await events.read().catch(() => undefined);
    if (!next?.value) throw new Error(CUT_SHORT);
    const { event, data } = next.value;
    const payload = parseEvent(data);
    if (event === "done") return payload as Answer;
    if (event === "delta") onText((payload as { text: string }).text);
    if (event === "error") {
      const { detail } = payload as { detail: string | { message: string } };
      throw new RequestError(typeof detail === "string" ? detail : detail.message, 502);
    }
  }
}
