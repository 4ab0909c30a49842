import { z } from "zod";
import { sessionPromptSchema } from "./session.ts";

export const runPromptSchema = z.object({
  prompt: sessionPromptSchema.omit({ variantId: true }),
  variable_values: z.record(z.string(), z.string()).default({}),
});
export type RunPromptInput = z.input<typeof runPromptSchema>;
