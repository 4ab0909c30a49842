import { execFile } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../../scripts/lib/files.mjs";
import { envWithoutSettings } from "../../scripts/lib/launch.mjs";
import { until } from "./until.ts";

/** Starts the built `assay`, with none of the developer's settings. */
export function startAssay(args, { env = {}, cwd = tmpdir(), root = ROOT } = {}) {
  const options = { cwd, env: { ...envWithoutSettings(), ...env } };
  let child;
  const ended = new Promise((resolve) => {
    child = execFile(
      process.execPath,
      [join(root, "dist/cli/main.js"), ...args],
      options,
      (error, stdout, stderr) => resolve({ code: error?.code ?? error?.signal ?? 0, stdout, stderr }),
    );
  });
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (printed += text));
  const prints = (pattern: RegExp) => until(() => pattern.exec(printed), `assay to print ${pattern}`);
  return { child, ended, prints };
}

export function runAssay(args, options?) {
  return startAssay(args, options).ended;
}
