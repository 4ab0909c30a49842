import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { ROOT } from "../../../scripts/lib/files.mjs";
import { DENO, denoEnv, PRELOAD } from "../lone-function.ts";
import { peakMegabytesOf } from "../memory.ts";

/** Hosted Supabase's. From the soft limit on, an isolate gets no new request. */
export const ISOLATE_LIMITS = { softCpuSeconds: 1, cpuSeconds: 2, megabytes: 256 };
const WATCH_MS = 10;

const FLAGS = [
  "--no-config",
  "--no-lock",
  "--node-modules-dir=manual",
  "--cached-only",
  "--allow-all",
  PRELOAD,
];

/**
 * One Deno process in the place of one isolate, killed when it passes a limit. Its CPU is that of the thread that
 * runs its code, boot included. Its memory is the whole process's, which is more than an isolate's. Linux only.
 */
export class Isolate {
  used = { cpuSeconds: 0, megabytes: 0 };
  /** The limit that it was killed for. */
  passed?: string;
  requests = 0;
  url: Promise<string>;
  closed: Promise<unknown>;
  #hasBackgroundWork = false;
  #process;

  constructor(script, env, limits = ISOLATE_LIMITS) {
    this.limits = limits;
    this.#process = spawn(DENO, ["run", ...FLAGS, script], {
      cwd: ROOT,
      env: denoEnv({ ...env, DENO_SERVE_ADDRESS: "tcp:127.0.0.1:0" }),
    });
    const watching = setInterval(() => this.#watch(), WATCH_MS);
    this.closed = once(this.#process, "close").finally(() => clearInterval(watching));
    this.url = new Promise((resolve, reject) => {
      let output = "";
      for (const input of [this.#process.stdout, this.#process.stderr])
        createInterface({ input }).on("line", (line) => {
          output += `${line}\n`;
          if (/^(Busy|Idle)/.test(line)) this.#hasBackgroundWork = line.startsWith("Busy");
          const url = /Listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
          if (url) resolve(url);
        });
      void this.closed.then(() => reject(new Error(`${script} ended:\n${output}`)));
    });
  }

  get takesRequests() {
    return !this.#process.killed && this.used.cpuSeconds < this.limits.softCpuSeconds;
  }

  kill() {
    this.#process.kill("SIGKILL");
    return this.closed;
  }

  #watch() {
    const { pid, killed, exitCode, signalCode } = this.#process;
    if (killed || exitCode !== null || signalCode !== null) return;
    this.used = {
      cpuSeconds: parseInt(readFileSync(`/proc/${pid}/task/${pid}/schedstat`, "utf8")) / 1e9,
      megabytes: peakMegabytesOf(pid),
    };
    this.passed = ["cpuSeconds", "megabytes"].find((kind) => this.used[kind] > this.limits[kind]);
    const isSpent = !this.takesRequests && this.requests === 0 && !this.#hasBackgroundWork;
    if (this.passed || isSpent) void this.kill();
  }
}
