import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { listFiles, readIfPresent, ROOT, writeAtomically } from "./files.mjs";

export const FOR_FUNCTIONS = {
  // It reads its WebAssembly from its own folder.
  external: ["@hyzyla/pdfium"],
  conditions: ["deno", "module"],
};

const UNUSED_BY_LITE = ["@supabase/lite/sqlite", "@supabase/pg-delta", "pgsql-parser"];

// Loading a package's hundreds of files takes longer than a small run does, so most packages are bundled too.
const BUILDS = [
  {
    outdir: "dist/cli",
    entryPoints: {
      main: "cli/main.ts",
      "js-worker": "cli/code/js-worker.ts",
      "python-worker": "cli/code/python-worker.py",
    },
    // These read files of their own.
    external: ["nunjucks", "open", "tsx"],
  },
  // Apart, or it would share pieces that hold much that it does not need.
  { outdir: "dist/cli", entryPoints: { host: "cli/embedded/host.ts" } },
  {
    outdir: "dist/local",
    entryPoints: {
      functions: "supabase/local/functions/main.ts",
      "upload-thread": "supabase/local/functions/upload-thread.ts",
    },
    ...FOR_FUNCTIONS,
  },
  {
    outdir: "dist/local",
    entryPoints: { gateway: "supabase/local/gateway/main.ts" },
    conditions: ["deno", "module"],
  },
  {
    outdir: "dist/local",
    entryPoints: {
      database: "supabase/local/database/main.ts",
      "password-thread": "supabase/local/database/passwords/password-thread.ts",
    },
    // The first two read files of their own. Lite loads the others only for features that Assay does not use.
    external: ["@electric-sql/pglite", "@supabase/lite/cli", ...UNUSED_BY_LITE],
    alias: Object.fromEntries(
      ["file_fdw", "isn", "ltree", "pgcrypto"].map((name) => [
        `@electric-sql/pglite/contrib/${name}`,
        "./supabase/local/database/no-extensions.ts",
      ]),
    ),
    conditions: ["deno", "module"],
  },
];

export const ENTRY_POINTS = BUILDS.flatMap(({ entryPoints }) => Object.values(entryPoints));

const REQUIRE_FOR_COMMONJS =
  'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);';

/** `z.locales` is half of zod, and each of five processes would parse it. */
const ZOD_IN_ENGLISH = {
  name: "zod-in-english",
  setup: (bundler) =>
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    })),
};

export async function bundle(options) {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    bundle: true,
    // In pieces, so that a process loads only what it comes to use.
    splitting: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    target: "node20",
    banner: { js: REQUIRE_FOR_COMMONJS },
    loader: { ".py": "copy" },
    plugins: [ZOD_IN_ENGLISH],
    logLevel: "silent",
    write: false,
    ...options,
  });
  return outputFiles;
}

/** Bundles the command and the stack's processes into dist/, and writes only the files that changed. */
export async function buildServer() {
  const built = (await Promise.all(BUILDS.map(bundle))).flat();
  const changed = built.filter(({ path, text }) => readIfPresent(path) !== text);
  for (const { path, text } of changed) writeAtomically(path, text, text.startsWith("#!") ? 0o755 : 0o644);
  for (const file of ["cli", "local"].flatMap((folder) => listFiles(join(ROOT, "dist", folder))))
    if (file.endsWith(".js") && !built.some(({ path }) => path === file)) rmSync(file, { force: true });
}
