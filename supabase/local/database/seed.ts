import { readFile } from "node:fs/promises";
import type { Database } from "./database.ts";

/** Brings the starter examples up to date from `supabase/seed.sql` under the working directory. */
export async function applySeed(database: Database): Promise<void> {
  try {
    const statement = await readFile("supabase/seed.sql", "utf8");
    await database.exclusive(() => database.query(statement));
  } catch (cause) {
    throw new Error(`Could not apply supabase/seed.sql: ${(cause as Error).message}`, { cause });
  }
}
