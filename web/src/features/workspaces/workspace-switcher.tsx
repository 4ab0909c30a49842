import {
  CheckOutlined,
  DownOutlined,
  PlusOutlined,
  SettingOutlined,
  TeamOutlined,
  UserOutlined,
} from "@ant-design/icons";
import type { Workspace } from "@contract/workspaces/workspace.ts";
import { truncate } from "@domain/text.ts";
import { Button, Dropdown, type MenuProps } from "antd";
import { lazy, Suspense, useState, type ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { useWorkspace, useWorkspaces } from "@/data/workspaces/queries.ts";
import { ROLE_NAMES } from "./roles.ts";
import styles from "./workspaces.module.css";

const CreateWorkspaceDialog = lazy(async () => ({
  default: (await import("./create-workspace-dialog.tsx")).CreateWorkspaceDialog,
}));

function iconOf({ personal }: Workspace): ReactNode {
  return personal ? <UserOutlined aria-hidden /> : <TeamOutlined aria-hidden />;
}

interface Props {
  isCollapsed: boolean;
  onChoose: (workspace: Workspace) => void;
}

export function WorkspaceSwitcher({ isCollapsed, onChoose }: Props): ReactNode {
  const open = useWorkspace();
  const all = useWorkspaces().data ?? [];
  const navigate = useNavigate();
  const [isCreating, setCreating] = useState(false);

  const items: MenuProps["items"] = [
    ...all.map((workspace) => ({
      key: workspace.id,
      icon: workspace.id === open.id ? <CheckOutlined aria-hidden /> : iconOf(workspace),
      label: truncate(workspace.name, 32),
      extra: workspace.personal ? undefined : ROLE_NAMES[workspace.role],
      onClick: () => workspace.id !== open.id && onChoose(workspace),
    })),
    { type: "divider" },
    {
      key: "settings",
      icon: <SettingOutlined aria-hidden />,
      label: open.personal ? "Spending" : "Members and spending",
      onClick: () => void navigate(`/workspaces/${open.id}`),
    },
    {
      key: "new",
      icon: <PlusOutlined aria-hidden />,
      label: "New team workspace",
      onClick: () => setCreating(true),
    },
  ];

  return (
    <>
      <Dropdown
        autoFocus
        trigger={["click"]}
        menu={{ items, selectedKeys: [open.id], className: styles.menu }}
      >
        <Button
          className={styles.switcher}
          icon={iconOf(open)}
          title={open.name}
          aria-label={`Workspace: ${open.name}`}
          aria-haspopup="menu"
        >
          {!isCollapsed && (
            <>
              <span className={styles.switcherName}>{open.name}</span>
              <DownOutlined aria-hidden />
            </>
          )}
        </Button>
      </Dropdown>
      <Suspense>{isCreating && <CreateWorkspaceDialog onClose={() => setCreating(false)} />}</Suspense>
    </>
  );
}
