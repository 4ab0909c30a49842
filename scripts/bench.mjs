// `npm run bench [NAME...]` runs tests/bench/NAME.bench.ts. Each figure is a ratio or a size within one run.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { ROOT } from "./lib/files.mjs";
import { ensureInstalled } from "./lib/install.mjs";

const FOLDER = join(ROOT, "tests", "bench");
const SUFFIX = ".bench.ts";

const known = readdirSync(FOLDER).flatMap((file) =>
  file.endsWith(SUFFIX) ? [file.slice(0, -SUFFIX.length)] : [],
);
const names = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = names.find((name) => !known.includes(name));
if (unknown) {
  console.error(`error: There is no benchmark "${unknown}". There are: ${known.join(", ")}.`);
  process.exit(2);
}

ensureInstalled();
// These modules need the packages, so they can be loaded only now.
const { runnerImport } = await import("vite");
const { findPostgres } = await import("./lib/postgres.mjs");
await (await import("./lib/build-server.mjs")).buildServer();

const installed = findPostgres() ? ["pglite", "postgres"] : ["pglite"];
const databases = installed.filter((name) => name === (process.env.BENCH_DATABASE ?? name));
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}, on ${databases.join(" and ")}`);

/** A benchmark calls this for each figure. Lower is better, and `atMost` is its target. */
function report({ what, value, unit = "×", atMost, detail }) {
  const missed = value > atMost;
  const target = atMost === undefined ? "" : ` (at most ${atMost}${unit}${missed ? ": MISSED" : ""})`;
  console.log(`  ${what}: ${value.toFixed(2)}${unit}${target}${detail ? `; ${detail}` : ""}`);
  if (missed) process.exitCode = 1;
}

for (const name of names) {
  console.log(name);
  const { module } = await runnerImport(join(FOLDER, name + SUFFIX), {
    configFile: false,
    logLevel: "error",
  });
  await module.default({ databases, report });
}
