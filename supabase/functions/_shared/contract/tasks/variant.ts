import { z } from "zod";
import { LIMITS } from "../../domain/limits.ts";
import { apiParametersSchema } from "./api-format.ts";
import { stringifyJson } from "../../domain/exact-json.ts";
import { messagesSchema } from "../../domain/prompts/prompt.ts";
import {
  LONGEST_PROMPT_NAME,
  PROMPT_NAME_REQUIRED,
  PROMPT_NAME_TOO_LONG,
} from "../../domain/tasks/task-fields.ts";
import { answeredToolFields, askedToolFields } from "./tool-fields.ts";

/** A JSON Schema's text. A client may send the schema itself. */
export const schemaTextSchema = z
  .union([z.string(), z.record(z.string(), z.unknown()), z.null()])
  .transform((schema) =>
    typeof schema === "string" || schema === null ? (schema ?? "") : stringifyJson(schema, 2),
  )
  .refine(
    (text) => text.length <= LIMITS.schemaCharacters,
    `A schema takes up to ${LIMITS.schemaCharacters.toLocaleString("en")} characters`,
  );

const variantFields = z.object({
  name: z.string().trim().min(1, PROMPT_NAME_REQUIRED).max(LONGEST_PROMPT_NAME, PROMPT_NAME_TOO_LONG),
  description: z.string().max(10_000),
  notes: z.string().max(10_000),
  status: z.enum(["draft", "active", "archived"]),
  /** 0 is A, 1 is B, and so on. */
  order: z.number().int().min(0).max(999),
  provider: z.string().min(1).max(40),
  model: z.string().min(1).max(200),
  /** A view of `messages`; see `contentOf`. */
  content: z.string(),
  messages: messagesSchema,
  /** With no `responseFormat` and no `useSchema`, the variant follows its task. */
  parameters: apiParametersSchema,
  ...askedToolFields,
  functions: askedToolFields.functions.unwrap().unwrap(),
  useSchema: z.boolean(),
});

/** A field that is absent keeps its value. */
export const variantChangesSchema = variantFields
  .extend({
    outputSchema: schemaTextSchema,
    // Not "revision": a client that sends back all that it read has not asked for this check.
    ifRevision: z
      .int32()
      .min(1)
      .describe("The `revision` that you read. A 409 if the variant has changed since"),
  })
  .partial();
export const newVariantSchema = variantChangesSchema
  .omit({ ifRevision: true })
  .extend({ id: z.guid().optional() });

export const variantSchema = variantFields.extend({
  id: z.guid(),
  taskId: z.guid(),
  name: z.string(),
  label: z.string(),
  ...answeredToolFields,
  outputSchema: z.string(),
  version: z.number(),
  revision: z.number(),
  createdBy: z.guid().nullable(),
  updatedBy: z.guid().nullable(),
  createdAt: z.string(),
  updatedAt: z.string(),
});

export type VariantChanges = z.infer<typeof variantChangesSchema>;
export type VariantAnswer = z.infer<typeof variantSchema>;
