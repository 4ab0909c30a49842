import { userClient } from "../../_shared/db/client.ts";
import { cleanText, truncate } from "../../_shared/domain/text.ts";
import { logError } from "../../_shared/log.ts";
import { Refusal } from "../../_shared/refusal.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { ownerJwt } from "../../_shared/services/accounts/tokens.ts";
import { type Assistant, createAssistant } from "../../_shared/services/assistant/ask.ts";
import { type Catalogue, loadCatalogue } from "../../_shared/services/models/catalogue.ts";
import type { StepClaim, StepContext, StepFailure, Workflow } from "./workflow.ts";

const MOST_ATTEMPTS = 3;
const RENEWALS_PER_LEASE = 3;

function contextOf<Claim extends StepClaim>(
  workflow: Workflow<Claim>,
  runtime: Runtime,
  claim: Claim,
): StepContext<Claim> {
  const { settings } = runtime;
  const { user_id, workspace_id, task_id } = claim;
  // Signed for each request, since a slow model can outlast a JWT.
  const db = userClient(settings, () =>
    ownerJwt(settings, { user_id, workspace_id, token_id: workflow.idOf(claim) }),
  );
  const spender = { userId: user_id, workspaceId: workspace_id, taskId: task_id ?? undefined };
  const catalogue = (): Promise<Catalogue> => loadCatalogue(runtime, db, spender);

  async function askOnce<Answer extends object>(
    ask: (assistant: Assistant) => Promise<Answer>,
  ): Promise<Answer> {
    if (claim.answer) return claim.answer as Answer;
    const answer = await ask(createAssistant(runtime, await catalogue()));
    if (await workflow.hold(runtime, claim.lease, answer)) return answer;
    throw new Refusal(409, "The step is no longer this worker's.");
  }
  return { claim, db, service: runtime.service, catalogue, askOnce };
}

async function attempt<Claim extends StepClaim>(
  workflow: Workflow<Claim>,
  runtime: Runtime,
  claim: Claim,
): Promise<StepFailure | undefined> {
  if (claim.attempts > MOST_ATTEMPTS)
    return { message: `The server was interrupted in each of ${MOST_ATTEMPTS} attempts.` };
  const step: Claim["step"] = claim.step;
  try {
    await workflow.steps[step](contextOf(workflow, runtime, claim));
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const message = truncate(cleanText(error.message), 1000);
    return { message, code: error.status === 403 ? error.code : undefined };
  }
}

/** Never throws. After a fault of our own the lease runs out, and the step is tried again. */
export async function performStep<Claim extends StepClaim>(
  workflow: Workflow<Claim>,
  runtime: Runtime,
  claim: Claim,
): Promise<void> {
  const { name } = workflow;
  const log = (error: unknown): void => {
    logError(`${name}_step_failed`, error, { [`${name}_id`]: workflow.idOf(claim), step: claim.step });
  };
  const renewalMs = (runtime.settings.ASSAY_LEASE_SECONDS * 1000) / RENEWALS_PER_LEASE;
  const renewal = setInterval(() => void workflow.hold(runtime, claim.lease).catch(log), renewalMs);
  try {
    await workflow.finish(runtime, claim.lease, await attempt(workflow, runtime, claim));
  } catch (error) {
    log(error);
  } finally {
    clearInterval(renewal);
  }
}
