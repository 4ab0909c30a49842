import { DeleteOutlined, UserAddOutlined } from "@ant-design/icons";
import type { Invitation } from "@contract/workspaces/invitation.ts";
import { Button, Typography } from "antd";
import { useState, type ReactNode } from "react";
import { useInvitations, useRevokeInvitation } from "@/data/workspaces/invitations.ts";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";
import { Section } from "@/ui/layout/section.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { InviteDialog, linkOf } from "./invite-dialog.tsx";
import { ROLE_NAMES } from "./roles.ts";
import styles from "./workspaces.module.css";

function InvitationLine({ invitation }: { invitation: Invitation }): ReactNode {
  const { id, email, role, expired, expires_at } = invitation;
  const revoke = useRevokeInvitation(id);
  const confirmDelete = useConfirmDelete();
  const day = new Date(expires_at).toLocaleDateString(undefined, { dateStyle: "medium" });

  function askToRevoke(): void {
    confirmDelete({
      title: `Revoke the invitation of ${email}?`,
      question: "Its link stops working at once.",
      okText: "Revoke",
      onConfirm: () => revoke.mutate(),
    });
  }

  return (
    <li aria-label={email}>
      <div className={styles.person}>
        {email}
        <small>
          {ROLE_NAMES[role]} ·{" "}
          {expired ? `Expired on ${day}. Invite them again to renew it.` : `Expires on ${day}`}
        </small>
      </div>
      {!expired && (
        <Typography.Text copyable={{ text: linkOf(invitation), tooltips: ["Copy link", "Copied"] }} />
      )}
      <IconButton label="Revoke" icon={<DeleteOutlined />} loading={revoke.isPending} onClick={askToRevoke} />
    </li>
  );
}

export function InvitationsSection(): ReactNode {
  const [isInviting, setInviting] = useState(false);
  return (
    <Section
      title="Invitations"
      hint="A link works for 7 days, and only for an account with its address."
      actions={
        <Button type="primary" icon={<UserAddOutlined aria-hidden />} onClick={() => setInviting(true)}>
          Invite
        </Button>
      }
    >
      <Loaded query={useInvitations()} failure="Failed to fetch the invitations">
        {(invitations) =>
          invitations.length === 0 ? (
            <p className={styles.quiet}>No invitation is waiting.</p>
          ) : (
            <ul className={styles.people}>
              {invitations.map((invitation) => (
                <InvitationLine key={invitation.id} invitation={invitation} />
              ))}
            </ul>
          )
        }
      </Loaded>
      {isInviting && <InviteDialog onClose={() => setInviting(false)} />}
    </Section>
  );
}
