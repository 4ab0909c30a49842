import { execFile } from "node:child_process";
import { join } from "node:path";
import { envWithoutSettings } from "../../scripts/lib/launch.mjs";

const QUIET = Object.fromEntries(
  ["TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION"].map((name) => [`PROMPTFOO_DISABLE_${name}`, "1"]),
);
const SOME_FAILED = 100;
/** Its logger sometimes throws this on the way out, when the work is done. The callers check that it is. */
const LOG_CLOSED = "write after end";

/** With no cache, as Assay reuses nothing by default, and with no table, which would only cost it time. */
export function runPromptfoo(cwd: string, args: string[], settings: object): Promise<void> {
  const inherited = Object.entries(envWithoutSettings()).filter(([name]) => !/_proxy$/i.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    ...QUIET,
    ...settings,
    PROMPTFOO_CONFIG_DIR: join(cwd, ".promptfoo"),
  };
  const preload = ["--require", join(import.meta.dirname, "loopback-only.cjs")];
  const command = [
    join(process.env.PROMPTFOO_HOME, "dist/src/entrypoint.js"),
    "eval",
    "--no-cache",
    "--no-table",
    "--no-progress-bar",
  ];
  return new Promise((resolve, reject) => {
    execFile(
      process.execPath,
      [...preload, ...command, ...args],
      { cwd, env, maxBuffer: Infinity },
      (error, stdout, stderr) =>
        error && error.code !== SOME_FAILED && !stderr.includes(LOG_CLOSED)
          ? reject(new Error(`promptfoo failed:\n${stdout}${stderr}`))
          : resolve(),
    );
  });
}
