import { join } from "node:path";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 25;
const WAIT_FOR_RUNNING_MS = 1_000;
const WAIT_FOR_STOPPING_MS = 30_000;

// Referenced for the life of the process: collecting a file would close it and drop its lock.
const heldLocks: Deno.FsFile[] = [];

/**
 * PGlite lets two processes open, and so ruin, one folder. This is the operating system's lock, which ends
 * with its process and is never stale. The file names the `assay start` that it is held for: once that one
 * is gone, the holder is only finishing its last write, and is worth waiting for.
 */
export async function lockDataFolder(dataDir: string): Promise<void> {
  const path = join(dataDir, "lock");
  const file = await Deno.open(path, { create: true, write: true, mode: 0o600 });
  const startedAt = performance.now();
  while (!(await file.tryLock(true))) {
    const owner = Number(await Deno.readTextFile(`${path}.pid`).catch(() => ""));
    if (performance.now() - startedAt > (isRunning(owner) ? WAIT_FOR_RUNNING_MS : WAIT_FOR_STOPPING_MS)) {
      throw new Error(
        `The data folder ${dataDir} is in use by another Assay (process ${owner}). Stop it, or choose another folder with --data.`,
      );
    }
    await sleep(POLL_MS);
  }
  heldLocks.push(file);
  await Deno.writeTextFile(`${path}.pid`, String(Deno.ppid), { mode: 0o600 });
}

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}
