import {
  type Token,
  TOKEN_NAME_LENGTH,
  TOKEN_SCOPES,
  type TokenFields,
  type TokenScope,
} from "@contract/accounts/token.ts";
import { Form, Input, Modal, Radio } from "antd";
import type { ReactNode } from "react";
import { useCreateToken, useUpdateToken } from "@/data/accounts/keys/tokens.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { CopyField } from "@/ui/text/copy-field.tsx";

export const SCOPE_LABELS: Record<TokenScope, string> = {
  full: "Full access",
  run: "Run saved prompts only",
};

function Fields(): ReactNode {
  return (
    <>
      <Form.Item
        name="name"
        label="Name"
        rules={[{ required: true, whitespace: true, message: "Token name is required" }]}
      >
        <Input maxLength={TOKEN_NAME_LENGTH} placeholder="Nightly evaluation" autoComplete="off" />
      </Form.Item>
      <Form.Item name="scope" label="Scope" extra="No token can manage tokens or provider keys.">
        <Radio.Group options={TOKEN_SCOPES.map((value) => ({ value, label: SCOPE_LABELS[value] }))} />
      </Form.Item>
    </>
  );
}

export function CreateTokenDialog({ onClose }: { onClose: () => void }): ReactNode {
  const create = useCreateToken();
  if (create.data) {
    return (
      <Modal
        open
        title="Your new token"
        width={560}
        mask={{ closable: false }}
        keyboard={false}
        okText="Done"
        footer={(_, { OkBtn }) => <OkBtn />}
        onOk={onClose}
        onCancel={onClose}
      >
        <p>Copy it now. It will not be shown again.</p>
        <CopyField name="token" value={create.data.token} />
      </Modal>
    );
  }
  return (
    <FormDialog<TokenFields>
      title="New token"
      submitLabel="Create token"
      initialValues={{ scope: "full" }}
      isPending={create.isPending}
      onSubmit={(fields) => create.mutate(fields)}
      onClose={onClose}
    >
      <Fields />
    </FormDialog>
  );
}

export function EditTokenDialog({ token, onClose }: { token: Token; onClose: () => void }): ReactNode {
  const update = useUpdateToken(token.id);
  return (
    <FormDialog<TokenFields>
      title="Edit token"
      subject={token.id}
      submitLabel="Save"
      initialValues={token}
      isPending={update.isPending}
      onSubmit={(fields) => update.mutate(fields, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Fields />
    </FormDialog>
  );
}
