import type { Context, MiddlewareHandler } from "hono";
import { logInfo } from "../log.ts";
import type { Settings } from "../settings.ts";

export const REQUEST_ID_HEADER = "X-Request-Id";
const ids = new WeakMap<Context, string>();

/** The caller's own id when it sent a plain one, so that a request can be followed through both logs. */
export function requestIdOf(context: Context): string {
  const given = /^[\w.-]{1,100}$/.exec(context.req.header(REQUEST_ID_HEADER) ?? "")?.[0];
  const id = ids.get(context) ?? given ?? crypto.randomUUID();
  ids.set(context, id);
  return id;
}

/** The path, without the secret of a share link or of an invitation. */
export function loggedPath({ req }: Context): string {
  return req.path.replace(/\/(shared|invitations)\/\w{20,}/, "/$1/{token}");
}

/** Queries and bodies are never logged: they hold users' text and keys. */
export function logRequests({ ASSAY_LOG_LEVEL }: Settings): MiddlewareHandler {
  return async (context, next) => {
    const startedAt = performance.now();
    await next();
    const requestId = requestIdOf(context);
    // context.header would copy the whole answer.
    context.res.headers.set(REQUEST_ID_HEADER, requestId);
    context.res.headers.set("X-Content-Type-Options", "nosniff");
    if (ASSAY_LOG_LEVEL !== "info") return;
    logInfo("request", {
      requestId,
      method: context.req.method,
      path: loggedPath(context),
      status: context.res.status,
      ms: Math.round(performance.now() - startedAt),
    });
  };
}
