import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

export function ownFunctionsPid(stack) {
  return Number(execFileSync("pgrep", ["-P", String(stack.pid()), "-f", "local/functions.js"]));
}

/** The most that a process has held since it started. Linux only. */
export function peakMegabytesOf(pid) {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
}

export function peakMegabytes(stack) {
  return peakMegabytesOf(ownFunctionsPid(stack));
}
