import { PlusOutlined } from "@ant-design/icons";
import type { ProviderConnection } from "@domain/models/provider.ts";
import { Badge, Button, Collapse } from "antd";
import { type ReactNode, useState } from "react";
import { useConnections } from "@/data/accounts/keys/connections.ts";
import { Loaded } from "@/ui/states/loaded.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { useWorkspace } from "@/data/workspaces/queries.ts";
import { listOf } from "@/ui/text/list-of.ts";
import { AddServerDialog } from "./add-server-dialog.tsx";
import styles from "./api-keys.module.css";
import { ConnectionForm } from "./connection-form.tsx";

function Status({ saved, enabled }: ProviderConnection): ReactNode {
  if (!saved) return <span className={styles.hint}>Not set up</span>;
  return <Badge status={enabled ? "success" : "default"} text={enabled ? "Enabled" : "Disabled"} />;
}

/** For the members who use a team's keys, and cannot change them. */
function TeamConnections({ workspaceName }: { workspaceName: string }): ReactNode {
  return (
    <Section
      title="Provider keys"
      hint={`The owners of ${workspaceName} manage these, and nobody is shown a key. For any other provider, work here runs on the key in your personal workspace, or on your credits.`}
    >
      <Loaded query={useConnections()} failure="Failed to fetch provider keys">
        {(listed) => {
          const names = listed.filter(({ enabled }) => enabled).map(({ name }) => name);
          return names.length > 0
            ? `This workspace has keys for ${listOf(names)}.`
            : "This workspace has no key.";
        }}
      </Loaded>
    </Section>
  );
}

export function ConnectionsSection(): ReactNode {
  const { name, role, personal } = useWorkspace();
  if (role !== "owner") return <TeamConnections workspaceName={name} />;
  const whose = personal
    ? "Calls on your own key use no credits."
    : `Every editor's work in ${name} runs on these keys, with no monthly limit.`;
  return <OwnedConnections hint={`${whose} A key is stored encrypted and is never shown again.`} />;
}

function OwnedConnections({ hint }: { hint: string }): ReactNode {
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
      hint={hint}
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
