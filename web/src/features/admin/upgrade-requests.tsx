import type { UpgradeRequest } from "@contract/accounts/admin.ts";
import { formatDollars } from "@domain/format.ts";
import { Button, Space } from "antd";
import type { ReactNode } from "react";
import { useDecideUpgrade } from "@/data/admin/mutations.ts";
import { useUpgradeRequests } from "@/data/admin/queries.ts";
import { numberColumn } from "@/ui/figures/number-column.ts";
import { RelativeTime } from "@/ui/text/relative-time.tsx";
import { useToast } from "@/ui/states/use-toast.tsx";
import { PagedSection } from "./paged-section.tsx";

export function UpgradeRequests(): ReactNode {
  const decide = useDecideUpgrade();
  const toast = useToast();

  function answer(id: string, decision: "approve" | "decline"): void {
    decide.mutate(
      { id, decision },
      { onSuccess: () => toast({ type: "success", message: `Upgrade ${decision}d.` }) },
    );
  }

  return (
    <PagedSection<UpgradeRequest>
      title="Upgrade requests"
      hint="Users who asked for a larger package, oldest first."
      usePage={useUpgradeRequests}
      rowKey="id"
      failure="Failed to fetch upgrade requests"
      empty="No requests are waiting."
      columns={[
        { title: "User", dataIndex: "user_email", ellipsis: true, width: "34%" },
        { title: "Wants", dataIndex: "package" },
        { title: "Asked", key: "asked", render: (_, { created_at }) => <RelativeTime at={created_at} /> },
        numberColumn("Spent this month", (request) => formatDollars(request.llm_cost_since_billing)),
        {
          title: <span className="visually-hidden">Decision</span>,
          key: "decision",
          align: "right",
          width: 200,
          render: (_, { id }) => (
            <Space>
              <Button size="small" disabled={decide.isPending} onClick={() => answer(id, "decline")}>
                Decline
              </Button>
              <Button
                size="small"
                type="primary"
                disabled={decide.isPending}
                onClick={() => answer(id, "approve")}
              >
                Approve
              </Button>
            </Space>
          ),
        },
      ]}
    />
  );
}
