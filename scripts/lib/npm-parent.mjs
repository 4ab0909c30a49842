import { basename } from "node:path";

const POLL_MS = 100;

/**
 * npm runs a script through a shell, and some shells die of npm's SIGTERM without passing it on. This stops
 * the script when that happens, so that it does not keep its port and its data folder.
 */
export function stopWithNpm() {
  if (!process.env.npm_lifecycle_script?.includes(basename(process.argv[1]))) return;
  const parent = process.ppid;
  const timer = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(timer);
    process.kill(process.pid, "SIGTERM");
  }, POLL_MS);
  timer.unref();
}
