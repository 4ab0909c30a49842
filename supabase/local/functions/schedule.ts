import { setTimeout as sleep } from "node:timers/promises";
import { unwrap } from "../../functions/_shared/db/unwrap.ts";
import { logError } from "../../functions/_shared/log.ts";
import type { Runtime } from "../../functions/_shared/runtime.ts";
import { wakeWorker } from "../../functions/_shared/services/runs/wake-worker.ts";

async function every(milliseconds: number, name: string, job: () => unknown): Promise<never> {
  for (;;) {
    try {
      await job();
    } catch (error) {
      logError(`${name}_failed`, error);
    }
    await sleep(milliseconds);
  }
}

/** Does at intervals what pg_cron does for a hosted project, the first time after a delay. */
export async function startSchedule(runtime: Runtime, delayMs: number): Promise<void> {
  await sleep(delayMs);
  void every(2_000, "wake_worker", () => wakeWorker(runtime));
  void every(600_000, "expiry", async () => unwrap(await runtime.service.rpc("expire_old_records")));
}
