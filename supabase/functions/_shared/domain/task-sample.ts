import { z } from "zod";
import { sampleBodySchema, sampleSchema } from "./dataset.ts";

export const newSampleSchema = sampleBodySchema.extend({ id: z.guid().optional() });

export const taskSampleSchema = sampleSchema
  .omit({ dataset_id: true, generated: true })
  .extend({ task_id: z.guid() });

export type NewSample = z.infer<typeof newSampleSchema>;
export type TaskSample = z.infer<typeof taskSampleSchema>;
