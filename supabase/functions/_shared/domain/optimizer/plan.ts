import { z } from "zod";
import { modelRulesSchema } from "../models/model.ts";
import { fixedPromptSchema, parametersSchema } from "../prompts/prompt.ts";

const callerSchema = z.object({ provider: z.string(), model: z.string() });
const effortSchema = z.object({ calls: z.number(), cost: z.number() });
const sizesSchema = z.object({ train: z.number(), validation: z.number(), test: z.number() });

/** What an optimisation was asked. A cost is 0 where a price is unknown. */
export const planSchema = z.object({
  prompt: fixedPromptSchema.extend({ ...callerSchema.shape, variables: z.array(z.string()) }),
  /** Of the model that the candidates run on. */
  rules: modelRulesSchema,
  cheaper: callerSchema.extend({ margin: z.number() }).nullable(),
  proposer: callerSchema.extend({ parameters: parametersSchema }),
  goals: z.array(z.object({ name: z.string(), goal: z.string() })),
  /** A column that holds whole right answers, and so can give examples. */
  answerColumn: z.string().nullable(),
  seed: z.number(),
  rows: sizesSchema,
  /** As estimated: one row with its judging, and one proposal. */
  row: effortSchema,
  proposal: effortSchema,
  /** A call is made only while its worst case fits, so this much can never be spent. */
  headroom: z.number(),
  simulated: z.boolean(),
});

export type Plan = z.infer<typeof planSchema>;
export type Effort = z.infer<typeof effortSchema>;
export type Sizes = z.infer<typeof sizesSchema>;
