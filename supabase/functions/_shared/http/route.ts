import { createRoute, type RouteConfig } from "@hono/zod-openapi";
import { z } from "zod";
import { errorSchema } from "./errors.ts";
import { jsonBody } from "./json-body.ts";

interface JsonContent<Schema> {
  description: string;
  content: { "application/json": { schema: Schema } };
}

export const idParams = z.object({ id: z.guid() });
/** The secret of an invitation or of a share link. */
export const tokenParams = z.object({ token: z.string().regex(/^\w{1,200}$/) });

export function json<Schema extends z.ZodType>(schema: Schema, description = "OK"): JsonContent<Schema> {
  return { description, content: { "application/json": { schema } } };
}

export function body<Schema extends z.ZodType>(schema: Schema): JsonContent<Schema> & { required: true } {
  return { ...json(schema, "The request"), required: true };
}

/** Declares a route with what all of ours share: the error answer, and the checks on a JSON body. */
export function route<
  const Path extends string,
  const Config extends Omit<RouteConfig, "path"> & { path: Path },
>(config: Config): ReturnType<typeof createRoute<Path, Config>> {
  const content = config.request?.body?.content["application/json"];
  return createRoute<Path, Config>({
    ...config,
    middleware: content && "schema" in content ? [jsonBody(content.schema)] : [],
    responses: { default: json(errorSchema, "An error, with its cause"), ...config.responses },
  });
}
