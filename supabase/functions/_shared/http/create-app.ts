import { OpenAPIHono } from "@hono/zod-openapi";
import type { Env } from "hono";
import { cors } from "hono/cors";
import { Refusal } from "../refusal.ts";
import type { Settings } from "../settings.ts";
import { answerError, describeIssues } from "./errors.ts";
import { exactAnswers } from "./exact-answers.ts";
import { logRequests, REQUEST_ID_HEADER } from "./request-log.ts";

/** An app for the function of this name, whose every failure is answered as `{detail}`. */
export function createApp<AppEnv extends Env>(name: string, settings: Settings): OpenAPIHono<AppEnv> {
  const app = new OpenAPIHono<AppEnv>({
    defaultHook(result) {
      if (result.success) return;
      // An id that is not even well formed names nothing.
      if (result.target === "param") throw new Refusal(404, "Not found");
      throw new Refusal(400, describeIssues(result.error));
    },
  }).basePath(`/${name}`);
  app.use(logRequests(settings));
  // Any origin is safe: callers are known by a bearer token, never by a cookie.
  app.use(
    cors({ exposeHeaders: ["X-Total-Count", "Link", "Retry-After", REQUEST_ID_HEADER], maxAge: 86_400 }),
  );
  app.use(exactAnswers);
  app.onError(answerError);
  app.notFound((context) => {
    const hint = context.req.path.endsWith("/api/chat/completions")
      ? " An OpenAI client's base URL ends in /api/v1."
      : "";
    return context.json({ detail: `No such route.${hint}` }, 404);
  });
  return app;
}

/** Serves `/openapi.json`, which is generated from the routes' schemas. */
export function serveOpenApi<AppEnv extends Env>(app: OpenAPIHono<AppEnv>, title: string): void {
  app.openAPIRegistry.registerComponent("securitySchemes", "bearer", { type: "http", scheme: "bearer" });
  app.doc31("/openapi.json", {
    openapi: "3.1.0",
    info: { title, version: "1" },
    servers: [{ url: "/functions/v1" }],
    security: [{ bearer: [] }],
  });
}
