import { APIConnectionError, APIError } from "openai/error";
import { isJsonObject } from "../domain/exact-json.ts";
import { cleanText, messageOf, truncate } from "../domain/text.ts";
import { Refusal } from "../refusal.ts";
import { ADAPTERS } from "./adapters/registry.ts";
import {
  type Failure,
  type FailureKind,
  type ProviderError,
  providerErrorSchema,
} from "./adapters/shapes.ts";
import { TOO_LARGE } from "./bounded-answer.ts";
import type { Completion } from "./completion.ts";
import type { Connection } from "./connection.ts";
import { UnknownHost } from "./url-guard.ts";

const QUOTA_SIGNAL = /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_(exceeded|reached)/;
const MAX_RETRY_AFTER_MS = 10 * 60_000;

function waitInHeaders(headers: Headers | undefined): number | undefined {
  const after = headers?.get("retry-after") ?? "";
  const hints = [
    parseFloat(headers?.get("retry-after-ms") ?? ""),
    Number(after || NaN) * 1000,
    Date.parse(after) - Date.now(),
  ];
  return hints.find((milliseconds) => milliseconds >= 0);
}

function commonKind({ status, type, code }: ProviderError): FailureKind {
  if (status === 402 || QUOTA_SIGNAL.test(`${type} ${code}`)) return "quota";
  if (status === 401) return "key";
  if (status === 429) return "rate_limit";
  return status === 408 || status === 409 || status >= 500 ? "transient" : "rejected";
}

/** Providers quote keys back in their errors. */
function safeText(text: string, connection: Connection): string {
  return truncate(cleanText(text.replaceAll(connection.apiKey, "[key]")), 600);
}

function answered(connection: Connection, error: ProviderError, headers?: Headers): Failure {
  const meant = ADAPTERS[connection.dialect].failure?.(error);
  const kind = meant?.kind ?? commonKind(error);
  // Even a masked copy of a key is not for a platform's users, nor for the colleagues who read a paused run.
  const withoutMask = kind === "key" ? error.message.replace(/[\w-]*\*{3,}[\w-]*/g, "[key]") : error.message;
  const said =
    kind === "key" && connection.payer === "platform" ? "the server's API key was refused." : withoutMask;
  const message = safeText(
    `${connection.name} answered ${error.status}${said ? `: ${said}` : "."}`,
    connection,
  );
  const wait = waitInHeaders(headers) ?? meant?.retryAfterMs;
  return { kind, message, retryAfterMs: wait && Math.min(MAX_RETRY_AFTER_MS, Math.ceil(wait)) };
}

function errorInBody(given: unknown): ProviderError {
  const error = providerErrorSchema.parse(isJsonObject(given) ? given : { message: given });
  return { ...error, status: typeof error.code === "number" ? error.code : 502 };
}

/** An error that came as HTTP 200, before any of the answer. It means what its code would mean as a status. */
export function failureInBody(error: unknown, connection: Connection): Failure {
  return answered(connection, errorInBody(error));
}

/** An answer that a filter or an error ended. It was billed, so it is not asked for again. */
export function brokenOff(
  stopReason: string,
  { finishReason = "error", error }: Pick<Completion, "finishReason" | "error">,
  connection: Connection,
): Failure {
  const cause = stopReason === "content_filter" ? "'s content filter withheld" : " broke off";
  const said = error ? errorInBody(error).message : "";
  const message = `${connection.name}${cause} the answer (${finishReason})${said ? `: ${said}` : "."}`;
  const isSpent = Boolean(error) && failureInBody(error, connection).kind === "quota";
  return { kind: isSpent ? "quota" : "rejected", message: safeText(message, connection), stopReason };
}

export function unreadable(thrown: unknown, connection: Connection): Failure {
  const message = `${connection.name} sent an unreadable answer (${messageOf(thrown)}).`;
  return { kind: "rejected", message: safeText(message, connection) };
}

export function failureOf(thrown: unknown, connection: Connection): Failure {
  // The connection itself refused to send.
  if (thrown instanceof APIConnectionError && thrown.cause instanceof Refusal) {
    const kind = thrown.cause instanceof UnknownHost ? "transient" : "key";
    return {
      kind,
      message: safeText(`${connection.name} was not called. ${thrown.cause.message}`, connection),
    };
  }
  if (thrown instanceof APIError && typeof thrown.status === "number") {
    // The client puts a failure to read an error's body in the place of that body.
    if (thrown.message === `${thrown.status} ${TOO_LARGE}`)
      return unreadable(new Error(TOO_LARGE), connection);
    if (thrown.status >= 300 && thrown.status < 400) {
      const message = `${connection.name} answered with a redirect, which is never followed. Use its final URL.`;
      return { kind: "key", message };
    }
    const error = providerErrorSchema.safeParse(thrown.error).data;
    const fallback = { message: thrown.message.replace(/^\d+ /, ""), type: "", code: "" };
    return answered(
      connection,
      { ...(error ?? fallback), status: thrown.status },
      thrown.headers as Headers | undefined,
    );
  }
  if (!(thrown instanceof APIConnectionError)) return unreadable(thrown, connection);
  return { kind: "transient", message: `${connection.name} could not be reached.` };
}
