import { z } from "zod";
import { parametersSchema, type ResponseFormat } from "../../domain/prompts/prompt.ts";

/** The API calls the stored format "schema" "structured", and keeps it among a prompt's parameters. */
const apiFormatSchema = z.enum(["text", "json", "structured"]);
export const apiParametersSchema = parametersSchema
  .omit({ maxSteps: true })
  .extend({ responseFormat: apiFormatSchema.nullish() });

type ApiFormat = z.infer<typeof apiFormatSchema>;

export function toApiFormat(stored: string | null): ApiFormat | undefined {
  return stored === "schema" ? "structured" : apiFormatSchema.options.find((known) => known === stored);
}

export function fromApiFormat(asked: ApiFormat | null | undefined): ResponseFormat | null {
  return asked === "structured" ? "schema" : (asked ?? null);
}
