import { PlusOutlined } from "@ant-design/icons";
import type { ProviderConnection } from "@domain/models/provider.ts";
import { Badge, Button, Collapse } from "antd";
import { type ReactNode, useState } from "react";
import { useConnections } from "@/data/accounts/keys/connections.ts";
import { Loaded } from "@/ui/states/loaded.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { AddServerDialog } from "./add-server-dialog.tsx";
import styles from "./api-keys.module.css";
import { ConnectionForm } from "./connection-form.tsx";

function Status({ saved, enabled }: ProviderConnection): ReactNode {
  if (!saved) return <span className={styles.hint}>Not set up</span>;
  return <Badge status={enabled ? "success" : "default"} text={enabled ? "Enabled" : "Disabled"} />;
}

export function ConnectionsSection(): ReactNode {
  const query = useConnections();
  const [opened, setOpened] = useState(["openai"]);
  const [isAdding, setIsAdding] = useState(false);
  const connections = query.data;

  function showAdded(provider: string): void {
    setOpened([provider]);
    setIsAdding(false);
  }

  return (
    <Section
      title="Provider keys"
      hint="Calls on your own key use no credits. A key is stored encrypted and is never shown again."
      actions={
        <Button icon={<PlusOutlined aria-hidden />} disabled={!connections} onClick={() => setIsAdding(true)}>
          Add compatible server
        </Button>
      }
    >
      <Loaded keepsData query={query} failure="Failed to fetch provider keys">
        {(listed) => (
          <Collapse
            activeKey={opened}
            onChange={setOpened}
            items={listed.map((connection) => ({
              key: connection.provider,
              label: (
                <span className={styles.provider}>
                  {connection.name}{" "}
                  {connection.dialect === "compatible" && <code className="mono">{connection.provider}</code>}
                </span>
              ),
              extra: <Status {...connection} />,
              children: <ConnectionForm connection={connection} />,
            }))}
          />
        )}
      </Loaded>
      {connections && isAdding && (
        <AddServerDialog
          takenSlugs={connections.map(({ provider }) => provider)}
          onAdded={showAdded}
          onClose={() => setIsAdding(false)}
        />
      )}
    </Section>
  );
}
