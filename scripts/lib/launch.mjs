import { spawn } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "./files.mjs";

const READY = /^Assay is ready at (\S+)\n/m;

/** The environment without any of Assay's settings, for a stack that must not see the developer's. */
export function envWithoutSettings() {
  const isSetting = (name) => /^(ASSAY_|OPENAI_|DATABASE_URL$|PG)/.test(name);
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !isSetting(name)));
}

/**
 * Runs the built `assay start`. `ready` gives its address, or rejects with its output if it ends first.
 * `ended` gives its exit code once its children, which share its stderr, have gone too.
 */
export function launchAssay({ args, env, cwd, root = ROOT, onOutput }) {
  const child = spawn(process.execPath, [join(root, "dist", "cli", "main.js"), "start", ...args], {
    env,
    cwd,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const stopWithUs = () => child.kill();
  process.once("exit", stopWithUs);
  const exited = new Promise((resolve) => child.on("exit", resolve));
  const ended = new Promise((resolve) => child.on("close", resolve));
  void exited.then(() => process.off("exit", stopWithUs));

  let output = "";
  const ready = new Promise((resolve, reject) => {
    let url;
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        output += text;
        onOutput?.(text);
        url ??= READY.exec(output)?.[1];
        if (url) resolve(url);
      });
    }
    void ended.then((code) => reject(new Error(`assay start ended with code ${code}:\n${output}`)));
  });
  // A caller that expects a failure waits only for `ended`.
  ready.catch(() => undefined);

  return {
    pid: child.pid,
    ready,
    ended,
    output: () => output,
    /** Resolves with the exit code of the command itself. After SIGKILL, its children may still be stopping. */
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
  };
}

/** Starts a stack on `dataDir` and stops it, which leaves its database migrated. */
export async function migrateOnce(dataDir, databaseUrl) {
  const env = { ...envWithoutSettings(), DATABASE_URL: databaseUrl };
  const assay = launchAssay({ args: ["--port", "0", "--data", dataDir], env, cwd: dataDir });
  await assay.ready;
  await assay.stop();
}
