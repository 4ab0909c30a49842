import { CompiledQuery } from "kysely";
import type { Connection, Row } from "./database.ts";

/** Runs one statement on a connection that `inOneSession` gave. */
export async function run<Result = Row>(
  connection: Connection,
  text: string,
  parameters: unknown[] = [],
): Promise<Result[]> {
  return (await connection.kysely.executeQuery<Result>(CompiledQuery.raw(text, parameters))).rows;
}

export async function inTransaction(
  connection: Connection,
  begin: string,
  work: () => Promise<void>,
): Promise<void> {
  await run(connection, begin);
  try {
    await work();
    await run(connection, "commit");
  } catch (error) {
    await run(connection, "rollback");
    throw error;
  }
}

export async function appliedMigrations(connection: Connection): Promise<string[]> {
  const history = "supabase_migrations.schema_migrations";
  const [table] = await run(connection, `select to_regclass('${history}')::text as name`);
  if (!table?.name) return [];
  return (await run<{ version: string }>(connection, `select version from ${history} order by 1`)).map(
    ({ version }) => version,
  );
}
