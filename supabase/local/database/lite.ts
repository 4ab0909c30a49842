import { App } from "@supabase/lite";
import { authSettings } from "../auth/lite-settings.ts";
import type { DatabaseConfig } from "../process/messages.ts";
import type { Connection, Database } from "./database.ts";
import { findJsonRoutines } from "./json-answers.ts";
import { setRequestContextAtOnce } from "./request-context.ts";
import { loadSchema } from "./schema-cache.ts";

/** Hosted Supabase's default, so that code which forgets to page fails here too. */
const MAX_ROWS = 1_000;

export function configureLite(connection: Connection, config: DatabaseConfig): App {
  return new App({
    connection,
    api: { external_url: config.siteUrl, max_rows: MAX_ROWS },
    auth: authSettings(config),
    options: { server: { admin: false, disableStudio: true } },
  });
}

/** Supabase Lite, ready to serve a migrated database. */
export async function createLite(database: Database, config: DatabaseConfig): Promise<App> {
  const { connection } = database;
  keepMigrationGrants(connection);
  await setRequestContextAtOnce(database, config.isBrief);
  await findJsonRoutines(database);
  const lite = await configureLite(connection, config).init();
  await database.exclusive(() => loadSchema(database, config));
  return lite;
}

/** Unless it believes that it already has, Lite grants every table to the API roles on its first request. */
function keepMigrationGrants(connection: Connection): void {
  Object.assign(connection, { rlsState: "active" });
}
