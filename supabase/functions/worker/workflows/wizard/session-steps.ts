import { found, unwrap } from "../../../_shared/db/unwrap.ts";
import { isBlankMessage, messagesSchema } from "../../../_shared/domain/prompts/prompt.ts";
import { createSessionSchema } from "../../../_shared/contract/runs/session.ts";
import { Refusal } from "../../../_shared/refusal.ts";
import { createRun } from "../../../_shared/services/runs/create-run.ts";
import { inOrder } from "../../../_shared/services/runs/read-run.ts";
import { createOnce, earlier } from "../workflow.ts";
import type { WizardContext } from "./claim.ts";
import { variantAsPrompt } from "../../../_shared/services/runs/plan-prompt.ts";

/** Its user pays for a run that they did not size, so a retry must not run a dataset that has grown since. */
const MOST_SAMPLES = 50;

export async function addSession({ db, claim, catalogue }: WizardContext): Promise<void> {
  const task_id = earlier(claim.task_id, "Task");
  const [variants, dataset] = await Promise.all([
    db.from("variants").select().match({ task_id }),
    db.from("datasets").select("row_count").match({ task_id }).maybeSingle(),
  ]);
  const { row_count } = found(dataset, "Dataset");
  if (row_count === 0) throw new Refusal(400, "There are no samples to evaluate.");
  if (row_count > MOST_SAMPLES)
    throw new Refusal(400, `The task now has more than ${MOST_SAMPLES} samples. Run it from the playground.`);

  const prompts = inOrder(unwrap(variants))
    .filter(({ messages }) => !messagesSchema.parse(messages).every(isBlankMessage))
    .map(variantAsPrompt);
  if (prompts.length === 0) throw new Refusal(400, "There are no prompts to evaluate.");
  const request = createSessionSchema.parse({ id: claim.object_id, task_id, prompts });
  await createOnce(createRun(db, await catalogue(), request));
}

export async function startEvaluation({ db, claim }: WizardContext): Promise<void> {
  const answer = await db.rpc("start_run", { p_run: earlier(claim.run_id, "Session") });
  // A conflict means that an earlier attempt started it, and it has ended since.
  if (answer.status !== 409) unwrap(answer);
}
