import { z } from "zod";
import { SANDBOX_PROVIDER } from "./model.ts";

export const PROVIDER_NAME = /^[a-z][a-z0-9-]{0,39}$/;

export const providerSlugSchema = z
  .string()
  .regex(PROVIDER_NAME, "A provider's id starts with a letter and has up to 40 of a-z, 0-9 and -.")
  .refine((slug) => slug !== SANDBOX_PROVIDER, `The id "${SANDBOX_PROVIDER}" is taken.`);

const modelId = z.string().trim().min(1).max(200);
/** A model that is named by hand, such as an Azure deployment. `base_model` decides its parameter rules. */
export const namedModelsSchema = z.array(z.object({ id: modelId, base_model: modelId.optional() })).max(100);

/** What is left out stays as it is. An empty key removes the stored one. */
export const connectionChangeSchema = z.object({
  key: z.string().trim().max(1000).optional(),
  name: z.string().trim().min(1).max(60).optional(),
  base_url: z.string().trim().max(1000).optional(),
  enabled: z.boolean().optional(),
  concurrency: z.number().int().min(1).max(256).optional(),
  models: namedModelsSchema.optional(),
  anthropic_workspace: z
    .string()
    .trim()
    .regex(/^[\w-]{0,100}$/, "A workspace id has only letters, digits, _ and -")
    .optional(),
});

export const providerConnectionSchema = z.object({
  provider: z.string(),
  name: z.string(),
  dialect: z.string(),
  /** False for a vendor that has not been set up, which is listed with its defaults. */
  saved: z.boolean(),
  base_url: z.string(),
  /** Empty when there is no key. */
  masked_key: z.string(),
  enabled: z.boolean(),
  concurrency: z.number(),
  models: namedModelsSchema,
  anthropic_workspace: z.string(),
});

export const connectionTestSchema = z.object({ ok: z.boolean(), message: z.string() });

export type NamedModels = z.infer<typeof namedModelsSchema>;
export type ConnectionChange = z.infer<typeof connectionChangeSchema>;
export type ProviderConnection = z.infer<typeof providerConnectionSchema>;
export type ConnectionTest = z.infer<typeof connectionTestSchema>;
