import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { ensureInstalled } from "./lib/install.mjs";
import { stopWithNpm } from "./lib/npm-parent.mjs";

stopWithNpm();
ensureInstalled();

// A process of its own, so that the bundlers' memory is given back before the server starts.
const build = spawnSync(process.execPath, [fileURLToPath(new URL("build.mjs", import.meta.url))], {
  stdio: "inherit",
});
if (build.status !== 0) process.exit(1);

// In this process, so that every signal, SIGKILL included, reaches the command itself.
process.argv.splice(2, 0, "start");
await import("../dist/cli/main.js");
