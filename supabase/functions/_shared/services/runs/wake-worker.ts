import { logError } from "../../log.ts";
import type { Runtime } from "../../runtime.ts";

/** Saves the wait for the schedule. If it fails, the schedule still starts the work. */
export function wakeWorker({ settings, waitUntil, stopping }: Runtime): void {
  if (stopping.aborted) return;
  const url = settings.ASSAY_WORKER_URL ?? `${settings.SUPABASE_URL}/functions/v1/worker`;
  const headers = { authorization: `Bearer ${settings.ASSAY_WORKER_SECRET}` };
  waitUntil(
    fetch(url, { method: "POST", headers })
      .then((response) => response.body?.cancel())
      .catch((error: unknown) => {
        logError("wake_worker_failed", error);
      }),
  );
}
