import { z } from "zod";
import { WIZARD_STEPS } from "../../../_shared/contract/assistant/wizard.ts";
import { messagesSchema } from "../../../_shared/domain/prompts/prompt.ts";
import { stepClaimSchema, type StepContext } from "../workflow.ts";

/** A step as `claim_wizard_steps` gives it. */
export const wizardClaimSchema = stepClaimSchema.extend({
  wizard_id: z.string(),
  step: z.enum(WIZARD_STEPS),
  object_id: z.string(),
  prompt: z.string(),
  run_id: z.string().nullable(),
  /** Of the steps that come before there is a task to write to, and the ids of the goals that the wizard wrote. */
  answers: z.object({
    name: z.object({ name: z.string() }).nullable(),
    prompt: z.object({ messages: messagesSchema }).nullable(),
    goals: z.array(z.object({ id: z.string() })).nullable(),
  }),
});
export type WizardClaim = z.infer<typeof wizardClaimSchema>;
export type WizardContext = StepContext<WizardClaim>;
