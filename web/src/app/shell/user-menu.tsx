import { DesktopOutlined, LogoutOutlined, MoonOutlined, SunOutlined } from "@ant-design/icons";
import { Avatar, Button, Dropdown, type MenuProps } from "antd";
import type { ReactNode } from "react";
import { useLogOut } from "@/data/accounts/sign-in/mutations.ts";
import type { SessionUser } from "@/data/accounts/sign-in/session.ts";
import { flushDrafts } from "@/data/drafts/registry.ts";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";
import { useAppearance } from "../use-appearance.ts";
import styles from "./shell.module.css";

const APPEARANCES = [
  { key: "light", label: "Light theme", icon: <SunOutlined aria-hidden /> },
  { key: "dark", label: "Dark theme", icon: <MoonOutlined aria-hidden /> },
  { key: "system", label: "System theme", icon: <DesktopOutlined aria-hidden /> },
] as const;

export function UserMenu({ user }: { user: SessionUser }): ReactNode {
  const { appearance, setAppearance } = useAppearance();
  const logOut = useLogOut();
  const name = user.name ?? user.email;

  const confirm = useConfirmDelete();

  async function saveAndLogOut(): Promise<void> {
    const problem = await flushDrafts();
    if (problem === null) logOut.mutate();
    else
      confirm({
        title: "Some changes are not saved",
        question: `${problem} They are lost unless you log in again in this tab.`,
        okText: "Log out anyway",
        onConfirm: () => logOut.mutate(),
      });
  }

  const items: MenuProps["items"] = [
    { type: "group", label: name },
    { type: "divider" },
    ...APPEARANCES.map((item) => ({ ...item, onClick: () => setAppearance(item.key) })),
    { type: "divider" },
    {
      key: "logout",
      label: "Logout",
      icon: <LogoutOutlined aria-hidden />,
      onClick: () => void saveAndLogOut(),
    },
  ];

  return (
    <Dropdown
      menu={{ items, selectedKeys: [appearance] }}
      trigger={["click"]}
      placement="bottomRight"
      autoFocus
    >
      <Button type="text" shape="circle" aria-label="Account menu" aria-haspopup="menu">
        <Avatar className={styles.avatar}>{Array.from(name)[0]?.toUpperCase()}</Avatar>
      </Button>
    </Dropdown>
  );
}
