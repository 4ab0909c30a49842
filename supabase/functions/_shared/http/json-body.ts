import { Buffer } from "node:buffer";
import type { MiddlewareHandler } from "hono";
import { z } from "zod";
import { isExactNumber, isJsonObject, parseJson } from "../domain/exact-json.ts";
import { LIMITS } from "../domain/limits.ts";
import { cleanText, messageOf } from "../domain/text.ts";
import { Refusal } from "../refusal.ts";

const JSON_TYPE = "application/json";
const TOO_DEEP = `The request's JSON is nested more than ${LIMITS.jsonDepth} deep.`;

/** The fields that hold a user's own JSON, in which every digit and the order of keys are kept. */
const USERS_JSON = new Set([
  "variable_values",
  "defaultValue",
  "functions",
  "tools",
  "tool_results",
  "outputSchema",
  "responseSchema",
  "schema",
]);

/** Reads a body up to the limit, whatever its Content-Length claims. */
export async function readBody(
  request: Request,
  limit: number = LIMITS.requestBytes,
  what = "The request body",
): Promise<Uint8Array> {
  const tooLarge = (): Refusal => new Refusal(413, `${what} is over the limit of ${limit / 2 ** 20} MB.`);
  if (Number(request.headers.get("content-length")) > limit) throw tooLarge();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  const reader = request.body?.getReader();
  for (let chunk; (chunk = (await reader?.read())?.value);) {
    size += chunk.length;
    if (size > limit) {
      await reader?.cancel();
      throw tooLarge();
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function checkStorable(value: unknown, depth: number): void {
  if (typeof value === "string" && cleanText(value) !== value) {
    throw new Refusal(
      400,
      "The request holds a NUL character or half a surrogate pair, which cannot be stored.",
    );
  }
  if (typeof value !== "object" || value === null) return;
  if (depth > LIMITS.jsonDepth) throw new Refusal(400, TOO_DEEP);
  for (const [key, child] of Object.entries(value)) {
    checkStorable(key, depth);
    checkStorable(child, depth + 1);
  }
}

/** Assay's own numbers are doubles, however many digits a client prints for a temperature. */
function roundOwnNumbers(value: unknown): unknown {
  if (isExactNumber(value)) return value.toJSON();
  if (Array.isArray(value)) return value.map(roundOwnNumbers);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [
      key,
      USERS_JSON.has(key) || (key === "variables" && isJsonObject(child)) ? child : roundOwnNumbers(child),
    ]),
  );
}

async function readJson(request: Request): Promise<unknown> {
  const bytes = await readBody(request);
  try {
    return parseJson(new TextDecoder("utf-8", { fatal: true }).decode(bytes).trim() || "{}");
  } catch (error) {
    if (error instanceof RangeError) throw new Refusal(400, TOO_DEEP);
    throw new Refusal(400, `The request body is not valid JSON in UTF-8: ${messageOf(error)}`);
  }
}

/**
 * Checks a body before its route validates it. It is read as JSON whatever the Content-Type says,
 * since clients need send no header but the token, and an empty body means `{}`.
 */
export function jsonBody(schema: unknown): MiddlewareHandler {
  return async (context, next) => {
    const value = await readJson(context.req.raw);
    checkStorable(value, 1);
    // A body with no fields of ours is the values of a prompt's variables.
    const body = schema instanceof z.ZodRecord ? value : roundOwnNumbers(value);

    if (context.req.header("content-type") !== JSON_TYPE) {
      const { url, method, signal } = context.req.raw;
      const headers = new Headers(context.req.raw.headers);
      headers.set("content-type", JSON_TYPE);
      context.req.raw = new Request(url, { method, headers, signal });
    }
    context.req.json = <Body>() => Promise.resolve(body as Body);
    await next();
  };
}
