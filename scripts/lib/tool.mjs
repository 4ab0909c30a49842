import { execFile, spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { ROOT } from "./files.mjs";

const STAY_OFFLINE = { DO_NOT_TRACK: "1", DENO_NO_UPDATE_CHECK: "1", SUPABASE_NO_UPDATE_NOTIFIER: "1" };

function optionsWith(env) {
  const PATH = [join(ROOT, "node_modules", ".bin"), process.env.PATH].join(delimiter);
  return {
    cwd: ROOT,
    env: { ...process.env, PATH, ...STAY_OFFLINE, ...env },
    encoding: "utf8",
    maxBuffer: Infinity,
  };
}

/** Runs an installed package's command in the checkout, with telemetry and update checks off. */
export function runTool(command, args, { env, stdio = "inherit" } = {}) {
  const result = spawnSync(command, args, { ...optionsWith(env), stdio });
  if (result.error) console.error(`error: ${command} could not be run: ${result.error.message}`);
  return { ok: result.status === 0, stdout: result.stdout, stderr: result.stderr };
}

/** The same beside other work, so its output is held until it ends. */
export function startTool(command, args) {
  return new Promise((resolve) => {
    execFile(command, args, optionsWith(), (error, stdout, stderr) =>
      resolve({ ok: !error, output: stdout + stderr || (error?.message ?? "") }),
    );
  });
}
