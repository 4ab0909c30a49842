// Writes the database's TypeScript types from the migrations. With --check, fails if the committed ones differ.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { format } from "oxfmt";
import { readIfPresent, ROOT, writeAtomically } from "./lib/files.mjs";
import { withMigratedPostgres } from "./lib/postgres.mjs";
import { runTool } from "./lib/tool.mjs";

const TYPES = "supabase/functions/_shared/domain/database.types.ts";
const HEADER = "// Generated from the migrations by `npm run db:types`. Do not edit.\n\n";

function generate(url) {
  const args = ["gen", "types", "--schema=public", `--remote=${url}?sslmode=disable`];
  const { ok, stdout, stderr } = runTool("supabase", args, { stdio: "pipe" });
  if (!ok) throw new Error(`supabase gen types failed:\n${stderr}${stdout}`);
  return stdout;
}

try {
  const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;
  const filepath = join(ROOT, TYPES);
  const generated = await withMigratedPostgres(generate);
  const style = JSON.parse(readIfPresent(join(ROOT, ".oxfmtrc.json")));
  const { code: types } = await format(filepath, HEADER + generated, style);
  if (readIfPresent(filepath) === types) {
    console.log(`${TYPES} is up to date.`);
  } else if (check) {
    throw new Error(`${TYPES} does not match the migrations. Run \`npm run db:types\`.`);
  } else {
    writeAtomically(filepath, types);
    console.log(`Wrote ${TYPES}.`);
  }
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
