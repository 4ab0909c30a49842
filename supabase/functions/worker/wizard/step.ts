import { z } from "zod";
import type { Db } from "../../_shared/db/client.ts";
import { messagesSchema } from "../../_shared/domain/prompts/prompt.ts";
import { WIZARD_STEPS } from "../../_shared/contract/assistant/wizard.ts";
import { Refusal } from "../../_shared/refusal.ts";
import type { Assistant } from "../../_shared/services/assistant/ask.ts";
import type { Catalogue } from "../../_shared/services/models/catalogue.ts";

/** A step as `claim_wizard_steps` gives it. */
export const claimSchema = z.object({
  wizard_id: z.string(),
  step: z.enum(WIZARD_STEPS),
  lease: z.string(),
  attempts: z.number(),
  object_id: z.string(),
  /** Not null when an earlier attempt got as far as storing it. */
  answer: z.unknown(),
  user_id: z.string(),
  prompt: z.string(),
  task_id: z.string().nullable(),
  run_id: z.string().nullable(),
  /** Of the steps that come before there is a task to write to. */
  answers: z.object({
    name: z.object({ name: z.string() }).nullable(),
    prompt: z.object({ messages: messagesSchema }).nullable(),
  }),
});
export type Claim = z.infer<typeof claimSchema>;

export interface StepContext {
  claim: Claim;
  /** Queries as the wizard's user. */
  db: Db;
  catalogue: () => Promise<Catalogue>;
  /** Asks the model, unless an earlier attempt has. The answer is stored before it is given back. */
  askOnce: <Answer extends object>(ask: (assistant: Assistant) => Promise<Answer>) => Promise<Answer>;
}

/** It may run again after a crash, so its writes must be safe to repeat. A Refusal is its failure. */
export type Step = (context: StepContext) => Promise<void>;

/** What an earlier step made, which its user may have deleted since. */
export function earlier<Made>(made: Made | null, name: string): Made {
  if (made === null) throw new Refusal(404, `${name} not found`);
  return made;
}

/** A conflict means that an earlier attempt created it. */
export async function createOnce(creation: Promise<unknown>): Promise<void> {
  try {
    await creation;
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 409)) throw error;
  }
}
