import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { DatabaseConfig } from "../supabase/local/process/messages.ts";
import { loadSecrets } from "./secrets.ts";
import { readSettings } from "./settings.ts";
import { Child } from "./start/child.ts";

/** Runs one statement as the database's owner, and gives its rows. */
export type Sql = (text: string, parameters?: unknown[]) => Promise<Array<Record<string, unknown>>>;

/** Talks to the database process that wrote the folder's `control.json`. */
async function connect(dataDir: string): Promise<Sql> {
  const control = await readFile(join(dataDir, "control.json"), "utf8");
  const { url, secret } = JSON.parse(control) as { url: string; secret: string };
  const sql: Sql = async (text, parameters) => {
    const response = await fetch(`${url}/sql`, {
      method: "POST",
      headers: { Authorization: `Bearer ${secret}` },
      body: JSON.stringify({ text, parameters }),
    });
    const { rows, message } = (await response.json()) as {
      rows?: Awaited<ReturnType<Sql>>;
      message?: string;
    };
    if (!rows) throw new Error(message);
    return rows;
  };
  // A process that was killed leaves its file behind.
  await sql("select 1");
  return sql;
}

/** Works on a data folder's database: through the Assay that is running on it, or else by opening it meanwhile. */
export async function withDataFolderSql<Result>(
  dataDir: string,
  work: (sql: Sql) => Promise<Result>,
): Promise<Result> {
  const running = await connect(dataDir).catch(() => undefined);
  if (running) return work(running);

  if (!existsSync(join(dataDir, "secrets.json"))) {
    throw new Error(`${dataDir} is not an Assay data folder. Name the right one with --data.`);
  }
  const { databaseUrl, signIn } = readSettings();
  if (!databaseUrl && !existsSync(join(dataDir, "pglite"))) {
    throw new Error(`${dataDir} holds no database. Set DATABASE_URL as you do for assay start.`);
  }
  const database = new Child("database");
  try {
    await database.ask({
      dataDir,
      databaseUrl,
      siteUrl: "http://127.0.0.1",
      signIn,
      isPersonal: false,
      secrets: loadSecrets(dataDir),
    } satisfies DatabaseConfig);
    return await work(await connect(dataDir));
  } finally {
    await database.stop();
  }
}
