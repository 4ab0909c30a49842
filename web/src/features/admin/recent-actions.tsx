import type { RecentAction } from "@contract/accounts/admin.ts";
import type { ReactNode } from "react";
import { useRecentActions } from "@/data/admin/queries.ts";
import { RelativeTime } from "@/ui/text/relative-time.tsx";
import { PagedSection } from "./paged-section.tsx";

export function RecentActions(): ReactNode {
  return (
    <PagedSection<RecentAction>
      title="Recent actions"
      hint="API calls, and changes made in the browser (/rest/v1)."
      usePage={useRecentActions}
      pageSize={100}
      rowKey="id"
      scrolls
      failure="Failed to fetch API logs"
      empty="No recent actions found."
      columns={[
        { title: "User", dataIndex: "user_email", ellipsis: true, width: "28%" },
        {
          title: "Action",
          dataIndex: "endpoint_path",
          ellipsis: true,
          onCell: () => ({ className: "mono" }),
        },
        {
          title: "When",
          key: "when",
          align: "right",
          width: 140,
          render: (_, { timestamp }) => <RelativeTime at={timestamp} />,
        },
      ]}
    />
  );
}
