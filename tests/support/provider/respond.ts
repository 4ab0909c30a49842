import { randomUUID } from "node:crypto";
import { type ServerResponse, STATUS_CODES } from "node:http";
import { pipeline } from "node:stream/promises";
import { type Answer, buildCompletion, completionEvents } from "./completion.ts";
import type { ErrorFields } from "./rejection.ts";
import type { ChatBody } from "./request-shape.ts";

/** Any status, with an OpenAI error or else with `body` as it is (a string raw, anything else as JSON). */
export interface RawReply {
  status: number;
  error?: Partial<ErrorFields>;
  body?: unknown;
  headers?: Record<string, string>;
}

function defaultError(status: number): ErrorFields {
  const error = {
    message: STATUS_CODES[status] ?? "Error",
    type: "invalid_request_error",
    param: null,
    code: null,
  };
  if (status === 429) return { ...error, type: "requests", code: "rate_limit_exceeded" };
  if (status === 503) return { ...error, type: "server_error", code: "server_is_overloaded" };
  return status >= 500 ? { ...error, type: "server_error" } : error;
}

function writeHead(
  response: ServerResponse,
  status: number,
  type: string,
  headers: RawReply["headers"] = {},
): void {
  response.setHeader("content-type", type).setHeader("x-request-id", `req_${randomUUID()}`);
  response.writeHead(status, headers);
}

export function sendRaw(response: ServerResponse, { status, error, body, headers }: RawReply): void {
  // A scripted error takes no default code: a spent quota must not also read as a rate limit.
  const payload = body ?? { error: { ...defaultError(status), ...(error && { code: null, ...error }) } };
  writeHead(response, status, typeof payload === "string" ? "text/plain" : "application/json", headers);
  response.end(typeof payload === "string" ? payload : JSON.stringify(payload));
}

export async function sendAnswer(response: ServerResponse, request: ChatBody, answer: Answer): Promise<void> {
  const completion = buildCompletion(request, answer);
  if (!request.stream) {
    sendRaw(response, { status: 200, body: completion });
    return;
  }
  writeHead(response, 200, "text/event-stream");
  const events = completionEvents(completion, request.stream_options?.include_usage === true);
  // The first event holds only the role.
  for (const event of events.slice(0, 2)) response.write(event);
  if ((await answer.midStream) === "cut") {
    response.destroy();
    return;
  }
  for (const event of events.slice(2)) response.write(event);
  response.end();
}

/** Until the client hangs up. */
export async function sendEndlessly(response: ServerResponse, status: number): Promise<void> {
  writeHead(response, status, "application/json");
  const piece = Buffer.alloc(2 ** 16, "x");
  await pipeline(function* () {
    for (;;) yield piece;
  }, response).catch(() => undefined);
}
