import type { App } from "@supabase/lite";
import { Hono } from "hono";
import { createAuthApi } from "../auth/auth-api.ts";
import type { DatabaseConfig } from "../process/messages.ts";
import type { Database } from "./database.ts";
import { received } from "./received.ts";
import { withRequest } from "./request-context.ts";
import { quoteTextFilters } from "./text-filters.ts";

/** PostgREST answers a value out of bounds with 400 and its code. Lite's 500 would have a client try again for ever. */
async function nameCheckViolation(response: Response): Promise<Response> {
  if (response.status !== 500) return response;
  const { message = "" } = (await response
    .clone()
    .json()
    .catch(() => ({}))) as { message?: string };
  const [violation] = /new row for relation .* violates check constraint .*/.exec(message) ?? [];
  if (!violation) return response;
  const headers = new Headers(response.headers);
  headers.delete("content-length");
  return Response.json(
    { code: "23514", message: violation, details: null, hint: null },
    { status: 400, headers },
  );
}

/** Auth and the Data API, and nothing else of Lite's: its `/_system` routes show its secrets to anyone. */
export function createPublicApi(lite: App, database: Database, config: DatabaseConfig): Hono {
  const app = new Hono();
  app.all("/rest/v1/*", async (c) => {
    const init = await received(c.req.raw);
    return database.exclusive(async () => {
      const url = quoteTextFilters(c.req.url, await database.connection.introspect({ useCache: true }));
      return nameCheckViolation(await withRequest(new Request(url, init), (request) => lite.fetch(request)));
    });
  });
  app.route("/auth/v1", createAuthApi(lite, database, config));
  return app;
}
