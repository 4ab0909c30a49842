import { existsSync } from "node:fs";
import { join } from "node:path";
import type { DatabaseConfig, DatabasePort } from "../supabase/local/process/messages.ts";
import { connectControl, type Control } from "./control.ts";
import { loadSecrets } from "./secrets.ts";
import { readSettings } from "./settings.ts";
import { Child } from "./start/child.ts";

/** Opens a data folder's database for as long as `work` takes, with nothing else of Assay running. */
export async function openDatabase<Result>(
  folder: Pick<DatabaseConfig, "dataDir" | "secrets" | "restoreFrom" | "mustExist">,
  work: (control: Control) => Promise<Result>,
): Promise<Result> {
  const { databaseUrl, signIn } = readSettings();
  const database = new Child("database");
  try {
    await database.ask({} satisfies DatabasePort);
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
