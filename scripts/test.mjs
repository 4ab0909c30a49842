// Installs what the tests need, runs Vitest and then Playwright, and ends with their joint count.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readIfPresent } from "./lib/files.mjs";
import { ensureInstalled } from "./lib/install.mjs";
import { missingSampleTools } from "./lib/sample-tools.mjs";
import { playwrightCounts, totalCounts, vitestCounts } from "./lib/test-counts.mjs";
import { runTool } from "./lib/tool.mjs";

if (process.argv.length > 2) {
  console.error(
    "error: npm test runs everything. For a part, use `npx vitest run FILE` or `npx playwright test FILE`.",
  );
  process.exit(2);
}

ensureInstalled();
// These modules need the packages, so they can be loaded only now.
const { ensureChromium } = await import("./lib/chromium.mjs");
const { findPostgres } = await import("./lib/postgres.mjs");

const reports = mkdtempSync(join(tmpdir(), "assay-reports-"));
process.once("exit", () => rmSync(reports, { recursive: true, force: true }));

function readReport(file) {
  return JSON.parse(readIfPresent(file) || "null");
}

function runVitest() {
  const file = join(reports, "vitest.json");
  const { ok } = runTool("vitest", [
    "run",
    "--reporter=default",
    "--reporter=json",
    `--outputFile.json=${file}`,
  ]);
  return { ok, ...vitestCounts(readReport(file)) };
}

function runPlaywright() {
  const file = join(reports, "playwright.json");
  let ok = false;
  try {
    const env = { ASSAY_CHROMIUM: ensureChromium(), PLAYWRIGHT_JSON_OUTPUT_FILE: file };
    ok = runTool("playwright", ["test", "--reporter=list,json"], { env }).ok;
  } catch (error) {
    console.error(`error: The browser tests could not run. ${error.message}`);
  }
  return { ok, ...playwrightCounts(readReport(file)) };
}

const { passed, failed, skipped } = totalCounts([runVitest(), runPlaywright()]);

console.log();
if (!findPostgres()) {
  console.log("Left out: the tests on PostgreSQL, which is not installed. The same tests ran on PGlite.");
} else if (!process.env.ASSAY_TEST_ALL) {
  console.log(
    "Left out: running most API tests on PGlite as well as on PostgreSQL. ASSAY_TEST_ALL=1 does that.",
  );
}
if (!process.env.ASSAY_OUTSIDE_DATA) {
  console.log(
    "Left out: the checks on public data, such as csv-spectrum and Banking77. ASSAY_OUTSIDE_DATA names its folder.",
  );
}
for (const { language, debian } of missingSampleTools()) {
  console.log(`Left out: running the ${language} code sample. On Debian, install ${debian}.`);
}
if (skipped > 0) console.log(`Left out: ${skipped} that the runners report as not run.`);
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
