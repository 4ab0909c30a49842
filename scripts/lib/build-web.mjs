import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { hashFiles, listFiles, readIfPresent, ROOT, writeAtomically } from "./files.mjs";

const SOURCES = [
  "web",
  "supabase/functions/_shared/contract",
  "supabase/functions/_shared/domain",
  "package-lock.json",
  "scripts/lib/build-web.mjs",
];
const OUT_DIR = join(ROOT, "dist", "web");
const STAMP = join(ROOT, "dist", "web.sha256");
const COMPRESSIBLE = /\.(html|js|css|svg|json)$/;
/** An open tab may still ask for the chunks of the build that it loaded. */
const KEEP_OLD_FILES_MS = 60 * 60_000;

export const VITE_CONFIG = join(ROOT, "web", "vite.config.ts");

/** Builds the web app into dist/web, unless that already holds a build of these sources. */
export async function buildWeb() {
  const hash = hashFiles(SOURCES);
  if (readIfPresent(STAMP) === hash && readIfPresent(join(OUT_DIR, "index.html"))) return;

  console.log("Building the web app…");
  const { build } = await import("vite");
  const staging = mkdtempSync(join(tmpdir(), "assay-web-"));
  try {
    await build({
      configFile: VITE_CONFIG,
      logLevel: "warn",
      build: { outDir: staging, emptyOutDir: true, reportCompressedSize: false },
    });
    publish(staging);
    writeAtomically(STAMP, hash);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/** The page goes last, so that a running server never serves one whose assets are missing. */
function publish(staging) {
  const isPage = (file) => Number(file.endsWith("index.html"));
  for (const file of listFiles(staging).sort((a, b) => isPage(a) - isPage(b))) {
    const target = join(OUT_DIR, relative(staging, file));
    const contents = readFileSync(file);
    writeAtomically(target, contents);
    if (!COMPRESSIBLE.test(file)) continue;
    writeAtomically(`${target}.gz`, gzipSync(contents));
    writeAtomically(
      `${target}.br`,
      brotliCompressSync(contents, { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } }),
    );
  }
  for (const file of listFiles(OUT_DIR)) {
    const age = Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
    if (age > KEEP_OLD_FILES_MS) rmSync(file, { force: true });
  }
}
