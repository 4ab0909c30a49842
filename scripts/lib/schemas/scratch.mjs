// Throw-away databases, made from the migrations or from supabase/schemas.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import pg from "pg";
import { listFiles, ROOT } from "../files.mjs";
import { administer } from "../postgres.mjs";

const API_ROLES = "anon, authenticated, service_role";

/** Postgres's codes for an unknown schema, table, type and routine. */
const SOMETHING_IS_MISSING = ["3F000", "42P01", "42704", "42883"];

// This leaves what a new project has: the auth schema, the API roles and an empty public schema.
const EMPTY_PROJECT = `
  drop schema public, private, supabase_migrations cascade; create schema public;
  grant usage on schema public to ${API_ROLES};`;

/** A needed REVOKE shows only where everything is granted by default, and a needed GRANT only where nothing is. */
export const HOSTS = {
  "a project that grants new objects to the API roles": ["tables", "sequences", "functions"]
    .map((kind) => `alter default privileges in schema public grant all on ${kind} to ${API_ROLES};`)
    .join("\n"),
  "a project that grants nothing": "",
};

export function readSqlFiles(folder) {
  return listFiles(join(ROOT, folder))
    .filter((file) => file.endsWith(".sql"))
    .map((file) => ({ name: relative(ROOT, file), sql: readFileSync(file, "utf8") }));
}

/** Calls `work` with a pool on an empty project, in the cluster of the migrated database `url`. */
export async function withScratchDatabase(url, host, work) {
  const name = `scratch_${randomUUID().replaceAll("-", "")}`;
  await administer(url, `create database ${name} template ${new URL(url).pathname.slice(1)}`);
  const pool = new pg.Pool({ connectionString: new URL(`/${name}`, url).href });
  try {
    await pool.query(EMPTY_PROJECT + HOSTS[host]);
    return await work(pool);
  } finally {
    await pool.end();
  }
}

/** Each file is one transaction. */
export async function applyInOrder(pool, files) {
  for (const { name, sql } of files) {
    await pool.query(sql).catch((error) => {
      throw new Error(`${name}: ${error.message}`);
    });
  }
}

/** A file that needs another is tried again after it, so nobody has to keep a list of their order. */
export async function applyInAnyOrder(pool, files) {
  const failed = [];
  for (const file of files) {
    await pool
      .query(`set local check_function_bodies = off; ${file.sql}`)
      .catch((error) =>
        failed.push({ ...file, code: error.code, problem: `${file.name}: ${error.message}` }),
      );
  }
  if (failed.length === 0) return;
  if (failed.length < files.length) return applyInAnyOrder(pool, failed);
  // The files that only lack what a broken one defines would bury it.
  const broken = failed.filter(({ code }) => !SOMETHING_IS_MISSING.includes(code));
  throw new Error(
    `These files do not load:\n${(broken.length > 0 ? broken : failed).map(({ problem }) => `  ${problem}`).join("\n")}`,
  );
}
