import { type Handler, listenOnLoopback } from "../process/listen.ts";
import type { DatabaseConfig, DatabasePort, Listening } from "../process/messages.ts";
import { answerParent, beforeStop } from "../process/parent.ts";
import { serveControl } from "./control.ts";
import { setFirstAdminRule } from "./first-admin.ts";
import { lockDataFolder } from "./folder-lock.ts";
import { createLite } from "./lite.ts";
import { hashPasswordsOnThread } from "./passwords/password-hashing.ts";
import { openPglite } from "./pglite.ts";
import { migrate } from "./migrate.ts";
import { logErrorsWithoutData } from "./plain-errors.ts";
import { createPublicApi } from "./public-api.ts";
import { restoreBackup } from "./backup/restore-backup.ts";
import { applySeed } from "./seed.ts";

// The address is given first, so that the functions can be set up while the database opens.
let serveWith: (handler: Handler) => void;
const serving = new Promise<Handler>((resolve) => (serveWith = resolve));
await answerParent(({ port }: DatabasePort): Listening => ({
  url: listenOnLoopback(async (request) => (await serving)(request), port),
}));

await answerParent(async (config: DatabaseConfig): Promise<null> => {
  await lockDataFolder(config.dataDir);
  const database = config.databaseUrl
    ? await (await import("./postgres.ts")).openPostgres(config.databaseUrl)
    : await openPglite(config.dataDir, config.isBrief);
  beforeStop(database.close);
  if (config.restoreFrom) await restoreBackup(database, config, config.restoreFrom);
  await migrate(database, config);
  if (!config.isBrief) {
    await applySeed(database);
    await setFirstAdminRule(database, config.isPersonal);
  }
  for (const statement of config.runFirst ?? []) await database.exclusive(() => database.query(statement));

  logErrorsWithoutData();
  hashPasswordsOnThread(database);
  const lite = await createLite(database, config);
  await serveControl(database, config);
  serveWith(createPublicApi(lite, database, config).fetch);
  return null;
});
