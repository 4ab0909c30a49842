import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { type IncomingMessage, request as post } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import type { DatabaseConfig } from "../supabase/local/process/messages.ts";
import { loadSecrets } from "./secrets.ts";
import { readSettings } from "./settings.ts";
import { Child } from "./start/child.ts";

/** Asks the database process to run one statement as the owner, or to write a backup. Gives the rows. */
export type Control = (action: "sql" | "backup", request: object) => Promise<unknown[]>;

/** Talks to the database process that wrote the folder's `control.json`. */
export async function connectControl(dataDir: string): Promise<Control> {
  const address = await readFile(join(dataDir, "control.json"), "utf8");
  const { url, secret } = JSON.parse(address) as { url: string; secret: string };
  const control: Control = async (action, request) => {
    // Not fetch, whose first use takes a fifth of a second, which every `assay eval` would wait for.
    const sent = post(`${url}/${action}`, { method: "POST", headers: { Authorization: `Bearer ${secret}` } });
    const [response] = (await once(sent.end(JSON.stringify(request)), "response")) as [IncomingMessage];
    const { rows, message } = (await json(response)) as { rows?: unknown[]; message?: string };
    if (!rows) throw new Error(message);
    return rows;
  };
  // A process that was killed leaves its file behind.
  await control("sql", { text: "select 1" });
  return control;
}

/** Opens a data folder's database for as long as `work` takes, with nothing else of Assay running. */
export async function openDatabase<Result>(
  folder: Pick<DatabaseConfig, "dataDir" | "secrets" | "restoreFrom" | "mustExist">,
  work: (control: Control) => Promise<Result>,
): Promise<Result> {
  const { databaseUrl, signIn } = readSettings();
  const database = new Child("database");
  try {
    await database.ask({
      ...folder,
      databaseUrl,
      signIn,
      siteUrl: "http://127.0.0.1",
      isPersonal: false,
    } satisfies DatabaseConfig);
    return await work(await connectControl(folder.dataDir));
  } finally {
    await database.stop();
  }
}

/** Works on a data folder's database: through the Assay that is running on it, or else by opening it meanwhile. */
export async function withDatabase<Result>(
  dataDir: string,
  work: (control: Control) => Promise<Result>,
): Promise<Result> {
  const running = await connectControl(dataDir).catch(() => undefined);
  if (running) return work(running);

  if (!existsSync(join(dataDir, "secrets.json"))) {
    throw new Error(`${dataDir} is not an Assay data folder. Name the right one with --data.`);
  }
  if (!readSettings().databaseUrl && !existsSync(join(dataDir, "pglite"))) {
    throw new Error(`${dataDir} holds no database. Set DATABASE_URL as you do for assay start.`);
  }
  return openDatabase({ dataDir, secrets: loadSecrets(dataDir), mustExist: true }, work);
}
