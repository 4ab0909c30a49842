import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { z } from "zod";
import { secretsSchema } from "../process/secrets.ts";

/*
 * A backup is gzipped lines of JSON: a header, then for each table a line that names it and its columns, followed
 * by arrays of its rows. It holds data and no SQL, so it moves between PGlite and PostgreSQL, and between versions.
 */
export const FORMAT = { format: "assay-backup", version: 1 } as const;

/** All that a later version of the header is sure to have. */
const markSchema = z.object({ format: z.literal(FORMAT.format), version: z.number() });
const headerSchema = markSchema.extend({
  created_at: z.string(),
  /** The migrations that its rows are shaped by. */
  migrations: z.array(z.string()),
  secrets: secretsSchema,
});
const name = z.string().regex(/^[a-z_][a-z0-9_]*$/);
const tableSchema = z.object({ schema: name, table: name, columns: z.array(name) });

export type Header = z.infer<typeof headerSchema>;
export type Table = z.infer<typeof tableSchema>;

export function nameOf({ schema, table }: Pick<Table, "schema" | "table">): string {
  return `"${schema}"."${table}"`;
}

/** `rows` is an SQL expression for their JSON text, which is never parsed here, so no digit of a number is lost. */
export function insertStatement(table: Table, rows: string): string {
  const columns = table.columns.map((column) => `"${column}"`).join(", ");
  return `insert into ${nameOf(table)} (${columns}) overriding system value
    select ${columns} from jsonb_populate_recordset(null::${nameOf(table)}, ${rows}::text::jsonb)`;
}

/** Moves each identity column's counter past the rows that were loaded. */
export const RESET_IDENTITIES = `do $$ declare c record; begin
  for c in select attrelid::regclass as owner, attname from pg_attribute join pg_class t on t.oid = attrelid
    where t.relnamespace in ('public'::regnamespace, 'auth'::regnamespace) and t.relkind = 'r' and not attisdropped
      and pg_get_serial_sequence(attrelid::regclass::text, attname) is not null
  loop
    execute format('select setval(pg_get_serial_sequence(%L, %L), max(%I)) from %s', c.owner, c.attname, c.attname, c.owner);
  end loop;
end $$`;

/** Only a line feed ends a line: JSON may hold the other characters that readline splits at. */
async function* linesOf(file: string): AsyncGenerator<string> {
  const text = pipeline(createReadStream(file), createGunzip(), () => undefined).setEncoding("utf8");
  let unfinished = "";
  try {
    for await (const chunk of text as AsyncIterable<string>) {
      const [first = "", ...others] = chunk.split("\n");
      const lines = [unfinished + first, ...others];
      unfinished = lines.pop() ?? "";
      yield* lines;
    }
  } catch (cause) {
    const isDamaged = (cause as NodeJS.ErrnoException).code?.startsWith("Z_") ?? true;
    throw new Error(isDamaged ? `${file} is damaged, or is not an Assay backup.` : (cause as Error).message, {
      cause,
    });
  }
}

/** Reads the whole file, so that a damaged one is refused before anything is changed. */
export async function checkBackup(file: string): Promise<Header> {
  let first: string | undefined;
  for await (const line of linesOf(file)) first ??= line;
  const given: unknown = first?.startsWith('{"format"') ? JSON.parse(first) : undefined;
  if ((markSchema.safeParse(given).data?.version ?? 0) > FORMAT.version)
    throw new Error(`${file} was made by a newer Assay. Upgrade this one first.`);
  const header = headerSchema.safeParse(given).data;
  if (!header) throw new Error(`${file} is not an Assay backup.`);
  return header;
}

/** Each table once with no rows, and then with each batch of its rows. */
export async function* batchesOf(file: string): AsyncGenerator<{ table: Table; rows?: string }> {
  let table: Table | undefined;
  for await (const line of linesOf(file)) {
    if (line.startsWith('{"schema"')) {
      table = tableSchema.parse(JSON.parse(line));
      yield { table };
    } else if (table) {
      yield { table, rows: line };
    }
  }
}
