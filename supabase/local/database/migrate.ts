import { applyPendingMigrations } from "@supabase/lite/cli";
import { CompiledQuery } from "kysely";
import type { DatabaseConfig } from "../process/messages.ts";
import type { Connection, Database } from "./database.ts";
import { configureLite } from "./lite.ts";

// What a hosted project has before its first migration.
const CREATE_API_ROLES = `
  do $$ begin
    if to_regrole('anon') is null then create role anon nologin; end if;
    if to_regrole('authenticated') is null then create role authenticated nologin; end if;
    if to_regrole('service_role') is null then create role service_role nologin bypassrls; end if;
  end $$`;

// Without this, auth.uid() fails in any function that runs as its caller.
const GRANT_SCHEMAS = "grant usage on schema auth, public to anon, authenticated, service_role";

/** Creates the auth schema and applies what is new in `supabase/migrations` under the working directory. */
export function migrate(database: Database, config: DatabaseConfig): Promise<void> {
  // Lite sends BEGIN and COMMIT as plain statements, which a pool would spread over its connections.
  return database.inOneSession(async (connection) => {
    try {
      await run(connection, CREATE_API_ROLES);
      await applyPendingMigrations(configureLite(withPlainErrors(connection), config));
      await run(connection, GRANT_SCHEMAS);
    } catch (cause) {
      throw new Error(`Could not migrate the database: ${(cause as Error).message}`, { cause });
    }
  });
}

function run(connection: Connection, text: string): Promise<unknown> {
  return connection.kysely.executeQuery(CompiledQuery.raw(text));
}

/** Lite would log a failed statement's whole error object, and then throw without the reason. */
function withPlainErrors(connection: Connection): Connection {
  const exec = async (text: string): Promise<unknown> => {
    try {
      return await run(connection, text);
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
