import { z } from "zod";
import { spokenSchema } from "../../domain/conversations/sent-message.ts";
import { PAIR_WINNERS } from "../../domain/evaluators/pairwise-prompt.ts";
import { intervalSchema } from "../../domain/stats/verdict/comparisons.ts";

export const kpiNameSchema = z.string().min(1).describe("The name of one of the session's judges");

export const outputToGradeSchema = z.object({
  result_id: z.guid(),
  input: z.array(spokenSchema),
  output: z.string(),
  second_id: z.guid().optional().describe("Of a pairwise judge: the result to compare it with"),
  second_output: z.string().optional(),
});

export const gradeSchema = z.object({
  evaluator: kpiNameSchema,
  result_id: z.guid(),
  pass: z.boolean().nullable().optional().describe("For a judge. Null takes the grade back"),
  second_id: z.guid().optional().describe("For a pairwise judge"),
  winner: z
    .enum(PAIR_WINNERS)
    .nullable()
    .optional()
    .describe("For a pairwise judge. Null takes the grade back"),
});

const agreementSchema = z.object({ agreed: z.number(), interval: intervalSchema });

export const rubricProposalSchema = z.object({
  instructions: z.string().describe("In place of the judge's own. Nothing is changed until you store them"),
  note: z.string(),
  learned_from: z.number(),
  held_out: z.number().describe("The graded outputs that it was tested on, and never saw"),
  before: agreementSchema,
  after: agreementSchema,
  p: z.number(),
  finding: z.enum(["rose", "fell"]).nullable().describe("Null when the change could be luck"),
  simulated: z.boolean(),
});

export type RubricProposal = z.infer<typeof rubricProposalSchema>;
