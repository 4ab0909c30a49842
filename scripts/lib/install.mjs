import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { readIfPresent, ROOT } from "./files.mjs";

const MINIMUM_NODE = "20.20";

/** Runs `npm ci` unless node_modules already holds what the lockfile lists. Needs no package itself. */
export function ensureInstalled() {
  if (process.versions.node.localeCompare(MINIMUM_NODE, "en", { numeric: true }) < 0) {
    fail(`Assay needs Node ${MINIMUM_NODE} or later, and this is ${process.versions.node}.`);
  }
  if (isInstalled()) return;
  console.log("Installing packages…");
  // The build needs the development packages, whatever NODE_ENV says.
  const { status } = spawnSync("npm ci --include=dev --no-audit --no-fund --loglevel=error", {
    cwd: ROOT,
    stdio: "inherit",
    shell: true,
  });
  if (status !== 0) fail("`npm ci` failed; its output is above.");
}

/** npm records what it installed, last of all, so this also sees an `npm install` that was run by hand. */
function isInstalled() {
  const installed = packagesIn("node_modules/.package-lock.json");
  const locked = packagesIn("package-lock.json");
  if (!installed || !locked) return false;
  return Object.entries(locked).every(
    ([path, { version, optional }]) =>
      path === "" || (installed[path] ? installed[path].version === version : optional),
  );
}

function packagesIn(lockfile) {
  return JSON.parse(readIfPresent(join(ROOT, lockfile)) ?? "{}").packages;
}

function fail(cause) {
  console.error(`error: ${cause}`);
  process.exit(1);
}
