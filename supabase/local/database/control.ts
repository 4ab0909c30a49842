import { randomBytes } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Hono } from "hono";
import { bearerAuth } from "hono/bearer-auth";
import { listenOnLoopback } from "../process/listen.ts";
import { beforeStop } from "../process/parent.ts";
import type { Database, Row } from "./database.ts";

const CHANGES_SCHEMA = /^\s*(create|alter|drop|do)\b/i;

/**
 * Lets whoever can read the data folder run SQL as the database's owner, since no second process may open
 * PGlite. It has a port and a secret of its own, both in `control.json`; the gateway knows neither.
 */
export async function serveControl(database: Database, dataDir: string): Promise<void> {
  const secret = randomBytes(32).toString("hex");
  const app = new Hono().use(bearerAuth({ token: secret })).post("/sql", async (c) => {
    try {
      const { text, parameters } = await c.req.json<{ text: string; parameters?: unknown[] }>();
      const rows = await database.exclusive(() => runStatement(database, text, parameters));
      return c.body(JSON.stringify({ rows }, bigintAsText), 200, { "Content-Type": "application/json" });
    } catch (error) {
      const { message, code } = error as Error & { code?: string };
      return c.json({ message, code }, 400);
    }
  });

  const file = join(dataDir, "control.json");
  await writeFile(file, JSON.stringify({ url: listenOnLoopback(app.fetch), secret }), { mode: 0o600 });
  beforeStop(() => rm(file, { force: true }));
}

async function runStatement(database: Database, text: string, parameters?: unknown[]): Promise<Row[]> {
  const rows = await database.query(text, parameters);
  if (CHANGES_SCHEMA.test(text)) await database.connection.clearSchemaCache();
  return rows;
}

function bigintAsText(_key: string, value: unknown): unknown {
  return typeof value === "bigint" ? String(value) : value;
}
