import { Tabs } from "antd";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router-dom";
import { PageHeader } from "@/ui/layout/page-header.tsx";
import styles from "./admin.module.css";
import { Analytics } from "./analytics.tsx";
import { Catalogue } from "./catalogue.tsx";
import { DeleteUser } from "./delete-user.tsx";
import { InviteUser } from "./invite-user.tsx";
import { PlatformSettings } from "./platform-settings.tsx";
import { RecentActions } from "./recent-actions.tsx";
import { UpgradeRequests } from "./upgrade-requests.tsx";
import { UserLimits, UserStatistics } from "./users.tsx";

const TABS = [
  { key: "analytics", label: "Analytics", content: <Analytics /> },
  {
    key: "activity",
    label: "User Activity",
    content: (
      <>
        <UserStatistics />
        <RecentActions />
      </>
    ),
  },
  {
    key: "actions",
    label: "Admin Actions",
    content: (
      <>
        <div className={styles.halves}>
          <InviteUser />
          <DeleteUser />
        </div>
        <UpgradeRequests />
        <PlatformSettings />
        <UserLimits />
        <Catalogue />
      </>
    ),
  },
];

export function AdminPage(): ReactNode {
  const [address, setAddress] = useSearchParams();
  return (
    <div className={styles.page}>
      <PageHeader title="Admin Dashboard" />
      <Tabs
        destroyOnHidden
        activeKey={TABS.find(({ key }) => key === address.get("tab"))?.key ?? "analytics"}
        onChange={(tab) => setAddress({ tab }, { replace: true })}
        items={TABS.map(({ content, ...tab }) => ({
          ...tab,
          children: <div className={styles.tab}>{content}</div>,
        }))}
      />
    </div>
  );
}
