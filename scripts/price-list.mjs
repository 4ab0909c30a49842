// After an upgrade of @pydantic/genai-prices, writes the migration that brings its prices to every database.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readIfPresent, ROOT, writeAtomically } from "./lib/files.mjs";
import { priceListMigration } from "./lib/price-list.mjs";

const FOLDER = "supabase/migrations";
const ENDING = "_price_list.sql";

const migrations = readdirSync(join(ROOT, FOLDER)).sort();
const latest = migrations.findLast((name) => name.endsWith(ENDING));
const migration = priceListMigration();

if (readIfPresent(join(ROOT, FOLDER, latest)) === migration) {
  console.log(`${FOLDER}/${latest} is up to date.`);
} else {
  const now = Number(new Date().toISOString().replace(/\D/g, "").slice(0, 14));
  const file = `${FOLDER}/${Math.max(now, Number.parseInt(migrations.at(-1)) + 1)}${ENDING}`;
  writeAtomically(join(ROOT, file), migration);
  console.log(`Wrote ${file}.`);
}
