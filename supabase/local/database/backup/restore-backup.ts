import { batchesOf, checkBackup, insertStatement, nameOf, RESET_IDENTITIES } from "../../backup/format.ts";
import type { DatabaseConfig } from "../../process/messages.ts";
import type { Database } from "../database.ts";
import { migrateTo } from "../migrate.ts";
import { appliedMigrations, inTransaction, run } from "../session.ts";

/** Builds the schema that the backup had, and loads it whole or not at all. Later migrations then apply as usual. */
export async function restoreBackup(database: Database, config: DatabaseConfig, file: string): Promise<void> {
  const { migrations } = await checkBackup(file);
  await database.inOneSession(async (connection) => {
    const applied = await appliedMigrations(connection);
    const isUsed =
      applied.length > 0 && (await run(connection, "select 1 from auth.users limit 1")).length > 0;
    if (isUsed || applied.some((version) => !migrations.includes(version))) {
      throw new Error("The database of DATABASE_URL is already in use. Restore into an empty one.");
    }
    await migrateTo(connection, config, migrations);

    await inTransaction(connection, "begin", async () => {
      // No trigger fires and no key is checked: the rows are already what those made of them.
      await run(connection, "set local session_replication_role = replica");
      for await (const { table, rows } of batchesOf(file)) {
        if (rows) await run(connection, insertStatement(table, "$1"), [rows]);
        else await run(connection, `delete from ${nameOf(table)}`);
      }
      await run(connection, RESET_IDENTITIES);
    });
    await run(connection, "analyze");
  });
}
