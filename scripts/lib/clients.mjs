// Installs the OpenAI clients of other makers for `npm run test:peers clients`, apart from Assay's own packages.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE } from "./files.mjs";
import { runTool } from "./tool.mjs";

const NODE_CLIENTS = [
  "@ai-sdk/openai@3.0.141",
  "ai@6",
  "@langchain/openai@1.5.8",
  "@langchain/core@1",
  "openai@7.79.0",
  "zod@4",
];
const PYTHON_CLIENT = "openai==3.22.1";

/** Gives their folder. */
export function ensureClients() {
  const folder = join(CACHE, "clients");
  const stamp = join(folder, "installed");
  if (existsSync(stamp)) return folder;
  mkdirSync(folder, { recursive: true });
  const npm = [
    "install",
    "--prefix",
    folder,
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--loglevel=error",
    ...NODE_CLIENTS,
  ];
  const pip = [
    "-m",
    "pip",
    "install",
    "--quiet",
    "--disable-pip-version-check",
    "--target",
    join(folder, "python"),
    PYTHON_CLIENT,
  ];
  if (!runTool("npm", npm).ok || !runTool("python3", pip).ok) process.exit(1);
  writeFileSync(stamp, "");
  return folder;
}
