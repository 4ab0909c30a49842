import { z } from "zod";
import type { Db } from "../../db/client.ts";
import { unwrap } from "../../db/unwrap.ts";
import { limitCodeOf } from "../../domain/runs/pause.ts";
import type { SessionResult } from "../../contract/runs/session-result.ts";
import { Refusal } from "../../refusal.ts";
import type { Runtime } from "../../runtime.ts";
import { listResults } from "./read-results.ts";
import { wakeWorker } from "./wake-worker.ts";

const LONGEST_POLL_MS = 1000;
const ALL_OF_A_SAMPLE = { limit: 1000, offset: 0 };

const progressSchema = z.object({
  finished: z.boolean(),
  status: z.string(),
  pause_code: z.string().nullable(),
  pause_reason: z.string().nullable(),
});

async function isFinished(db: Db, sampleId: string): Promise<boolean> {
  const run = progressSchema.parse(unwrap(await db.rpc("row_progress", { p_row: sampleId })));
  if (run.finished || run.status === "in_progress") return run.finished;
  const code = limitCodeOf(run.pause_code);
  const reason = run.pause_reason ?? `The session was ${run.status} before this sample was evaluated.`;
  throw new Refusal(code ? 403 : 409, reason, code);
}

/** Waits a while for a queued sample. The work goes on whether or not anyone waits: that is the status 202. */
export async function awaitResults(
  runtime: Runtime,
  db: Db,
  sampleId: string,
): Promise<{ results: SessionResult[]; status: 200 | 202 }> {
  wakeWorker(runtime);
  const deadline = Date.now() + runtime.settings.ASSAY_CALL_TIMEOUT_SECONDS * 1000;
  let finished = await isFinished(db, sampleId);
  for (let pause = 100; !finished && Date.now() < deadline; pause = Math.min(pause * 1.3, LONGEST_POLL_MS)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    finished = await isFinished(db, sampleId);
  }
  const { items } = await listResults(db, ALL_OF_A_SAMPLE, { p_row: sampleId });
  return { results: items, status: finished ? 200 : 202 };
}
