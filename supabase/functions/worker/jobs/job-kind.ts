import type { Runtime } from "../../_shared/runtime.ts";
import type { Batch, Job, Outcome } from "../batch.ts";

/** What the queue calls the provider of an evaluator that needs no model. */
export const CHECK_PROVIDER = "_check";

export interface JobKind {
  /** The queue stores no kind, so each knows its jobs by their columns. No two kinds match one job. */
  matches: (job: Job) => boolean;
  /** What it throws fails this job alone. */
  perform: (job: Job, batch: Batch, runtime: Runtime) => Outcome | Promise<Outcome>;
  /** Goes before the message of what `perform` throws. */
  errorPreface?: string;
}
