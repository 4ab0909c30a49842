import type { App } from "@supabase/lite";
import { Hono } from "hono";
import type { Database } from "./database.ts";
import { withAppMetadata } from "./token-claims.ts";

/** Auth and the Data API, and nothing else of Lite's: its `/_system` routes show its secrets to anyone. */
export function createPublicApi(lite: App, database: Database, jwtSecret: string): Hono {
  return new Hono()
    .all("/rest/v1/*", async (c) => {
      const request = await received(c.req.raw);
      return database.exclusive(() => lite.fetch(request));
    })
    .all("/auth/v1/*", async (c) => {
      const request = await received(c.req.raw);
      return database.exclusive(async () => withAppMetadata(await lite.fetch(request), database, jwtSecret));
    });
}

/** Reads the whole body first, so that a slow upload cannot hold the database. */
async function received(request: Request): Promise<Request> {
  const { url, method, headers } = request;
  const body = request.body ? await request.arrayBuffer() : null;
  return new Request(url, { method, headers, body: body?.byteLength ? body : null });
}
