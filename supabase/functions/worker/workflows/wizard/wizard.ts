import { asJson } from "../../../_shared/db/json.ts";
import { unwrap } from "../../../_shared/db/unwrap.ts";
import type { Workflow } from "../workflow.ts";
import { type WizardClaim, wizardClaimSchema } from "./claim.ts";
import { addGoals, addSchema } from "./scoring-steps.ts";
import { addSession, startEvaluation } from "./session-steps.ts";
import * as taskSteps from "./task-steps.ts";

/** Create with AI. `create_wizard` says which step waits for which. */
export const wizard: Workflow<WizardClaim> = {
  name: "wizard",
  steps: {
    name: taskSteps.writeName,
    prompt: taskSteps.writePrompt,
    task: taskSteps.addTask,
    variables: taskSteps.addPromptAndVariables,
    alternative: taskSteps.addAlternative,
    schema: addSchema,
    goals: addGoals,
    samples: taskSteps.addSamples,
    session: addSession,
    evaluation: startEvaluation,
  },
  stepsThatQueue: ["evaluation"],
  idOf: (claim) => claim.wizard_id,

  async claimDue({ service, settings }) {
    const due = await service.rpc("claim_wizard_steps", { p_lease_seconds: settings.ASSAY_LEASE_SECONDS });
    return wizardClaimSchema.array().parse(unwrap(due));
  },
  async hold({ service, settings }, lease, answer) {
    const held = await service.rpc("hold_wizard_step", {
      p_lease: lease,
      p_lease_seconds: settings.ASSAY_LEASE_SECONDS,
      p_answer: answer && asJson(answer),
    });
    return unwrap(held);
  },
  async finish({ service }, lease, failure) {
    const outcome = { p_error: failure?.message, p_error_code: failure?.code };
    unwrap(await service.rpc("finish_wizard_step", { p_lease: lease, ...outcome }));
  },
};
