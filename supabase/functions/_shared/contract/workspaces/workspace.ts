import { z } from "zod";
import { ROLES } from "../../domain/workspaces/roles.ts";

export const WORKSPACE_NAME_LENGTH = 200;

export const roleSchema = z.enum(ROLES);

export const workspaceFieldsSchema = z.object({
  name: z
    .string("A workspace needs a name")
    .trim()
    .min(1, "A workspace needs a name")
    .max(WORKSPACE_NAME_LENGTH),
});
export const newWorkspaceSchema = workspaceFieldsSchema.extend({ id: z.guid().optional() });

export const workspaceSchema = z
  .object({ id: z.guid(), name: z.string(), role: roleSchema.describe("Yours"), personal: z.boolean() })
  .meta({ id: "Workspace" });

/** Whoever is or was a member. The name is the address when the account has none. */
export const authorSchema = z
  .object({ user_id: z.guid(), email: z.string(), name: z.string() })
  .meta({ id: "Author" });
export const memberSchema = authorSchema.extend({ role: roleSchema }).meta({ id: "Member" });
export const memberChangeSchema = z.object({ role: roleSchema });

/** What the `locate` database function gives. */
export const placeSchema = z.object({
  workspace_id: z.guid(),
  task_id: z.guid().nullable(),
  role: roleSchema,
  personal: z.boolean(),
});

export type Workspace = z.infer<typeof workspaceSchema>;
export type Author = z.infer<typeof authorSchema>;
export type Member = z.infer<typeof memberSchema>;
export type Place = z.infer<typeof placeSchema>;
