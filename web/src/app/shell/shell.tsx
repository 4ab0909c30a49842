import { App } from "antd";
import { useState, type ReactNode } from "react";
import { Outlet } from "react-router-dom";
import type { SessionUser } from "@/data/accounts/sign-in/session.ts";
import { DraftOwner } from "@/ui/drafts/draft-storage.ts";
import { TopBarSlot } from "@/ui/layout/page-header.tsx";
import { UnsavedChanges } from "./unsaved-changes.tsx";
import { FailureToasts } from "./failure-toasts.ts";
import styles from "./shell.module.css";
import { SidePanel } from "./side-panel.tsx";
import { TooLongGuard } from "./too-long-guard.ts";
import { UserMenu } from "./user-menu.tsx";

export function Shell({ user }: { user: SessionUser }): ReactNode {
  const [slot, setSlot] = useState<HTMLElement | null>(null);

  return (
    <App className={styles.shell} message={{ maxCount: 3, top: 60 }}>
      <FailureToasts />
      <TooLongGuard />
      <a href="#content" className={styles.skipLink}>
        Skip to content
      </a>
      <SidePanel />
      <div className={styles.column}>
        <header className={styles.topBar}>
          <div ref={setSlot} className={styles.slot} />
          <UserMenu user={user} />
        </header>
        <UnsavedChanges />
        <main id="content" tabIndex={-1} className={styles.content}>
          <TopBarSlot value={slot}>
            <DraftOwner value={user.id}>
              <Outlet />
            </DraftOwner>
          </TopBarSlot>
        </main>
      </div>
    </App>
  );
}
