import { z } from "zod";
import { meanInterval } from "../stats/methods/mean-interval.ts";

/** What `field_sums` gives. A row counts once, with the share of its repeats that had the field right. */
const fieldSumsSchema = z.array(
  z.object({ field: z.string(), rows: z.number(), sum: z.number(), squares: z.number(), wrong: z.number() }),
);

export const fieldAccuracySchema = z.object({
  field: z.string(),
  rows: z.number().describe("The samples that expect this field"),
  accuracy: z.number(),
  ci: z.tuple([z.number(), z.number()]),
  wrong: z.number().describe("The outputs that have it wrong"),
});
export type FieldAccuracy = z.infer<typeof fieldAccuracySchema>;

/** The weakest field first. */
export function fieldAccuracies(sums: unknown): FieldAccuracy[] {
  return fieldSumsSchema
    .parse(sums)
    .map(({ field, rows, sum, squares, wrong }) => ({
      field,
      rows,
      accuracy: sum / rows,
      ci: meanInterval({ mean: sum / rows, scored: rows, squares }),
      wrong,
    }))
    .sort((a, b) => a.accuracy - b.accuracy);
}
