import { z } from "zod";

export const moveSchema = z.object({ workspace_id: z.guid() });

const dataset = z.object({ id: z.guid(), name: z.string(), rows: z.number() });

export const movePreviewSchema = z
  .object({
    variants: z.number(),
    evaluators: z.number(),
    sessions: z.number(),
    share_links: z.number().describe("They keep working"),
    moved_datasets: z.array(dataset),
    copied_datasets: z
      .array(dataset.extend({ used_by: z.array(z.string()).describe("The names of the other tasks") }))
      .describe("Other tasks use these too, so each workspace ends up with its own"),
    saved_prompts: z
      .array(z.object({ id: z.guid(), title: z.string() }))
      .describe("They stay, keep working, and lose their link to the task"),
    tokens: z
      .array(z.object({ name: z.string(), user_id: z.guid(), last_used_at: z.string().nullable() }))
      .describe("They reach the task now, and will not afterwards"),
    obstacle: z.string().nullable().describe("Why it cannot move right now"),
  })
  .meta({ id: "MovePreview" });

export type MovePreview = z.infer<typeof movePreviewSchema>;
