import type { MiddlewareHandler } from "hono";
import { stringifyJson } from "../domain/exact-json.ts";

/** Makes `context.json` write every digit of a number that came from a user or a model. */
export const exactAnswers: MiddlewareHandler = async (context, next) => {
  const answer = context.json as (value: unknown, ...rest: unknown[]) => Response;
  context.json = ((value: unknown, ...rest: unknown[]) =>
    new Response(stringifyJson(value), answer(null, ...rest))) as typeof context.json;
  await next();
};
