import { logError } from "../../_shared/log.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { performStep } from "./perform-step.ts";
import type { StepClaim, Workflow } from "./workflow.ts";

/**
 * Does the steps that are due side by side, and after each, those that it opened, while a call still fits.
 * The schedule wakes a worker for the rest.
 */
export async function advance<Claim extends StepClaim>(
  workflow: Workflow<Claim>,
  runtime: Runtime,
  takesUntil: number,
  onJobsQueued: () => void,
): Promise<void> {
  if (runtime.stopping.aborted) return;
  try {
    const claims = await workflow.claimDue(runtime);
    await Promise.all(
      claims.map(async (claim) => {
        await performStep(workflow, runtime, claim);
        if (Date.now() >= takesUntil) return;
        if (workflow.stepsThatQueue.includes(claim.step)) onJobsQueued();
        await advance(workflow, runtime, takesUntil, onJobsQueued);
      }),
    );
  } catch (error) {
    logError(`${workflow.name}_claim_failed`, error);
  }
}
