import { unwrap } from "../../_shared/db/unwrap.ts";
import { logError } from "../../_shared/log.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { performStep } from "./perform-step.ts";
import { claimSchema } from "./step.ts";

/**
 * Does the steps that are due side by side, and after each, those that it opened, while a call still fits.
 * The schedule wakes a worker for the rest.
 */
export async function advanceWizards(
  runtime: Runtime,
  takesUntil: number,
  onRunStarted: () => void,
): Promise<void> {
  try {
    const due = await runtime.service.rpc("claim_wizard_steps", {
      p_lease_seconds: runtime.settings.ASSAY_LEASE_SECONDS,
    });
    const claims = claimSchema.array().parse(unwrap(due));
    await Promise.all(
      claims.map(async (claim) => {
        await performStep(runtime, claim);
        if (Date.now() >= takesUntil) return;
        if (claim.step === "evaluation") onRunStarted();
        await advanceWizards(runtime, takesUntil, onRunStarted);
      }),
    );
  } catch (error) {
    logError("wizard_claim_failed", error);
  }
}
