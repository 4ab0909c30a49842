// Runs the tests in tests/real on a real model: the server in ASSAY_REAL_URL, or else llama.cpp on loopback.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ensureInstalled } from "./lib/install.mjs";
import { ensureLlamaServer, ensureModelFile, MODEL } from "./lib/real-model.mjs";
import { runTool } from "./lib/tool.mjs";

async function serverSettings({ ASSAY_REAL_URL: url, ASSAY_REAL_MODEL: model }) {
  if (url && !model) throw new Error("Name the server's model in ASSAY_REAL_MODEL.");
  if (url) return {};
  return { LLAMA_SERVER: ensureLlamaServer(), LLAMA_MODEL: await ensureModelFile(), ASSAY_REAL_MODEL: MODEL };
}

try {
  if (!existsSync(join(process.env.ASSAY_OUTSIDE_DATA ?? "", "banking77", "test.csv"))) {
    throw new Error("Set ASSAY_OUTSIDE_DATA to a folder that holds banking77/test.csv.");
  }
  ensureInstalled();
  // This module needs the packages, so it can be loaded only now.
  const { ensureChromium } = await import("./lib/chromium.mjs");
  const env = { ...(await serverSettings(process.env)), ASSAY_CHROMIUM: ensureChromium() };
  const args = ["test", "--config", "tests/real/playwright.config.ts", ...process.argv.slice(2)];
  process.exitCode = runTool("playwright", args, { env }).ok ? 0 : 1;
} catch (error) {
  console.error(`error: ${error.message} ${error.cause?.message ?? ""}`.trim());
  process.exitCode = 1;
}
