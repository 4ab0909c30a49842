import { execFile } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../../scripts/lib/files.mjs";
import { envWithoutSettings } from "../../scripts/lib/launch.mjs";

/** Runs the built `assay` to its end, with none of the developer's settings. */
export function runAssay(args, { env = {}, cwd = tmpdir(), root = ROOT } = {}) {
  const options = { cwd, env: { ...envWithoutSettings(), ...env } };
  return new Promise((resolve) => {
    execFile(process.execPath, [join(root, "dist/cli/main.js"), ...args], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}
