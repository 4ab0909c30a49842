// Runs every static check, and goes on after a failure so that one run shows them all.
import { ensureInstalled } from "./lib/install.mjs";
import { startTool } from "./lib/tool.mjs";

ensureInstalled();
// This module needs the packages, so it can be loaded only now.
const { findPostgres } = await import("./lib/postgres.mjs");
const hasPostgres = findPostgres() !== undefined;

const checks = [
  ["format", "oxfmt", "--check"],
  ["lint", "oxlint", "--deny-warnings"],
  ...["web", "supabase", "cli"].map((project) => [`types of ${project}`, "tsc", "-p", project]),
  ["import rules", "depcruise", "--output-type=err-long", "web/src", "supabase", "cli", "scripts", "tests"],
  ...(hasPostgres
    ? [
        ["database types", process.execPath, "scripts/database-types.mjs", "--check"],
        ["migrations", process.execPath, "scripts/database-migration.mjs", "--check"],
      ]
    : []),
];

const failed = [];
const waiting = [...checks];
async function runWaiting() {
  while (waiting.length > 0) {
    const [name, command, ...args] = waiting.shift();
    const { ok, output } = await startTool(command, args);
    console.log(`${ok ? "Passed" : "Failed"}: ${name}\n${output}`.trimEnd());
    if (!ok) failed.push(name);
  }
}
await Promise.all([runWaiting(), runWaiting()]);

if (!hasPostgres)
  console.log(
    "Left out: the checks for stale migrations and database types, because PostgreSQL is not installed.",
  );
console.log(failed.length > 0 ? `Failed: ${failed.join(", ")}.` : `All ${checks.length} checks passed.`);
process.exitCode = failed.length > 0 ? 1 : 0;
