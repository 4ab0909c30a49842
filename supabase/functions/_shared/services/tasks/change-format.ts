import { vetResponseSchema } from "../../domain/prompts/schema-problem.ts";
import { Refusal } from "../../refusal.ts";

interface Request {
  useSchema: boolean | undefined;
  /** Null is none of its own; undefined is not mentioned. */
  format: string | null | undefined;
}

/**
 * The API names a response format twice, and a client that edits what it read changes only one of the two.
 * So `useSchema` decides when it differs from what is stored.
 */
export function changeFormat(stored: string | null, { useSchema, format }: Request): string | null {
  const usedSchema = stored === "schema";
  if (useSchema === true && (!usedSchema || !format)) return "schema";
  if (useSchema === false && usedSchema) return format === "schema" ? null : (format ?? null);
  return format === undefined || (format === null && usedSchema) ? stored : format;
}

export function checkResponseSchema(field: string, text: string): void {
  const read = vetResponseSchema(text);
  if (!read.ok) throw new Refusal(400, `${field}: ${read.problem}`);
}
