import {
  AppstoreOutlined,
  BarChartOutlined,
  ExperimentOutlined,
  KeyOutlined,
  MenuFoldOutlined,
  MenuUnfoldOutlined,
  SafetyOutlined,
  SaveOutlined,
  ThunderboltOutlined,
  UserOutlined,
} from "@ant-design/icons";
import type { Workspace } from "@contract/workspaces/workspace.ts";
import { Grid, Menu } from "antd";
import type { ReactNode } from "react";
import { Link, useLocation, useNavigate } from "react-router-dom";
import { useSession } from "@/data/accounts/sign-in/session.ts";
import { flushDrafts } from "@/data/drafts/registry.ts";
import { enterWorkspace } from "@/data/workspaces/queries.ts";
import { WorkspaceSwitcher } from "@/features/workspaces/workspace-switcher.tsx";
import { useCanEdit } from "@/ui/controls/editing.tsx";
import { Brand, PROJECT } from "@/ui/layout/brand.tsx";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { useStoredChoice } from "@/ui/controls/use-stored-choice.ts";
import { useToast } from "@/ui/states/use-toast.tsx";
import styles from "./shell.module.css";
import { objectIn } from "./workspace-gate.tsx";

const EDITORS_ENTRIES = [
  { path: "/create-with-ai", label: "Create with AI", icon: <ThunderboltOutlined aria-hidden /> },
  { path: "/playground", label: "Prompt Playground", icon: <ExperimentOutlined aria-hidden /> },
];
const ENTRIES = [
  { path: "/saved-prompts", label: "Saved Prompts", icon: <SaveOutlined aria-hidden /> },
  { path: "/tasks", label: "AI Tasks", icon: <AppstoreOutlined aria-hidden /> },
  { path: "/evaluation", label: "Evaluations", icon: <BarChartOutlined aria-hidden /> },
  { path: "/apikeys", label: "API Keys", icon: <KeyOutlined aria-hidden /> },
  { path: "/account", label: "Account", icon: <UserOutlined aria-hidden /> },
];
const ADMIN_ENTRY = { path: "/invite", label: "Admin", icon: <SafetyOutlined aria-hidden /> };

/** Pages that belong to an entry without sharing its path. */
const PARENT_PATHS = [
  { path: "/test-results", parent: "/evaluation" },
  { path: "/api-reference", parent: "/apikeys" },
];

export function SidePanel(): ReactNode {
  const location = useLocation();
  const { pathname } = location;
  const navigate = useNavigate();
  const toast = useToast();
  const [choice, choose] = useStoredChoice("side-panel", ["by-width", "collapsed", "expanded"]);
  const isNarrow = Grid.useBreakpoint().xl === false;
  const collapsed = choice === "by-width" ? isNarrow : choice === "collapsed";
  const entries = [
    ...(useCanEdit() ? EDITORS_ENTRIES : []),
    ...ENTRIES,
    ...(useSession().user?.isAdmin ? [ADMIN_ENTRY] : []),
  ];
  const isOpen = ({ path }: { path: string }): boolean => pathname.startsWith(path);
  const active = entries.find(isOpen)?.path ?? PARENT_PATHS.find(isOpen)?.parent;

  /** Stays on a page that every workspace has. */
  async function switchTo(workspace: Workspace): Promise<void> {
    const problem = await flushDrafts();
    if (problem !== null) {
      toast({ type: "warning", message: "Save or discard your unsaved changes before you switch." });
      return;
    }
    if (objectIn(location)) await navigate("/tasks", { flushSync: true });
    await enterWorkspace(workspace);
  }

  return (
    <aside className={styles.sidePanel} data-collapsed={collapsed}>
      <Link to="/" className={styles.brand}>
        <Brand markOnly={collapsed} />
      </Link>
      <WorkspaceSwitcher isCollapsed={collapsed} onChoose={(workspace) => void switchTo(workspace)} />
      <nav aria-label="Main" className={styles.entries}>
        <Menu
          mode="inline"
          inlineIndent={12}
          inlineCollapsed={collapsed}
          selectedKeys={active ? [active] : []}
          items={entries.map(({ path, label, icon }) => ({
            key: path,
            icon,
            title: label,
            label: (
              <Link to={path} aria-current={path === active ? "page" : undefined}>
                {label}
              </Link>
            ),
          }))}
        />
      </nav>
      <footer className={styles.footer}>
        {!collapsed && (
          <p>
            <strong>{PROJECT.name}</strong>
            {PROJECT.description}
          </p>
        )}
        <IconButton
          label={collapsed ? "Expand side panel" : "Collapse side panel"}
          icon={collapsed ? <MenuUnfoldOutlined /> : <MenuFoldOutlined />}
          onClick={() => choose(collapsed ? "expanded" : "collapsed")}
        />
      </footer>
    </aside>
  );
}
