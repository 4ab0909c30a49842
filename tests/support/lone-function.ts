import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { functionsEnv } from "../../cli/start/functions-env.ts";
import { ROOT } from "../../scripts/lib/files.mjs";
import { envWithoutSettings } from "../../scripts/lib/launch.mjs";
import { ownFunctionsPid } from "./memory.ts";
import { callApi } from "./requests.ts";
import { createTask, sessionRequest } from "./runs.ts";
import { readDataFile } from "./stack.ts";
import { until } from "./until.ts";

export const FUNCTIONS_FOLDER = join(ROOT, "supabase", "functions");
export const FUNCTIONS = readdirSync(FUNCTIONS_FOLDER).filter((name) => !/^[_.]/.test(name));

/** These undo what the local stack sets. */
export const HOSTED_DEFAULTS = {
  ASSAY_WORKER_SECONDS: "",
  ASSAY_WORKER_MAX_CALLS: "",
  ASSAY_ASSISTANT_SECONDS: "",
};

export const DENO = createRequire(join(ROOT, "package.json"))("deno/install_api.cjs").runInstall();
export const PRELOAD = `--preload=${join(ROOT, "tests", "support", "edge-runtime.js")}`;

export function denoEnv(env) {
  return { ...envWithoutSettings(), NO_COLOR: "1", NO_PROXY: "127.0.0.1", DENO_NO_UPDATE_CHECK: "1", ...env };
}

const importsOf = (name) =>
  JSON.parse(readFileSync(join(FUNCTIONS_FOLDER, name, "deno.json"), "utf8")).imports;

/** Deno on a copy of only these functions and _shared, with packages from node_modules and never a registry. */
function spawnDeno(names, command, env = {}) {
  const copy = mkdtempSync(join(tmpdir(), "assay-function-"));
  for (const part of [...names, "_shared"])
    cpSync(join(FUNCTIONS_FOLDER, part), join(copy, part), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"), "junction");
  const imports = Object.assign({}, ...names.map(importsOf));
  writeFileSync(join(copy, "deno.json"), JSON.stringify({ imports }));
  const flags = ["--config=deno.json", "--no-lock", "--node-modules-dir=manual", "--no-remote"];
  const child = spawn(DENO, [...command, ...flags, ...names.map((name) => join(name, "index.ts"))], {
    cwd: copy,
    env: denoEnv(env),
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const closed = once(child, "close").finally(() => rmSync(copy, { recursive: true }));
  return { child, closed, output: () => output };
}

/** All at once, because most of what there is to check is shared. */
export async function checkFunctions() {
  const { closed, output } = spawnDeno(FUNCTIONS, ["check"]);
  const [code] = await closed;
  return { code, output: output() };
}

/** Boots a function by itself on a stack's database, with the hosted defaults under `settings`. */
export async function bootFunction(name, stack, settings = {}) {
  const secrets = await readDataFile(stack.dataDir, "secrets.json");
  const forFunctions = { ...HOSTED_DEFAULTS, ...settings };
  const { child, closed, output } = spawnDeno([name], ["run", "--cached-only", "--allow-all", PRELOAD], {
    ...functionsEnv(forFunctions, secrets, { supabaseUrl: stack.url, siteUrl: stack.url }, false),
    DENO_SERVE_ADDRESS: "tcp:127.0.0.1:0",
  });
  const printed = (pattern) =>
    until(() => {
      if (child.exitCode !== null) throw new Error(`${name} ended:\n${output()}`);
      return pattern.exec(output())?.[1];
    }, `${name} to print ${pattern}`);
  const url = await printed(/Listening on (http:\/\/127\.0\.0\.1:\d+)/);
  const headers = { Authorization: `Bearer ${secrets.workerSecret}` };
  return {
    url,
    wake: () => fetch(`${url}/worker`, { method: "POST", headers }),
    /** All that the process has used, its boot included, once its background work is done. */
    cpuSeconds: async () => Number(await printed(/Idle after (\S+) s/)),
    async kill() {
      child.kill("SIGKILL");
      await closed;
    },
  };
}

/** Starts a run that only lone workers can work on, since the stack's own is frozen until `work` ends. */
export async function withUnattendedRun(stack, settings, rows, work) {
  const user = await stack.signUp();
  const task = await createTask(user, { rows });
  const { id } = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task));
  const own = ownFunctionsPid(stack);
  const api = await bootFunction("api", stack, settings);
  process.kill(own, "SIGSTOP");
  try {
    const started = await fetch(`${api.url}/api/evaluation-sessions/${id}/start`, {
      method: "POST",
      headers: { Authorization: `Bearer ${user.token}` },
    });
    if (!started.ok) throw new Error(`The run did not start: ${await started.text()}`);
    return await work(async () => (await stack.sql("select * from runs where id = $1", [id]))[0]);
  } finally {
    await api.kill();
    process.kill(own, "SIGCONT");
  }
}
