import { userClient } from "../../_shared/db/client.ts";
import { asJson } from "../../_shared/db/json.ts";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { cleanText, truncate } from "../../_shared/domain/text.ts";
import type { StepName } from "../../_shared/contract/assistant/wizard.ts";
import { logError } from "../../_shared/log.ts";
import { Refusal } from "../../_shared/refusal.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { type Assistant, createAssistant } from "../../_shared/services/assistant/ask.ts";
import { type Catalogue, loadCatalogue } from "../../_shared/services/models/catalogue.ts";
import { ownerJwt } from "../../_shared/services/accounts/tokens.ts";
import { addSession, startEvaluation } from "./session-steps.ts";
import type { Claim, Step, StepContext } from "./step.ts";
import * as taskSteps from "./task-steps.ts";

const STEPS: Record<StepName, Step> = {
  name: taskSteps.writeName,
  prompt: taskSteps.writePrompt,
  task: taskSteps.addTask,
  variables: taskSteps.addPromptAndVariables,
  alternative: taskSteps.addAlternative,
  schema: taskSteps.addSchema,
  goals: taskSteps.addGoals,
  samples: taskSteps.addSamples,
  session: addSession,
  evaluation: startEvaluation,
};
const MOST_ATTEMPTS = 3;
const RENEWALS_PER_LEASE = 3;

async function hold({ service, settings }: Runtime, { lease }: Claim, answer?: object): Promise<boolean> {
  const held = await service.rpc("hold_wizard_step", {
    p_lease: lease,
    p_lease_seconds: settings.ASSAY_LEASE_SECONDS,
    p_answer: answer && asJson(answer),
  });
  return unwrap(held);
}

function contextOf(runtime: Runtime, claim: Claim): StepContext {
  const { settings } = runtime;
  const { user_id, wizard_id } = claim;
  // Signed for each request, since a slow model can outlast a JWT.
  const db = userClient(settings, () => ownerJwt(settings, { user_id, token_id: wizard_id }));
  const catalogue = (): Promise<Catalogue> => loadCatalogue(runtime, db, user_id);

  async function askOnce<Answer extends object>(
    ask: (assistant: Assistant) => Promise<Answer>,
  ): Promise<Answer> {
    if (claim.answer) return claim.answer as Answer;
    const answer = await ask(createAssistant(runtime, user_id, await catalogue()));
    if (await hold(runtime, claim, answer)) return answer;
    throw new Refusal(409, "The step is no longer this worker's.");
  }
  return { claim, db, catalogue, askOnce };
}

async function attempt(runtime: Runtime, claim: Claim): Promise<{ p_error?: string; p_error_code?: string }> {
  if (claim.attempts > MOST_ATTEMPTS)
    return { p_error: `The server was interrupted in each of ${MOST_ATTEMPTS} attempts.` };
  try {
    await STEPS[claim.step](contextOf(runtime, claim));
    return {};
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const p_error = truncate(cleanText(error.message), 1000);
    return { p_error, p_error_code: error.status === 403 ? error.code : undefined };
  }
}

/** Never throws. After a fault of our own the lease runs out, and the step is tried again. */
export async function performStep(runtime: Runtime, claim: Claim): Promise<void> {
  const log = (error: unknown): void => {
    logError("wizard_step_failed", error, { wizard_id: claim.wizard_id, step: claim.step });
  };
  const renewalMs = (runtime.settings.ASSAY_LEASE_SECONDS * 1000) / RENEWALS_PER_LEASE;
  const renewal = setInterval(() => void hold(runtime, claim).catch(log), renewalMs);
  try {
    const outcome = await attempt(runtime, claim);
    unwrap(await runtime.service.rpc("finish_wizard_step", { p_lease: claim.lease, ...outcome }));
  } catch (error) {
    log(error);
  } finally {
    clearInterval(renewal);
  }
}
