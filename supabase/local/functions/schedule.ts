import { setTimeout as sleep } from "node:timers/promises";

const INTERVAL_MS = 2_000;

/** Wakes the worker now and at every interval, as pg_cron does for a hosted project. */
export async function scheduleWorker(url: string, secret: string): Promise<never> {
  for (;;) {
    try {
      const response = await fetch(url, { method: "POST", headers: { Authorization: `Bearer ${secret}` } });
      const body = await response.text();
      if (!response.ok) console.error(`The worker refused to wake (${response.status}): ${body}`);
    } catch (error) {
      console.error("Could not wake the worker:", error);
    }
    await sleep(INTERVAL_MS);
  }
}
