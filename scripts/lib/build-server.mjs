import { build } from "esbuild";
import { readIfPresent, ROOT, writeAtomically } from "./files.mjs";

const ENTRY_POINTS = {
  "cli/main": "cli/main.ts",
  "local/database": "supabase/local/database/main.ts",
  "local/password-thread": "supabase/local/database/passwords/password-thread.ts",
  "local/functions": "supabase/local/functions/main.ts",
  "local/gateway": "supabase/local/gateway/main.ts",
};

/** Bundles the command and the stack's processes into dist/, and writes only the files that changed. */
export async function buildServer() {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: ENTRY_POINTS,
    outdir: "dist",
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    target: "node20",
    logLevel: "silent",
    write: false,
  });
  const changed = outputFiles.filter(({ path, text }) => readIfPresent(path) !== text);
  for (const { path, text } of changed) writeAtomically(path, text, text.startsWith("#!") ? 0o755 : 0o644);
}
