import { z } from "zod";
import { fileFactsSchema } from "../../domain/attachments/file-facts.ts";

export const storedFileSchema = fileFactsSchema
  .extend({
    id: z.string().describe("The SHA-256 of its bytes"),
    ref: z.string().describe("The value for a variable of the type image or file"),
  })
  .meta({ id: "File" });
export type StoredFile = z.infer<typeof storedFileSchema>;
