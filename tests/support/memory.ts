import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** The most that the functions' process has held since it started. Linux only. */
export function peakMegabytes(stack) {
  const pid = execFileSync("pgrep", ["-P", String(stack.pid()), "-f", "functions.js"], {
    encoding: "utf8",
  }).trim();
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
}
