import { z } from "zod";
import { textIfExact } from "../exact-json.ts";

export const VARIABLE_TYPES = ["string", "number", "boolean", "object", "array"] as const;

/** What a task declares about one of its prompts' variables. Samples store every value as text. */
export const variableSchema = z.object({
  id: z.string().max(200).optional(),
  name: z.string().trim().min(1, "Variable name is required").max(200).normalize(),
  description: z.string().max(10_000).default(""),
  // An unknown type counts as string.
  type: z
    .preprocess((type) => VARIABLE_TYPES.find((known) => known === type) ?? "string", z.enum(VARIABLE_TYPES))
    .default("string"),
  required: z.boolean().default(true),
  defaultValue: z.unknown().transform(textIfExact).optional(),
  validation: z.unknown().optional(),
});

export const variablesSchema = z
  .array(variableSchema)
  .max(200)
  .refine(
    (variables) => new Set(variables.map(({ name }) => name)).size === variables.length,
    "Two variables have the same name",
  );

export type Variable = z.infer<typeof variableSchema>;

/** The column takes any list, so an entry that is not a variable is passed over. */
export function readVariables(stored: unknown): Variable[] {
  return Array.isArray(stored) ? stored.flatMap((entry) => variableSchema.safeParse(entry).data ?? []) : [];
}
