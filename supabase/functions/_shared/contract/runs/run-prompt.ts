import { z } from "zod";
import { callValuesSchema } from "../serving/saved-prompt.ts";
import { sessionPromptSchema } from "./session.ts";

export const runPromptSchema = z.object({
  prompt: sessionPromptSchema.omit({ variantId: true }),
  variable_values: callValuesSchema.default({}),
});
export type RunPromptInput = z.input<typeof runPromptSchema>;
