import { ReloadOutlined } from "@ant-design/icons";
import { Button, Skeleton } from "antd";
import type { ReactNode } from "react";
import { usePlatformToken, useRefreshPlatformToken } from "@/data/accounts/keys/tokens.ts";
import { apiEndpoint } from "@/data/api.ts";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";
import { CopyField } from "@/ui/text/copy-field.tsx";
import { useWorkspace } from "@/data/workspaces/queries.ts";
import styles from "./api-keys.module.css";

function PlatformToken(): ReactNode {
  const query = usePlatformToken();
  if (query.error) return <LoadError title="Failed to fetch the token" query={query} />;
  if (!query.data) return <Skeleton.Input active block />;
  return <CopyField name="token" value={query.data.bearer_token} />;
}

export function AccessSection(): ReactNode {
  const confirmDelete = useConfirmDelete();
  const refresh = useRefreshPlatformToken();
  const { personal } = useWorkspace();

  function askToRefresh(): void {
    confirmDelete({
      title: "Refresh the bearer token?",
      question: "The current token stops working at once. Anything that uses it will need the new one.",
      okText: "Refresh token",
      onConfirm: () => refresh.mutate(),
    });
  }

  return (
    <Section
      title="API access"
      hint="Call Assay from your own code, with the header Authorization: Bearer and a token."
      actions={<LinkButton to="/api-reference">API Reference</LinkButton>}
    >
      <dl className={styles.access}>
        <dt>API endpoint</dt>
        <dd>
          <CopyField name="endpoint" value={apiEndpoint()} />
        </dd>
        <dt>Bearer token</dt>
        {personal ? (
          <dd>
            <PlatformToken />
            <Button icon={<ReloadOutlined aria-hidden />} loading={refresh.isPending} onClick={askToRefresh}>
              Refresh
            </Button>
          </dd>
        ) : (
          <dd className={styles.hint}>
            Your own token reaches only your personal workspace. For this one, make a named token below.
          </dd>
        )}
      </dl>
    </Section>
  );
}
