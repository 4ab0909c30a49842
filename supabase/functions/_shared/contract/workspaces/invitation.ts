import { z } from "zod";
import { roleSchema } from "./workspace.ts";

/** The web app's page for an invitation is this, a slash and the token. */
export const INVITATION_PATH = "/join";

const ADDRESS = /^[^\s@\p{Cc}]+@[^\s@\p{Cc}]+\.[^\s@\p{Cc}]+$/u;

export const newInvitationSchema = z.object({
  email: z
    .string()
    .trim()
    .toLowerCase()
    .max(255)
    .refine((text) => ADDRESS.test(text), "Please enter a valid email address."),
  role: roleSchema.default("editor"),
});

export const invitationSchema = z
  .object({
    id: z.guid(),
    email: z.string(),
    role: roleSchema,
    url: z.string(),
    token: z.string(),
    expires_at: z.string(),
    expired: z.boolean(),
  })
  .meta({ id: "Invitation" });

export const sentInvitationSchema = invitationSchema.extend({
  mail: z
    .enum(["sent", "no_server", "failed"])
    .describe("Unless it is `sent`, pass the link on yourself. It works either way"),
});

export const acceptInvitationSchema = z.object({ token: z.string().min(1).max(200) });

/** What whoever holds the link may know before they sign in. */
export const invitationOfferSchema = z.object({
  workspace_name: z.string(),
  invited_by: z.string(),
  email: z.string(),
  role: roleSchema,
  expires_at: z.string(),
  accepted: z.boolean(),
});

export type NewInvitation = z.infer<typeof newInvitationSchema>;
export type Invitation = z.infer<typeof invitationSchema>;
export type SentInvitation = z.infer<typeof sentInvitationSchema>;
export type InvitationOffer = z.infer<typeof invitationOfferSchema>;
