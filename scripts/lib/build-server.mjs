import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { listFiles, readIfPresent, ROOT, writeAtomically } from "./files.mjs";

const COMMAND = {
  "cli/main": "cli/main.ts",
  "cli/host": "cli/embedded/host.ts",
  "cli/js-worker": "cli/code/js-worker.ts",
  "cli/python-worker": "cli/code/python-worker.py",
};

const STACK = {
  "local/database": "supabase/local/database/main.ts",
  "local/password-thread": "supabase/local/database/passwords/password-thread.ts",
  "local/functions": "supabase/local/functions/main.ts",
  "local/gateway": "supabase/local/gateway/main.ts",
};

async function bundle(entryPoints, options) {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints,
    outdir: "dist",
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    target: "node20",
    loader: { ".py": "copy" },
    logLevel: "silent",
    write: false,
    ...options,
  });
  return outputFiles;
}

/** Bundles the command and the stack's processes into dist/, and writes only the files that changed. */
export async function buildServer() {
  // In pieces, so that a subcommand loads only the packages that it needs.
  const command = await bundle(COMMAND, { splitting: true, chunkNames: "cli/[name]-[hash]" });
  const changed = [...command, ...(await bundle(STACK))].filter(
    ({ path, text }) => readIfPresent(path) !== text,
  );
  for (const { path, text } of changed) writeAtomically(path, text, text.startsWith("#!") ? 0o755 : 0o644);
  for (const file of listFiles(join(ROOT, "dist", "cli")))
    if (file.endsWith(".js") && !command.some(({ path }) => path === file)) rmSync(file, { force: true });
}
