import { APIConnectionError, APIError } from "openai";
import { z } from "zod";
import { cleanText, messageOf, truncate } from "../domain/text.ts";
import { Refusal } from "../refusal.ts";
import type { Connection } from "./connection.ts";
import { TRAITS } from "./dialect.ts";
import { UnknownHost } from "./url-guard.ts";

/**
 * `rate_limit` and `transient` are worth retrying, `timeout` may have been billed, `quota` and `key` will fail
 * every call on the connection, and `rejected` will fail this call every time.
 */
export type FailureKind = "rate_limit" | "transient" | "timeout" | "quota" | "key" | "rejected";

export interface Failure {
  kind: FailureKind;
  message: string;
  retryAfterMs?: number;
}

const QUOTA_SIGNAL = /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_(exceeded|reached)/;
const MAX_RETRY_AFTER_MS = 10 * 60_000;

const providerErrorSchema = z.object({
  message: z.string().catch(""),
  type: z.string().catch(""),
  code: z.union([z.string(), z.number()]).catch(""),
});
type ProviderError = z.infer<typeof providerErrorSchema>;
const failedSchema = z.object({ error: providerErrorSchema });
const failedChoiceSchema = z.object({ choices: z.tuple([failedSchema], z.unknown()) });

function retryAfterMs(headers: Headers | undefined): number | undefined {
  const after = headers?.get("retry-after") ?? "";
  const hints = [
    parseFloat(headers?.get("retry-after-ms") ?? ""),
    Number(after || NaN) * 1000,
    Date.parse(after) - Date.now(),
  ];
  const hint = hints.find((milliseconds) => milliseconds >= 0);
  return hint === undefined ? undefined : Math.min(MAX_RETRY_AFTER_MS, Math.ceil(hint));
}

function kindOf(
  { dialect }: Connection,
  status: number,
  { type, code, message }: ProviderError,
): FailureKind {
  const { noFunds, badKey } = TRAITS[dialect];
  if (status === 402 || QUOTA_SIGNAL.test(`${type} ${code}`) || noFunds?.test(message)) return "quota";
  if (status === 401 || badKey?.test(message)) return "key";
  if (status === 429) return "rate_limit";
  return status === 408 || status === 409 || status >= 500 ? "transient" : "rejected";
}

/** Providers quote keys back in their errors. */
function safeText(text: string, connection: Connection): string {
  return truncate(cleanText(text.replaceAll(connection.apiKey, "[key]")), 600);
}

function answered(connection: Connection, status: number, error: ProviderError, headers?: Headers): Failure {
  const kind = kindOf(connection, status, error);
  // Even a masked copy of the platform's key is not for its users.
  const said =
    kind === "key" && connection.payer === "platform" ? "the server's API key was refused." : error.message;
  const message = safeText(`${connection.name} answered ${status}${said ? `: ${said}` : "."}`, connection);
  return { kind, message, retryAfterMs: retryAfterMs(headers) };
}

/** OpenRouter reports a failure after generation has started as HTTP 200 with an error. */
export function failureInBody(body: unknown, connection: Connection): Failure | undefined {
  const error =
    failedSchema.safeParse(body).data?.error ?? failedChoiceSchema.safeParse(body).data?.choices[0].error;
  return error && answered(connection, typeof error.code === "number" ? error.code : 502, error);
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
    if (thrown.status >= 300 && thrown.status < 400) {
      const message = `${connection.name} answered with a redirect, which is never followed. Use its final URL.`;
      return { kind: "key", message };
    }
    const error = providerErrorSchema.safeParse(thrown.error).data;
    const fallback = { message: thrown.message.replace(/^\d+ /, ""), type: "", code: "" };
    return answered(connection, thrown.status, error ?? fallback, thrown.headers as Headers | undefined);
  }
  const what =
    thrown instanceof APIConnectionError
      ? "could not be reached"
      : `sent an unreadable answer (${messageOf(thrown)})`;
  return { kind: "transient", message: safeText(`${connection.name} ${what}.`, connection) };
}
