import { CheckOutlined } from "@ant-design/icons";
import { toCredits, type AccountSummary } from "@contract/accounts/account.ts";
import type { ReactNode } from "react";
import { useAccountSummary } from "@/data/accounts/usage/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { PROJECT } from "@/ui/layout/brand.tsx";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { PageHeader } from "@/ui/layout/page-header.tsx";

function describePlan({ package: plan, cost_limit }: AccountSummary): string {
  const credits = countOf(toCredits(cost_limit), "monthly credit");
  return `You are on the ${plan === "free" ? "forever-free" : plan} plan, with ${credits}. `;
}

export function WelcomePage(): ReactNode {
  const summary = useAccountSummary().data;
  return (
    <>
      <PageHeader title="Welcome" />
      <EmptyState
        icon={<CheckOutlined />}
        title={`Welcome to ${PROJECT.name}`}
        hint={`${summary ? describePlan(summary) : ""}Create a task, write two prompts, and see which one does better.`}
      >
        <LinkButton type="primary" to="/tasks">
          Go to your tasks
        </LinkButton>
      </EmptyState>
    </>
  );
}
