import {
  INVITATION_PATH,
  type Invitation,
  type NewInvitation,
  newInvitationSchema,
  type SentInvitation,
} from "@contract/workspaces/invitation.ts";
import { Alert, Form, Input, Modal, Radio } from "antd";
import type { ReactNode } from "react";
import { useInviteMember } from "@/data/workspaces/invitations.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { CopyField } from "@/ui/text/copy-field.tsx";
import { ROLE_OPTIONS, ROLE_POWERS } from "./roles.ts";
import styles from "./workspaces.module.css";

const MAIL_OUTCOMES: Record<SentInvitation["mail"], string> = {
  sent: "The invitation is in the mail. You can also pass its link on yourself.",
  no_server: "This server sends no mail, so pass this link on yourself, privately.",
  failed: "The mail could not be sent, so pass this link on yourself, privately.",
};

/** At the address that this page was reached by, which the server may not know. */
export function linkOf({ token }: Invitation): string {
  return `${location.origin}${INVITATION_PATH}/${token}`;
}

function checkAddress(_rule: unknown, typed = ""): Promise<void> {
  const { error } = newInvitationSchema.shape.email.safeParse(typed);
  return error ? Promise.reject(new Error("Please enter one valid email address.")) : Promise.resolve();
}

export function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const invite = useInviteMember();
  if (invite.data) {
    return (
      <Modal
        open
        title={`Invited ${invite.data.email}`}
        width={560}
        okText="Done"
        footer={(_, { OkBtn }) => <OkBtn />}
        onOk={onClose}
        onCancel={onClose}
      >
        <p>{MAIL_OUTCOMES[invite.data.mail]}</p>
        <CopyField name="link" value={linkOf(invite.data)} />
      </Modal>
    );
  }
  return (
    <FormDialog<NewInvitation>
      title="Invite a colleague"
      submitLabel="Send invitation"
      initialValues={{ role: "editor" }}
      isPending={invite.isPending}
      onSubmit={(fields) => invite.mutate(fields)}
      onClose={onClose}
    >
      <Form.Item name="email" label="Email" validateTrigger="onSubmit" rules={[{ validator: checkAddress }]}>
        <Input inputMode="email" autoComplete="off" />
      </Form.Item>
      <Form.Item name="role" label="Role">
        <Radio.Group className={styles.roles}>
          {ROLE_OPTIONS.map(({ value, label }) => (
            <Radio key={value} value={value}>
              {label} <div className={styles.quiet}>{ROLE_POWERS[value]}</div>
            </Radio>
          ))}
        </Radio.Group>
      </Form.Item>
      {invite.error && <Alert type="error" showIcon title={invite.error.message} />}
    </FormDialog>
  );
}
