import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import { logError } from "../log.ts";
import { Refusal, TooManyRequests } from "../refusal.ts";
import { loggedPath, requestIdOf } from "./request-log.ts";

export const errorSchema = z
  .object({ detail: z.union([z.string(), z.object({ error: z.string(), message: z.string() })]) })
  .meta({ id: "Error" });

export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
    .join("; ");
}

export function answerError(error: Error, context: Context): Response {
  if (error instanceof TooManyRequests) context.header("Retry-After", String(error.retryAfterSeconds));
  if (error instanceof Refusal) {
    const detail = error.code ? { error: error.code, message: error.message } : error.message;
    return context.json({ detail }, error.status);
  }
  if (error instanceof HTTPException) return context.json({ detail: error.message }, error.status);
  const requestId = requestIdOf(context);
  logError("request_failed", error, { requestId, method: context.req.method, path: loggedPath(context) });
  return context.json({ detail: `Internal error. The server's log has the cause under ${requestId}.` }, 500);
}
