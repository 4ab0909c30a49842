import type { App } from "@supabase/lite";
import { Hono } from "hono";
import type { Database } from "./database.ts";
import { quoteTextFilters } from "./text-filters.ts";
import { withAppMetadata } from "./token-claims.ts";

/** Auth and the Data API, and nothing else of Lite's: its `/_system` routes show its secrets to anyone. */
export function createPublicApi(lite: App, database: Database, jwtSecret: string): Hono {
  const app = new Hono();
  app.all("/rest/v1/*", async (c) => {
    const init = await received(c.req.raw);
    return database.exclusive(async () => {
      const url = quoteTextFilters(c.req.url, await database.connection.introspect({ useCache: true }));
      return lite.fetch(new Request(url, init));
    });
  });
  app.all("/auth/v1/*", async (c) => {
    const request = new Request(c.req.url, await received(c.req.raw));
    return database.exclusive(async () => withAppMetadata(await lite.fetch(request), database, jwtSecret));
  });
  return app;
}

/** Reads the whole body first, so that a slow upload cannot hold the database. */
async function received(request: Request): Promise<RequestInit> {
  const body = request.body ? await request.arrayBuffer() : null;
  return { method: request.method, headers: request.headers, body: body?.byteLength ? body : null };
}
