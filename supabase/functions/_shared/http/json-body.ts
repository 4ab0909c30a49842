import type { MiddlewareHandler } from "hono";
import { LIMITS } from "../domain/limits.ts";
import { cleanText, messageOf } from "../domain/text.ts";
import { Refusal } from "../refusal.ts";

/** Reads a body up to the limit, whatever its Content-Length claims. */
export async function readBody(request: Request): Promise<Uint8Array> {
  const tooLarge = new Refusal(
    413,
    `The request body is over the limit of ${LIMITS.requestBytes / 2 ** 20} MB.`,
  );
  if (Number(request.headers.get("content-length")) > LIMITS.requestBytes) throw tooLarge;
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of request.body ?? []) {
    size += chunk.length;
    if (size > LIMITS.requestBytes) throw tooLarge;
    chunks.push(chunk);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

function checkStorable(value: unknown, depth: number): void {
  if (typeof value === "string" && cleanText(value) !== value) {
    throw new Refusal(
      400,
      "The request holds a NUL character or half a surrogate pair, which cannot be stored.",
    );
  }
  if (typeof value !== "object" || value === null) return;
  if (depth > LIMITS.jsonDepth)
    throw new Refusal(400, `The request's JSON is nested more than ${LIMITS.jsonDepth} deep.`);
  for (const [key, child] of Object.entries(value)) {
    checkStorable(key, depth);
    checkStorable(child, depth + 1);
  }
}

/**
 * Checks a body before its route validates it. It is read as JSON whatever the Content-Type says,
 * since clients need send no header but the token, and an empty body means `{}`.
 */
export const jsonBody: MiddlewareHandler = async (context, next) => {
  const bytes = await readBody(context.req.raw);
  let text: string;
  let value: unknown;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes).trim() || "{}";
    value = JSON.parse(text);
  } catch (error) {
    throw new Refusal(400, `The request body is not valid JSON in UTF-8: ${messageOf(error)}`);
  }
  checkStorable(value, 1);

  const { url, method, signal } = context.req.raw;
  const headers = new Headers(context.req.raw.headers);
  headers.set("content-type", "application/json");
  context.req.raw = new Request(url, { method, headers, signal, body: text });
  await next();
};
