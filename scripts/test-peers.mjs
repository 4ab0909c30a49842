// Runs the same suites through promptfoo and Assay, and compares their results and their speed.
// It also calls Assay with other makers' OpenAI clients. See tests/peers.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE } from "./lib/files.mjs";
import { ensureClients } from "./lib/clients.mjs";
import { ensureInstalled } from "./lib/install.mjs";
import { runTool } from "./lib/tool.mjs";

const PEER = "promptfoo@0.121.20";
const FOLDER = join(CACHE, PEER);

function install(...packages) {
  // Its optional packages are other providers' clients, of a gigabyte or so.
  const flags = [
    "--prefix",
    FOLDER,
    "--omit=optional",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--loglevel=error",
  ];
  if (!runTool("npm", ["install", ...flags, ...packages]).ok) process.exit(1);
}

function ensurePeer() {
  const stamp = join(FOLDER, "installed");
  if (existsSync(stamp)) return;
  mkdirSync(FOLDER, { recursive: true });
  install(PEER);
  // But it does need its database's driver for this machine.
  const { optionalDependencies } = JSON.parse(
    readFileSync(join(FOLDER, "node_modules/libsql/package.json"), "utf8"),
  );
  const [name, version] = Object.entries(optionalDependencies).find(
    ([one]) => one.includes(`${process.platform}-${process.arch}`) && !one.endsWith("musl"),
  );
  install(`${name}@${version}`);
  writeFileSync(stamp, "");
}

ensureInstalled();
const parts = process.argv.length > 2 ? process.argv.slice(2) : ["results", "speed", "clients"];
if (parts.some((part) => part !== "clients")) ensurePeer();
await (await import("./lib/build-server.mjs")).buildServer();
const env = {
  PROMPTFOO_HOME: join(FOLDER, "node_modules", "promptfoo"),
  ...(parts.includes("clients") && { CLIENTS_HOME: ensureClients() }),
};
const outcomes = parts.map((part) => runTool("tsx", [`tests/peers/${part}.ts`], { env }).ok);
process.exitCode = outcomes.every(Boolean) ? 0 : 1;
