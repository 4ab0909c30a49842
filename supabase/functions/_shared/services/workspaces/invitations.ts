import { z } from "zod";
import {
  INVITATION_PATH,
  type Invitation,
  invitationOfferSchema,
  invitationSchema,
  type NewInvitation,
  type SentInvitation,
} from "../../contract/workspaces/invitation.ts";
import type { Db } from "../../db/client.ts";
import { unwrap } from "../../db/unwrap.ts";
import { logError } from "../../log.ts";
import { smtpTransport } from "../../mail.ts";
import type { Role } from "../../domain/workspaces/roles.ts";
import { pageUrl, type Settings } from "../../settings.ts";

const storedSchema = invitationSchema.omit({ url: true }).extend(invitationOfferSchema.shape);
type Stored = z.infer<typeof storedSchema>;

const OFFERS: Record<Role, string> = {
  owner: "an owner, you can manage its members and keys, and build and run prompts",
  editor: "an editor, you can build and run prompts",
  reviewer: "a reviewer, you can read results, grade outputs and comment",
};

function toInvitation(settings: Settings, stored: Stored): Invitation {
  return invitationSchema.parse({ ...stored, url: pageUrl(settings, `${INVITATION_PATH}/${stored.token}`) });
}

/** Plain text, since the workspace's name is a user's. */
async function mailInvitation(
  settings: Settings,
  stored: Stored,
  url: string,
): Promise<SentInvitation["mail"]> {
  const { ASSAY_SMTP_URL: server, ASSAY_SMTP_FROM: from, ASSAY_PUBLIC_URL: site } = settings;
  if (!server || !from || !site) return "no_server";
  const workspace = stored.workspace_name.replace(/\s+/g, " ");
  const text = [
    `${stored.invited_by} invites you to the workspace "${workspace}" in Assay. As ${OFFERS[stored.role]}.`,
    `Accept the invitation: ${url}`,
    `The link works for 7 days, and only for an account with the address ${stored.email}.`,
  ].join("\n\n");
  try {
    await smtpTransport({ url: server, from })({
      to: stored.email,
      subject: `Join "${workspace}" in Assay`,
      text,
    });
    return "sent";
  } catch (error) {
    logError("mail_failed", error, { template: "workspace_invitation" });
    return "failed";
  }
}

/** The invitation stands even if its mail does not go, since its link can be passed on by hand. */
export async function invite(
  settings: Settings,
  db: Db,
  workspaceId: string,
  { email, role }: NewInvitation,
): Promise<SentInvitation> {
  const answer = await db.rpc("invite_member", { p_workspace: workspaceId, p_email: email, p_role: role });
  const stored = storedSchema.parse(unwrap(answer));
  const invitation = toInvitation(settings, stored);
  return { ...invitation, mail: await mailInvitation(settings, stored, invitation.url) };
}

export async function listInvitations(
  settings: Settings,
  db: Db,
  workspaceId: string,
): Promise<Invitation[]> {
  const stored = z
    .array(storedSchema)
    .parse(unwrap(await db.rpc("list_invitations", { p_workspace: workspaceId })));
  return stored.map((each) => toInvitation(settings, each));
}
