import type { PGlite } from "@supabase/lite/pglite";

const UNUSED_ARRAY_TYPES = `
  select typarray from pg_type
  where typtype not in ('b', 'e')
    or (typcategory not in ('B', 'D', 'E', 'N', 'S') and typname not in ('char', 'json', 'jsonb', 'uuid'))`;

/**
 * PGlite copies its table of parsers for every statement, which takes longer than most statements do. Nearly
 * all are for arrays of a table's rows or of rare types. Without a parser, such an array comes back as text.
 */
export async function dropUnusedParsers(driver: PGlite): Promise<void> {
  const { rows } = await driver.query<{ typarray: number }>(UNUSED_ARRAY_TYPES);
  const unused = new Set(rows.map(({ typarray }) => String(typarray)));
  driver.parsers = Object.fromEntries(Object.entries(driver.parsers).filter(([type]) => !unused.has(type)));
}
