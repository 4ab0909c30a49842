import { z } from "zod";

/** `run` may only run saved prompts. */
export const TOKEN_SCOPES = ["full", "run"] as const;
export const TOKEN_NAME_LENGTH = 100;

const name = z.string().trim().min(1).max(TOKEN_NAME_LENGTH);
const scope = z.enum(TOKEN_SCOPES);

export const createTokenSchema = z.object({
  name: name.default("API token"),
  scope: scope.default("full"),
  workspace_id: z.guid().optional().describe("The one workspace that it reaches; the request's when absent"),
});
export const updateTokenSchema = z.object({ name: name.optional(), scope: scope.optional() });

export const tokenSchema = z.object({
  id: z.string(),
  name: z.string(),
  scope,
  workspace_id: z.string(),
  masked_token: z.string(),
  last_used_at: z.string().nullable(),
  created_at: z.string(),
  updated_at: z.string(),
});
/** The one answer that holds a named token. */
export const createdTokenSchema = tokenSchema.extend({ token: z.string() });
export const platformTokenSchema = z.object({ bearer_token: z.string() });

export type TokenScope = (typeof TOKEN_SCOPES)[number];
export type TokenFields = z.infer<typeof createTokenSchema>;
export type PlatformToken = z.infer<typeof platformTokenSchema>;
export type Token = z.infer<typeof tokenSchema>;
export type CreatedToken = z.infer<typeof createdTokenSchema>;
