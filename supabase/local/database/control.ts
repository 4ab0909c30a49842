import { randomBytes } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Hono } from "hono";
import { bearerAuth } from "hono/bearer-auth";
import { HTTPException } from "hono/http-exception";
import { listenOnLoopback } from "../process/listen.ts";
import type { DatabaseConfig } from "../process/messages.ts";
import { beforeStop } from "../process/parent.ts";
import type { Database, Row } from "./database.ts";
import { writeBackup } from "./backup/write-backup.ts";

const CHANGES_SCHEMA = /^\s*(create|alter|drop|do)\b/i;

/**
 * Lets whoever can read the data folder run SQL as the database's owner and back it up, since no second process may open
 * PGlite. It has a port and a secret of its own, both in `control.json`; the gateway knows neither.
 */
export async function serveControl(database: Database, { dataDir, secrets }: DatabaseConfig): Promise<void> {
  const secret = randomBytes(32).toString("hex");
  const app = new Hono();
  app.use(bearerAuth({ token: secret }));
  app.onError((error, c) => {
    if (error instanceof HTTPException) return error.getResponse();
    return c.json({ message: error.message, code: (error as { code?: string }).code }, 400);
  });
  app.post("/sql", async (c) => {
    const { text, parameters } = await c.req.json<{ text: string; parameters?: unknown[] }>();
    const rows = await database.exclusive(() => runStatement(database, text, parameters));
    return c.body(JSON.stringify({ rows }, bigintAsText), 200, { "Content-Type": "application/json" });
  });
  app.post("/backup", async (c) => {
    const { file } = await c.req.json<{ file: string }>();
    await database.inOneSession((connection) => writeBackup(connection, secrets, file));
    return c.json({ rows: [] });
  });

  const file = join(dataDir, "control.json");
  await writeFile(file, JSON.stringify({ url: listenOnLoopback(app.fetch), secret }), { mode: 0o600 });
  beforeStop(() => rm(file, { force: true }));
}

async function runStatement(database: Database, text: string, parameters?: unknown[]): Promise<Row[]> {
  const rows = await database.query(text, parameters);
  // This replaces the cache. Were it emptied first, other requests would fill it too, and a slow one with an older schema.
  if (CHANGES_SCHEMA.test(text)) await database.connection.introspect({ useCache: false });
  return rows;
}

function bigintAsText(_key: string, value: unknown): unknown {
  return typeof value === "bigint" ? String(value) : value;
}
