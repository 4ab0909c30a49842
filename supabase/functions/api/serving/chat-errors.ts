import type { Context, MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { z } from "zod";
import type { chatErrorSchema } from "../../_shared/contract/serving/chat-completion.ts";
import { requestIdOf } from "../../_shared/http/request-log.ts";
import { Refusal, TooManyRequests } from "../../_shared/refusal.ts";
import { ProviderFailure } from "../../_shared/services/calls/single-call.ts";

const TYPES: Record<number, string> = {
  401: "authentication_error",
  403: "permission_error",
  429: "rate_limit_error",
};

function statusOf(error: Error): ContentfulStatusCode {
  // Some clients retry any 5xx whatever its headers say, and would pay twice.
  if (error instanceof ProviderFailure) return error.isBilled || error.kind === "rejected" ? 400 : 502;
  if (error instanceof Refusal && error.code?.endsWith("_reached")) return 402;
  return error instanceof Refusal || error instanceof HTTPException ? error.status : 500;
}

export function chatError(error: Error, context: Context): z.infer<typeof chatErrorSchema> {
  const status = statusOf(error);
  const message =
    status === 500
      ? `Internal error. The server's log has the cause under ${requestIdOf(context)}.`
      : error.message;
  const type =
    status === 402
      ? "insufficient_quota"
      : (TYPES[status] ?? (status < 500 ? "invalid_request_error" : "server_error"));
  return { error: { message, type, param: null, code: (error instanceof Refusal && error.code) || null } };
}

/** Puts OpenAI's error shape in the place of ours, and says whether a retry could help. */
export const chatErrors: MiddlewareHandler = async (context, next) => {
  await next();
  const { error } = context;
  if (!error) return;
  const mayPass =
    error instanceof TooManyRequests ||
    (error instanceof ProviderFailure && error.kind === "transient" && !error.isBilled);
  context.res = Response.json(chatError(error, context), {
    status: statusOf(error),
    headers: { "x-should-retry": String(mayPass) },
  });
};
