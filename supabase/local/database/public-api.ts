import type { App } from "@supabase/lite";
import { Hono } from "hono";
import { createAuthApi } from "../auth/auth-api.ts";
import type { DatabaseConfig } from "../process/messages.ts";
import { nameCheckViolation } from "./check-violations.ts";
import type { Database } from "./database.ts";
import { withJsonAsWritten } from "./json-answers.ts";
import { received } from "./received.ts";
import { withRequest } from "./request-context.ts";
import { quoteTextFilters } from "./text-filters.ts";

/** Auth and the Data API, and nothing else of Lite's: its `/_system` routes show its secrets to anyone. */
export function createPublicApi(lite: App, database: Database, config: DatabaseConfig): Hono {
  const app = new Hono();
  app.all("/rest/v1/*", async (c) => {
    const init = await received(c.req.raw);
    // An evaluation file's stack has one user, so nothing holds back for another.
    const turn = config.isBrief ? undefined : { kind: c.req.path, caller: c.req.header("authorization") };
    return database.exclusive(async () => {
      const url = quoteTextFilters(c.req.url, await database.connection.introspect({ useCache: true }));
      const serve = (): Response | Promise<Response> =>
        withRequest(new Request(url, init), (request) => lite.fetch(request));
      return nameCheckViolation(await withJsonAsWritten(serve));
    }, turn);
  });
  app.route("/auth/v1", createAuthApi(lite, database, config));
  return app;
}
