import { watch } from "node:fs";
import { join } from "node:path";
import { hashFiles, ROOT } from "./lib/files.mjs";
import { ensureInstalled } from "./lib/install.mjs";
import { launchAssay } from "./lib/launch.mjs";
import { stopWithNpm } from "./lib/npm-parent.mjs";

stopWithNpm();
ensureInstalled();
const { createServer } = await import("vite");
const { buildServer } = await import("./lib/build-server.mjs");
const { VITE_CONFIG } = await import("./lib/build-web.mjs");

const SETTLE_MS = 200;
const SERVER_INPUTS = ["dist/cli", "dist/local", "supabase/migrations", "supabase/seed.sql", ".env"];

function launch(...extraArgs) {
  return launchAssay({
    args: [...process.argv.slice(2), ...extraArgs],
    onOutput: (text) => process.stdout.write(text),
  });
}

await buildServer();
let running = hashFiles(SERVER_INPUTS);
let assay = launch();
// The cause of a failure has already been printed.
const url = await assay.ready.catch(() => process.exit(1));

async function restartIfChanged() {
  await buildServer();
  const built = hashFiles(SERVER_INPUTS);
  if (built === running) return;
  running = built;
  console.log("Restarting the server…");
  await assay.stop();
  assay = launch("--port", new URL(url).port);
}

let restarts = Promise.resolve();
let timer;
function onChange() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    restarts = restarts.then(restartIfChanged).catch((error) => console.error(error.message));
  }, SETTLE_MS);
}
for (const folder of ["cli", "supabase"]) watch(join(ROOT, folder), { recursive: true }, onChange);
watch(ROOT, (_event, name) => name === ".env" && onChange());

// The Host header stays Vite's, so that /config.json sends the app back through this proxy.
const proxy = { "^/(config\\.json|(auth|rest|functions)/v1)": { target: url, changeOrigin: false } };
const vite = await createServer({ configFile: VITE_CONFIG, clearScreen: false, server: { proxy } });
await vite.listen();
console.log(`Open ${vite.resolvedUrls.local[0]} for hot reload.`);

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, () => void Promise.all([assay.stop(), vite.close()]).then(() => process.exit(0)));
}
