import { copyFile, mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { DatabaseConfig } from "../process/messages.ts";
import { migrationFiles, MIGRATIONS_FOLDER, versionOf } from "../process/migration-files.ts";
import type { Connection, Database } from "./database.ts";
import { configureLite } from "./lite.ts";
import { appliedMigrations, run } from "./session.ts";
import { writeBackup } from "./backup/write-backup.ts";

// What a hosted project has before its first migration.
const CREATE_API_ROLES = `
  do $$ begin
    if to_regrole('anon') is null then create role anon nologin; end if;
    if to_regrole('authenticated') is null then create role authenticated nologin; end if;
    if to_regrole('service_role') is null then create role service_role nologin bypassrls; end if;
  end $$`;

// Without this, auth.uid() fails in any function that runs as its caller.
const GRANT_SCHEMAS = "grant usage on schema auth, public to anon, authenticated, service_role";

/** The migration files of this Assay. Data that has been through others belongs to a newer one. */
function filesCovering(versions: string[], whose: string): string[] {
  const files = migrationFiles(".");
  const unknown = versions.find((version) => !files.map(versionOf).includes(version));
  if (unknown)
    throw new Error(`${whose} is from a newer Assay (migration ${unknown}). Upgrade this one first.`);
  return files;
}

async function applyPending(connection: Connection, config: DatabaseConfig): Promise<void> {
  // Loaded only now, because it is large and most starts have nothing to migrate.
  const { applyPendingMigrations } = await import("@supabase/lite/cli");
  try {
    await run(connection, CREATE_API_ROLES);
    await applyPendingMigrations(configureLite(withPlainErrors(connection), config));
    await run(connection, GRANT_SCHEMAS);
  } catch (cause) {
    throw new Error(`Could not migrate the database: ${(cause as Error).message}`, { cause });
  }
}

/**
 * Applies what is new in `supabase/migrations`, after backing up what is there. Lite brings its auth schema
 * up to date in the same step, so a new version of Lite needs a migration, even an empty one.
 */
export function migrate(database: Database, config: DatabaseConfig): Promise<void> {
  // Lite sends BEGIN and COMMIT as plain statements, which a pool would spread over its connections.
  return database.inOneSession(async (connection) => {
    const applied = await appliedMigrations(connection);
    if (config.mustExist && applied.length === 0)
      throw new Error(
        "The database holds no Assay data. Check DATABASE_URL, or unset it to use the data folder's own.",
      );
    const pending = filesCovering(applied, "The database")
      .map(versionOf)
      .find((version) => !applied.includes(version));
    // The start that applied the last migration may have been cut short before its grants.
    if (!pending) {
      await run(connection, GRANT_SCHEMAS);
      return;
    }
    if (applied.length > 0) {
      const copy = join(config.dataDir, "backups", `before-${pending}.assay`);
      await writeBackup(connection, config.secrets, copy);
      console.error(`Upgrading the database. A backup of it is in ${copy}`);
    }
    await applyPending(connection, config);
  });
}

/** Applies these migrations and no later ones, which gives the schema that a backup's rows fit. */
export async function migrateTo(
  connection: Connection,
  config: DatabaseConfig,
  versions: string[],
): Promise<void> {
  const files = filesCovering(versions, "The backup").filter((file) => versions.includes(versionOf(file)));
  // Lite applies whatever it finds under the working directory.
  const [home, staging] = [Deno.cwd(), await mkdtemp(join(tmpdir(), "assay-migrations-"))];
  try {
    await mkdir(join(staging, MIGRATIONS_FOLDER), { recursive: true });
    for (const file of files)
      await copyFile(join(MIGRATIONS_FOLDER, file), join(staging, MIGRATIONS_FOLDER, file));
    Deno.chdir(staging);
    await applyPending(connection, config);
  } finally {
    Deno.chdir(home);
    await rm(staging, { recursive: true });
  }
}

/** Lite would log a failed statement's whole error object, and then throw without the reason. */
function withPlainErrors(connection: Connection): Connection {
  const exec = async (text: string): Promise<unknown> => {
    try {
      return { rows: await run(connection, text) };
    } catch (cause) {
      const statement = text
        .replace(/^\s*--.*$/gm, "")
        .replace(/\s+/g, " ")
        .trim();
      throw new Error(`${(cause as Error).message}, in: ${statement.slice(0, 120)}`, { cause });
    }
  };
  return Object.assign(connection, { exec });
}
