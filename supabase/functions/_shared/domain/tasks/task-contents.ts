import { z } from "zod";

/** What `task_contents` counts. */
export const taskContentsSchema = z.object({
  prompts: z.number(),
  kpis: z.number(),
  sessions: z.number(),
  running: z.number().describe("The sessions that are in progress"),
  samples: z.number().describe("The rows of the task's own dataset"),
  dataset_name: z.string(),
  dataset_users: z
    .array(z.string())
    .describe("Other tasks that use that dataset. If there are any, it stays"),
  deployed: z.boolean(),
  saved_prompts: z.number().describe("Those that came from the task. They stay"),
});

export type TaskContents = z.infer<typeof taskContentsSchema>;
