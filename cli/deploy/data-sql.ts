import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import {
  batchesOf,
  checkBackup,
  type Header,
  insertStatement,
  nameOf,
  RESET_IDENTITIES,
} from "../../supabase/local/backup/format.ts";
import { migrationFiles, versionOf } from "../../supabase/local/process/migration-files.ts";
import { PACKAGE_ROOT } from "../package-root.ts";
import { literal } from "./sql-text.ts";

/** Sessions and mailed links are left behind: only the server that issued them can honour them. */
const MOVED_AUTH_TABLES = ["users", "identities"];

const BEGIN = `begin;
set local standard_conforming_strings = on;
set local client_encoding = 'UTF8';
set local statement_timeout = 0;
do $$ begin
  if exists (select from auth.users) then raise 'This project already has accounts. Load into a new one.'; end if;
end $$;
set local session_replication_role = replica;
`;

// Hosted Auth finds accounts by a nil instance id, and cannot read a null where it expects text.
const FIT_HOSTED_AUTH = `do $$ declare name text; begin
  for name in select attname from pg_attribute where attrelid = 'auth.users'::regclass and not attisdropped
    and attname ~ '^instance_id$|_token|^(email|phone)_change$'
  loop
    execute format('update auth.users set %I = %L', name,
      case name when 'instance_id' then '00000000-0000-0000-0000-000000000000' else '' end);
  end loop;
end $$`;

/** Its rows must fit the schema that this release deploys. */
export async function checkMovable(backup: string): Promise<Header> {
  const header = await checkBackup(backup);
  const versions = migrationFiles(PACKAGE_ROOT).map(versionOf);
  if (versions.join() !== header.migrations.toSorted().join()) {
    throw new Error(`${backup} is from another release. Restore it with this one, and back that up.`);
  }
  return header;
}

async function* statementsOf(backup: string): AsyncGenerator<string> {
  yield BEGIN;
  for await (const { table, rows } of batchesOf(backup)) {
    if (table.schema === "auth" && !MOVED_AUTH_TABLES.includes(table.table)) continue;
    yield `${rows ? insertStatement(table, literal(rows)) : `delete from ${nameOf(table)}`};\n`;
  }
  yield `${FIT_HOSTED_AUTH};\n${RESET_IDENTITIES};\ncommit;\n`;
}

/** One transaction that loads a backup into a migrated project with no accounts. */
export function writeDataSql(backup: string, file: string): Promise<void> {
  return pipeline(statementsOf(backup), createWriteStream(file, { mode: 0o600 }));
}
