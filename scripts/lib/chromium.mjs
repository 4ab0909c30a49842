import { spawnSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { readIfPresent } from "./files.mjs";
import { runTool } from "./tool.mjs";

function starts(program) {
  return spawnSync(program, ["--version"], { stdio: "ignore", timeout: 60_000 }).status === 0;
}

function onPath(name) {
  return spawnSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).stdout?.trim();
}

/** The headless shell is the same engine with no window around it, and runs the tests a quarter faster. */
export function chromiumOnPath() {
  return ["chromium-headless-shell", "chromium", "chromium-browser"]
    .map(onPath)
    .find((program) => program && starts(program));
}

function findChromium() {
  return chromiumOnPath() ?? [chromium.executablePath()].find(starts);
}

/** Ubuntu is passed over: its package of that name only points to a snap. */
function installFromDebian() {
  if (process.getuid?.() !== 0 || !/^ID=debian$/m.test(readIfPresent("/etc/os-release") ?? "")) return;
  const env = { DEBIAN_FRONTEND: "noninteractive" };
  runTool("apt-get", ["update", "-qq"], { env });
  runTool("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium-headless-shell"], { env });
}

function installFromPlaywright() {
  runTool("playwright", ["install", "--no-shell", "chromium"]);
}

/** The path of a Chromium that starts. One is installed if there is none. */
export function ensureChromium() {
  const chosen = process.env.ASSAY_CHROMIUM;
  if (chosen && !starts(chosen))
    throw new Error(`ASSAY_CHROMIUM is ${chosen}, which is not a browser that starts.`);
  let program = chosen || findChromium();
  if (!program) console.log("Installing Chromium…");
  for (const install of [installFromDebian, installFromPlaywright]) {
    if (program) break;
    install();
    program = findChromium();
  }
  if (program) return program;
  throw new Error(
    "Chromium is missing and could not be installed. Install it with your system's package manager, " +
      "or set ASSAY_CHROMIUM to the path of a Chromium or Chrome.",
  );
}
