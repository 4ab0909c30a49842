import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { DatabaseConfig } from "../process/messages.ts";
import type { Database } from "./database.ts";

// Any change to a table, a routine or a type writes a new version of one of these rows. Upgrading Lite adds a migration.
const FINGERPRINT = `
  with schemas as (select oid from pg_namespace where nspname !~ '^(pg_|information_schema|personal_mode)'),
  relations as (select oid, xmin from pg_class where relnamespace in (table schemas))
  select md5(string_agg(version, ' ' order by version)) as fingerprint from (
    select oid || '.' || xmin::text as version from relations
    union all select attrelid || '.' || xmin::text from pg_attribute where attrelid in (select oid from relations) and attnum > 0
    union all select oid || '.' || xmin::text from pg_proc where pronamespace in (table schemas)
    union all select oid || '.' || xmin::text from pg_type where typnamespace in (table schemas)
    union all select oid || '.' || xmin::text from pg_constraint
    union all select version from supabase_migrations.schema_migrations) rows`;

const MIGRATIONS =
  "select string_agg(version, ' ' order by version) as fingerprint from supabase_migrations.schema_migrations";

interface Cached {
  fingerprint?: unknown;
  introspection?: unknown;
}

/** Lite takes most of a second to read the schema, which would be a quarter of a small `assay eval`. */
export async function loadSchema(
  { connection, query }: Database,
  { dataDir, isBrief }: DatabaseConfig,
): Promise<void> {
  const file = join(dataDir, "schema-cache.json");
  // Nothing but a migration changes an evaluation file's database.
  const [{ fingerprint } = {}] = await query(isBrief ? MIGRATIONS : FINGERPRINT);
  const cached: Cached = await readFile(file, "utf8")
    .then((text) => JSON.parse(text) as Cached)
    .catch(() => ({}));
  if (cached.fingerprint === fingerprint) Object.assign(connection, { introspection: cached.introspection });
  else
    await writeFile(
      file,
      JSON.stringify({ fingerprint, introspection: await connection.introspect({ useCache: true }) }),
    );
}
