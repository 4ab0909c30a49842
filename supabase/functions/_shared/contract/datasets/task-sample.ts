import { z } from "zod";
import { sampleSchema } from "./dataset.ts";

export const taskSampleSchema = sampleSchema
  .omit({ dataset_id: true, generated: true })
  .extend({ task_id: z.guid() });

export type TaskSample = z.infer<typeof taskSampleSchema>;
