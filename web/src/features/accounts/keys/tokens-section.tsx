import { DeleteOutlined, EditOutlined, PlusOutlined } from "@ant-design/icons";
import type { Token } from "@contract/accounts/token.ts";
import { Button, Table, type TableColumnsType } from "antd";
import { type ReactNode, useState } from "react";
import { useRevokeToken, useTokens } from "@/data/accounts/keys/tokens.ts";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { RelativeTime } from "@/ui/text/relative-time.tsx";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";
import { useWorkspace } from "@/data/workspaces/queries.ts";
import { CreateTokenDialog, EditTokenDialog, SCOPE_LABELS } from "./token-dialogs.tsx";

function TokenActions({ token }: { token: Token }): ReactNode {
  const [isEditing, setIsEditing] = useState(false);
  const revoke = useRevokeToken();
  const confirmDelete = useConfirmDelete();

  function askToRevoke(): void {
    confirmDelete({
      title: `Revoke ${token.name}`,
      question: "The token stops working at once. This cannot be undone.",
      okText: "Revoke",
      onConfirm: () => revoke.mutate(token.id),
    });
  }

  return (
    <>
      <IconButton label="Edit" icon={<EditOutlined />} onClick={() => setIsEditing(true)} />
      <IconButton label="Revoke" icon={<DeleteOutlined />} loading={revoke.isPending} onClick={askToRevoke} />
      {isEditing && <EditTokenDialog token={token} onClose={() => setIsEditing(false)} />}
    </>
  );
}

const COLUMNS: TableColumnsType<Token> = [
  { title: "Name", dataIndex: "name", ellipsis: true },
  { title: "Token", width: 140, render: (_, token) => <code className="mono">{token.masked_token}</code> },
  { title: "Scope", width: 190, render: (_, token) => SCOPE_LABELS[token.scope] },
  { title: "Created", width: 130, render: (_, token) => <RelativeTime at={token.created_at} /> },
  {
    title: "Last used",
    width: 130,
    render: (_, { last_used_at: at }) => (at ? <RelativeTime at={at} /> : "Never"),
  },
  {
    title: <span className="visually-hidden">Actions</span>,
    width: 72,
    align: "right",
    render: (_, token) => <TokenActions token={token} />,
  },
];

export function TokensSection(): ReactNode {
  const query = useTokens();
  const { name, personal } = useWorkspace();
  const [isCreating, setIsCreating] = useState(false);
  return (
    <Section
      title="Named tokens"
      hint={
        personal
          ? "Give each script or app its own token, so that you can revoke one and leave the rest."
          : `Yours for ${name}. Each has your role there, and ends when you leave.`
      }
      actions={
        <Button icon={<PlusOutlined aria-hidden />} onClick={() => setIsCreating(true)}>
          New token
        </Button>
      }
    >
      <Loaded query={query} failure="Failed to fetch tokens">
        {(tokens) => (
          <Table<Token>
            size="small"
            rowKey="id"
            columns={COLUMNS}
            dataSource={tokens}
            pagination={false}
            locale={{ emptyText: "No named tokens yet." }}
          />
        )}
      </Loaded>
      {isCreating && <CreateTokenDialog onClose={() => setIsCreating(false)} />}
    </Section>
  );
}
