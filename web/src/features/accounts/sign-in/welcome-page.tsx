import { CheckOutlined } from "@ant-design/icons";
import type { ReactNode } from "react";
import { PROJECT } from "@/ui/layout/brand.tsx";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { PageHeader } from "@/ui/layout/page-header.tsx";

export function WelcomePage(): ReactNode {
  return (
    <>
      <PageHeader title="Welcome" />
      <EmptyState
        icon={<CheckOutlined />}
        title={`Welcome to ${PROJECT.name}`}
        hint="You are on the forever-free plan, with 500 monthly credits. Create a task, write two prompts, and see which one does better."
      >
        <LinkButton type="primary" to="/tasks">
          Go to your tasks
        </LinkButton>
      </EmptyState>
    </>
  );
}
