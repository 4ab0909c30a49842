import { z } from "zod";
import { spokenSchema } from "../conversations/sent-message.ts";
import { fixedPromptSchema, type RowValues } from "../prompts/prompt.ts";

/** What a grader may see, as the `blind_output` database function gives it. */
export const blindOutputSchema = z.object({
  id: z.string(),
  output: z.string(),
  context: z.string().nullable(),
  ...fixedPromptSchema.pick({ messages: true, variable_types: true }).shape,
  steps: z.array(spokenSchema).nullable(),
  values: z.custom<RowValues>(),
});

export const blindPairSchema = z.object({ first: blindOutputSchema, second: blindOutputSchema });

export type BlindOutput = z.infer<typeof blindOutputSchema>;
export type BlindPair = z.infer<typeof blindPairSchema>;
