import { z } from "zod";

const meeting = { evaluator_id: z.string(), a: z.string(), b: z.string() };
const tally = { a_wins: z.number(), b_wins: z.number(), ties: z.number() };

/** Two configurations under one pairwise judge, as the `meeting_counts` database function gives them. */
export const meetingSchema = z.object({
  ...meeting,
  evaluator: z.string(),
  ...tally,
  inconsistent: z.number().describe("The rows on which the two orders disagree"),
  errors: z.number().describe("The rows on which an output or the judge failed"),
  picks: z.number().describe("The judge's calls that named a winner"),
  first_picks: z.number().describe("Those that named the output shown first"),
  unequal_picks: z.number().describe("Those between outputs of different lengths"),
  longer_picks: z.number().describe("Those that named the longer"),
});

export const peopleTallySchema = z.object({
  ...tally,
  agreed: z.number().describe("The grades that the judge shares"),
});
export const gradedPairsSchema = peopleTallySchema.extend(meeting);

/** By configuration: the judge's mean on this row, and the share that people passed of the outputs that they graded. */
const gradedRowSchema = z.record(
  z.string(),
  z.object({ judge: z.number(), people: z.number().nullable(), grades: z.number() }),
);
export const gradedRowsSchema = z.object({ evaluator_id: z.string(), rows: z.array(gradedRowSchema) });

export type Meeting = z.infer<typeof meetingSchema>;
export type GradedRow = z.infer<typeof gradedRowSchema>;
