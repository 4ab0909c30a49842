import { type ChildProcessByStdio, spawn } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { PACKAGE_ROOT } from "../package-root.ts";
import { isSetting } from "../setting-names.ts";

export type DenoProcess = ChildProcessByStdio<Writable, Readable, null>;

// Packages come from node_modules alone: Deno must not look for a deno.json, or go to a registry.
const FLAGS = ["--no-config", "--no-lock", "--node-modules-dir=manual", "--cached-only", "--allow-all"];
// Without this, a request's signal also aborts once it has been answered.
const ABORT_ONLY_ON_DISCONNECT = "--unstable-no-legacy-abort";
// V8 would otherwise let short-lived garbage take some 100 MB in each process.
const SMALL_NURSERY = "--max-semi-space-size=8";
// By default V8 spends seconds after each start optimising parts of PGlite that are hardly used.
const OPTIMISE_ONLY_HOT_WASM = "--wasm-tiering-budget=30000000";
// An evaluation waits for its provider, or is over before optimising or collecting would pay.
const START_QUICKLY = "--no-wasm-dynamic-tiering,--no-wasm-tier-up,--initial-old-space-size=64";
// On a machine with much memory, V8 lets the heap grow fourfold between collections.
const COLLECT_SOONER = "--heap-growing-percent=50";
// On busy cores, a thread that frees buffers falls far behind.
const FREE_BUFFERS_AT_ONCE = "--no-concurrent-array-buffer-sweeping";
// On busy cores, a short collection spends most of its time waiting for its helper threads.
const SCAVENGE_ALONE = "--no-parallel-scavenge";
const V8_FLAGS = `--v8-flags=${SMALL_NURSERY},${SCAVENGE_ALONE},${COLLECT_SOONER},${FREE_BUFFERS_AT_ONCE}`;
// glibc would otherwise keep the memory of each freed picture.
const RETURN_LARGE_BLOCKS = { MALLOC_MMAP_THRESHOLD_: String(2 ** 18) };

/** Runs a bundle of `dist/local`. Bundled, because Deno refuses TypeScript in an installed package. */
export function spawnDeno(bundle: string, isBrief: boolean): DenoProcess {
  // The package's `deno` command is a launcher, and killing that would orphan the real process.
  const installer = createRequire(import.meta.url)("deno/install_api.cjs") as { runInstall(): string };
  const script = join(PACKAGE_ROOT, "dist", "local", `${bundle}.js`);
  const v8Flags = `${V8_FLAGS},${isBrief ? START_QUICKLY : OPTIMISE_ONLY_HOT_WASM}`;
  return spawn(installer.runInstall(), ["run", ...FLAGS, ABORT_ONLY_ON_DISCONNECT, v8Flags, script], {
    cwd: PACKAGE_ROOT,
    env: { ...childEnv(), ...(bundle === "functions" && RETURN_LARGE_BLOCKS) },
    stdio: ["pipe", "pipe", "inherit"],
  });
}

/** Settings reach a child on its stdin, so that each gets only the secrets that it needs. */
function childEnv(): NodeJS.ProcessEnv {
  // NODE_ENV=test would switch on Lite's experimental features.
  const inherited = Object.entries(process.env).filter(([name]) => !isSetting(name) && name !== "NODE_ENV");
  const noProxy = [process.env.NO_PROXY ?? process.env.no_proxy, "127.0.0.1", "localhost"]
    .filter(Boolean)
    .join();
  return {
    ...Object.fromEntries(inherited),
    NO_PROXY: noProxy,
    no_proxy: noProxy,
    DO_NOT_TRACK: "1",
    DENO_NO_UPDATE_CHECK: "1",
  };
}
