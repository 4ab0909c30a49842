// Writes the migration that takes a database from supabase/migrations to supabase/schemas.
// With --check, fails if one is needed or a released one has changed. With --release, marks all as released.
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { ROOT, writeAtomically } from "./lib/files.mjs";
import { withMigratedPostgres } from "./lib/postgres.mjs";
import { migrationText, missingActions } from "./lib/schemas/difference.mjs";
import { checksumLine, CHECKSUMS, releaseProblems } from "./lib/schemas/released.mjs";
import { readSqlFiles } from "./lib/schemas/scratch.mjs";

const MIGRATIONS = "supabase/migrations";
const HEADER = "-- Generated from supabase/schemas by `npm run db:migration`.\n\n";

const migrations = readSqlFiles(MIGRATIONS);
const schemas = readSqlFiles("supabase/schemas");

/** The time in UTC, unless the last migration is dated later. */
function nextVersion() {
  const now = Number(new Date().toISOString().replace(/\D/g, "").slice(0, 14));
  return Math.max(now, Number(basename(migrations.at(-1).name).slice(0, 14)) + 1);
}

function listOf(actions) {
  return actions.map(({ sql }) => `  ${sql.trim().split("\n")[0].slice(0, 140)}`).join("\n");
}

async function check(url) {
  const actions = await missingActions(url, { migrations, schemas });
  if (actions.length === 0) return console.log("The migrations give exactly supabase/schemas.");
  throw new Error(`The migrations lack these steps. Run \`npm run db:migration NAME\`.\n${listOf(actions)}`);
}

async function write(url, name) {
  const actions = await missingActions(url, { migrations, schemas });
  if (actions.length === 0)
    return console.log("supabase/schemas has not changed, so no migration was written.");
  const migration = {
    name: `${MIGRATIONS}/${nextVersion()}_${name}.sql`,
    sql: HEADER + migrationText(actions),
  };
  const left = await missingActions(url, { migrations: [...migrations, migration], schemas });
  writeAtomically(join(ROOT, migration.name), migration.sql);
  console.log(`Wrote ${migration.name}:\n${listOf(actions)}`);

  const lossy = actions.filter(({ dataLoss }) => dataLoss !== "none");
  if (lossy.length > 0)
    console.log(`These steps delete data. For a rename, replace them by hand:\n${listOf(lossy)}`);
  if (left.length > 0) throw new Error(`Add these steps by hand:\n${listOf(left)}`);
  console.log("Add any data steps to it by hand, then run `npm run db:types`.");
}

try {
  const options = { check: { type: "boolean" }, release: { type: "boolean" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const problems = releaseProblems(migrations);
  if (problems.length > 0) throw new Error(problems.join("\n"));

  if (values.check || values.release) {
    await withMigratedPostgres(check);
    if (values.release)
      writeAtomically(join(ROOT, CHECKSUMS), `${migrations.map(checksumLine).join("\n")}\n`);
  } else if (positionals.length === 1 && /^[a-z][a-z0-9_]*$/.test(positionals[0])) {
    await withMigratedPostgres((url) => write(url, positionals[0]));
  } else {
    throw new Error(
      "Name the migration in small letters, digits and _, as in `npm run db:migration add_due_time`.",
    );
  }
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
