import { z } from "zod";
import { LIMITS } from "../../domain/limits.ts";

/** Not trimmed, because an imported column may have spaces around its name. */
const storedName = z.string().min(1).max(LIMITS.columnNameLength);

export const namedSchema = z.object({ name: storedName });
export const renameSchema = z.object({
  from: storedName,
  to: z.string().trim().min(1, "A name is required").max(LIMITS.columnNameLength).normalize(),
});

export const nameUsesSchema = z
  .object({
    tasks: z.array(
      z.object({
        id: z.guid(),
        name: z.string(),
        dataset_ids: z.array(z.guid()).describe("The task's own dataset, and the selected one"),
        prompts: z.array(z.string()).describe("The letters of the variants that use the name"),
        kpis: z.array(z.string()),
      }),
    ),
    datasets: z.array(z.object({ id: z.guid(), name: z.string() })),
    unchanged: z.array(z.string()).describe("What keeps the old name after a rename, as sentences"),
  })
  .meta({ id: "NameUses" });

export type NameUses = z.infer<typeof nameUsesSchema>;
