import { formatLimit, toCredits, type AccountSummary } from "@contract/accounts/account.ts";
import { Button } from "antd";
import type { ReactNode } from "react";
import { useRequestUpgrade } from "@/data/accounts/usage/mutations.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { Section } from "@/ui/layout/section.tsx";
import styles from "./account.module.css";

function statusOf({ next_package, upgrade_request }: AccountSummary): string {
  if (next_package === null)
    return "No package has a higher limit than yours. An administrator can raise it.";
  if (upgrade_request === "pending") return "Your request is waiting for an administrator.";
  if (upgrade_request === "declined") return "Your last request was declined. You can ask again.";
  return "An administrator approves each upgrade.";
}

export function UpgradeOffer({ summary }: { summary: AccountSummary }): ReactNode {
  const request = useRequestUpgrade();
  const { next_package: nextPackage, next_cost_limit: nextLimit } = summary;

  return (
    <Section title="Upgrade" hint={nextPackage && `Move to the ${nextPackage} package.`}>
      {nextLimit !== null && (
        <p className={styles.offer}>
          <strong>{countOf(toCredits(nextLimit), "credit")}</strong> {formatLimit(nextLimit)} of model calls a
          month
        </p>
      )}
      <Button
        type="primary"
        block
        disabled={nextPackage === null || summary.upgrade_request === "pending"}
        loading={request.isPending}
        onClick={() => request.mutate()}
      >
        Upgrade
      </Button>
      <p role="status" className={styles.note}>
        {statusOf(summary)}
      </p>
    </Section>
  );
}
