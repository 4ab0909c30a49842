import { z } from "zod";
import { textIfExact } from "../exact-json.ts";

/** A variable of one of these is sent as a part of its message, not as text. A `file` is a PDF or an image. */
export const FILE_TYPES = ["image", "file"] as const;
export const VARIABLE_TYPES = ["string", "number", "boolean", "object", "array", ...FILE_TYPES] as const;

export const fileTypesSchema = z
  .record(z.string().min(1).max(200).normalize(), z.enum(FILE_TYPES))
  .refine((types) => Object.keys(types).length <= 200, "At most 200 variables");
export type FileType = (typeof FILE_TYPES)[number];
export type FileTypes = z.infer<typeof fileTypesSchema>;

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

export function isFileType(type: string | undefined): type is FileType {
  return type === "image" || type === "file";
}

/** Undefined when there are none. `private.file_types` is the same rule in SQL. */
export function fileTypesOf(variables: Array<{ name: string; type?: string }>): FileTypes | undefined {
  const entries = variables.flatMap(({ name, type }) => (isFileType(type) ? [[name, type] as const] : []));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** `{photos[0]}` has the type of `photos`. */
export function fileTypeOf(variable: string, types: FileTypes | null | undefined): FileType | undefined {
  if (!types) return undefined;
  const declared = [variable, variable.replace(/\[\d+\]$/, "")].find((name) => Object.hasOwn(types, name));
  return declared === undefined ? undefined : types[declared];
}
