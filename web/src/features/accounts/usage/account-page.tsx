import { BarChartOutlined, UserOutlined } from "@ant-design/icons";
import type { ReactNode } from "react";
import { useAccountSummary, useAccountUsage } from "@/data/accounts/usage/queries.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { PageHeader } from "@/ui/layout/page-header.tsx";
import { Section } from "@/ui/layout/section.tsx";
import styles from "./account.module.css";
import { Allowance } from "./allowance.tsx";
import { UpgradeOffer } from "./upgrade-offer.tsx";
import { UsageByDay, UsageByModel } from "./usage.tsx";

function Usage(): ReactNode {
  return (
    <Loaded query={useAccountUsage()} failure="Failed to fetch usage">
      {(usage) =>
        usage.models.length === 0 ? (
          <Section title="Usage">
            <EmptyState icon={<BarChartOutlined />} title="No model calls this month." />
          </Section>
        ) : (
          <>
            <UsageByDay usage={usage} />
            <UsageByModel usage={usage} />
          </>
        )
      }
    </Loaded>
  );
}

export function AccountPage(): ReactNode {
  return (
    <div className={styles.page}>
      <PageHeader title="Account Overview" />
      <Loaded query={useAccountSummary()} failure="Failed to fetch account summary">
        {(summary) =>
          summary ? (
            <div className={styles.overview}>
              <Allowance summary={summary} />
              <UpgradeOffer summary={summary} />
            </div>
          ) : (
            <EmptyState icon={<UserOutlined />} title="No account info found." />
          )
        }
      </Loaded>
      <Usage />
    </div>
  );
}
