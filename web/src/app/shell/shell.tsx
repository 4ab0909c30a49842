import { App } from "antd";
import { useState, type ReactNode } from "react";
import { Outlet, useLocation } from "react-router-dom";
import { useSessionCheck, type SessionUser } from "@/data/accounts/sign-in/session.ts";
import { fetchFile, uploadFile } from "@/data/datasets/files.ts";
import { FileStore } from "@/ui/values/file-store.ts";
import { DraftOwner } from "@/ui/drafts/draft-storage.ts";
import { SimulatedBanner } from "@/ui/figures/simulated.tsx";
import { TopBarSlot } from "@/ui/layout/page-header.tsx";
import { ReviewerBanner } from "@/features/workspaces/reviewer-banner.tsx";
import { UnsavedChanges } from "./unsaved-changes.tsx";
import { FailureToasts } from "./failure-toasts.ts";
import styles from "./shell.module.css";
import { SidePanel } from "./side-panel.tsx";
import { TooLongGuard } from "./too-long-guard.ts";
import { UserMenu } from "./user-menu.tsx";
import { WorkspaceGate } from "./workspace-gate.tsx";

const FILES = { fetch: fetchFile, upload: uploadFile };

export function Shell({ user }: { user: SessionUser }): ReactNode {
  const [slot, setSlot] = useState<HTMLElement | null>(null);
  useSessionCheck(useLocation().pathname);

  return (
    <App className={styles.shell} message={{ maxCount: 3, top: 60 }}>
      <FailureToasts />
      <TooLongGuard />
      <a href="#content" className={styles.skipLink}>
        Skip to content
      </a>
      <DraftOwner value={user.id}>
        <WorkspaceGate>
          <SidePanel />
          <div className={styles.column}>
            <header className={styles.topBar}>
              <div ref={setSlot} className={styles.slot} />
              <UserMenu user={user} />
            </header>
            <UnsavedChanges />
            <ReviewerBanner />
            <SimulatedBanner offersKeys />
            <main id="content" tabIndex={-1} className={styles.content}>
              <TopBarSlot value={slot}>
                <FileStore value={FILES}>
                  <Outlet />
                </FileStore>
              </TopBarSlot>
            </main>
          </div>
        </WorkspaceGate>
      </DraftOwner>
    </App>
  );
}
