import { ZodError } from "zod";
import { cleanText, messageOf, truncate } from "../_shared/domain/text.ts";
import { describeIssues } from "../_shared/http/errors.ts";
import type { Runtime } from "../_shared/runtime.ts";
import type { Batch, Job, Outcome } from "./batch.ts";
import { JOB_KINDS } from "./jobs/registry.ts";
import { DatabaseFailure } from "../_shared/db/unwrap.ts";
import { outcomeOfFailure } from "./retry-policy.ts";

/** Never throws: a job that cannot be done is an error with a reason. */
export async function performJob(runtime: Runtime, job: Job, batch: Batch): Promise<Outcome> {
  const kind = JOB_KINDS.find(({ matches }) => matches(job));
  try {
    if (!kind) throw new Error("The worker does not know this kind of job.");
    return await kind.perform(job, batch, runtime);
  } catch (error) {
    if (error instanceof DatabaseFailure)
      return outcomeOfFailure({ kind: "transient", message: error.message }, job.attempt, {
        lease_id: job.lease_id,
      });
    const cause = error instanceof ZodError ? describeIssues(error) : messageOf(error);
    const message = cleanText((kind?.errorPreface ?? "") + cause);
    return { lease_id: job.lease_id, kind: "failed", error: truncate(message, 600) };
  }
}
