import { createWriteStream } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { FORMAT, type Header, nameOf, type Table } from "../../backup/format.ts";
import type { Secrets } from "../../process/secrets.ts";
import type { Connection } from "../database.ts";
import { appliedMigrations, inTransaction, run } from "../session.ts";

const ROWS_A_FETCH = 200;
/** One of these can take 14 MB. */
const FILES_A_FETCH = 2;
const LINE_CHARACTERS = 2_000_000;

const TABLES = `
  select jsonb_build_object('schema', t.relnamespace::regnamespace::text, 'table', t.relname, 'columns', (
    select jsonb_agg(attname order by attnum) from pg_attribute
    where attrelid = t.oid and attnum > 0 and not attisdropped and attgenerated = '')) as described
  from pg_class t where t.relkind = 'r' and t.relnamespace::regnamespace::text in ('auth', 'public', 'private')
  order by t.relnamespace::regnamespace::text, t.relname`;

async function* rowLines(connection: Connection, table: Table): AsyncGenerator<string> {
  await run(
    connection,
    `declare saved no scroll cursor for select to_jsonb(saved_row)::text as json from ${nameOf(table)} saved_row`,
  );
  const count = table.table === "files" ? FILES_A_FETCH : ROWS_A_FETCH;
  let line = "";
  for (;;) {
    const rows = await run<{ json: string }>(connection, `fetch ${count} from saved`);
    for (const { json } of rows) {
      line += (line ? "," : "[") + json;
      if (line.length < LINE_CHARACTERS) continue;
      yield `${line}]\n`;
      line = "";
    }
    if (rows.length < count) break;
  }
  if (line) yield `${line}]\n`;
  await run(connection, "close saved");
}

async function* backupLines(connection: Connection, secrets: Secrets): AsyncGenerator<string> {
  const header: Header = {
    ...FORMAT,
    created_at: new Date().toISOString(),
    migrations: await appliedMigrations(connection),
    secrets,
  };
  yield `${JSON.stringify(header)}\n`;
  for (const { described } of await run<{ described: Table }>(connection, TABLES)) {
    yield `${JSON.stringify(described, ["schema", "table", "columns"])}\n`;
    yield* rowLines(connection, described);
  }
}

/** Everything as of one moment. The file appears only once it is whole, and only its owner can read it. */
export async function writeBackup(connection: Connection, secrets: Secrets, file: string): Promise<void> {
  const partial = `${file}.partial`;
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  try {
    await inTransaction(connection, "begin isolation level repeatable read read only", () =>
      pipeline(
        Readable.from(backupLines(connection, secrets)),
        createGzip(),
        createWriteStream(partial, { mode: 0o600 }),
      ),
    );
    const written = await open(partial, "r+");
    await written.sync().finally(() => written.close());
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}
