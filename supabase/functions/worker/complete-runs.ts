import { unwrap } from "../_shared/db/unwrap.ts";
import { logError } from "../_shared/log.ts";
import type { Runtime } from "../_shared/runtime.ts";
import type { Batch } from "./batch.ts";

const underWay = new Set<string>();

async function complete({ service }: Runtime, runId: string): Promise<void> {
  underWay.add(runId);
  try {
    unwrap(await service.rpc("complete_run", { p_run: runId }));
  } catch (error) {
    logError("complete_run_failed", error, { run_id: runId });
  } finally {
    underWay.delete(runId);
  }
}

/** In the background, so that other runs' calls go on meanwhile. One that fails comes again with a later batch. */
export function completeRuns(runtime: Runtime, { to_complete }: Batch): void {
  for (const runId of to_complete) if (!underWay.has(runId)) runtime.waitUntil(complete(runtime, runId));
}
