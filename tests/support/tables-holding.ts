import type { Stack } from "./stack.ts";

/** The tables, of any schema, that have this text somewhere in a row. */
export async function tablesHolding(stack: Stack, text: string): Promise<string[]> {
  const tables = await stack.sql(
    `select format('%I.%I', schemaname, tablename) as name from pg_tables
     where schemaname not in ('pg_catalog', 'information_schema')`,
  );
  const searches = tables.map(
    ({ name }) =>
      `select '${name}' as name where exists (select from ${name} r where strpos(r::text, $1) > 0)`,
  );
  return (await stack.sql(searches.join(" union all "), [text])).map(({ name }) => name).sort();
}
