import { z } from "zod";

/** Samples hold text, so any other value is stored as its JSON, and null as an empty cell. */
const cellSchema = z
  .unknown()
  .transform((value) =>
    typeof value === "string" || value === null ? (value ?? "") : JSON.stringify(value),
  );

export const sampleChangesSchema = z.object({
  variable_values: z
    .record(z.string().min(1).max(200), cellSchema)
    .refine((values) => Object.values(values).some((value) => value !== ""), "At least one value is needed"),
});
export const newSampleSchema = sampleChangesSchema.extend({ id: z.guid().optional() });

export const taskSampleSchema = z.object({
  id: z.guid(),
  task_id: z.guid(),
  variable_values: z.record(z.string(), z.string()),
  created_at: z.string(),
  updated_at: z.string(),
});

export type NewSample = z.infer<typeof newSampleSchema>;
export type TaskSample = z.infer<typeof taskSampleSchema>;
