import { EditOutlined } from "@ant-design/icons";
import { formatLimit } from "@contract/accounts/account.ts";
import type { UserStats } from "@contract/accounts/admin.ts";
import { formatCount, formatDollars } from "@domain/format.ts";
import { Tag, type TableColumnType } from "antd";
import { useState, type ReactNode } from "react";
import { useUserStats } from "@/data/admin/queries.ts";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { numberColumn } from "@/ui/figures/number-column.ts";
import { PagedSection } from "./paged-section.tsx";
import { UserLimitsDialog } from "./user-limits-dialog.tsx";

const USERS = {
  usePage: useUserStats,
  rowKey: "user_id",
  searchLabel: "Search users",
  failure: "Failed to fetch user stats table",
  empty: "No user stats found.",
};

const USER_COLUMN: TableColumnType<UserStats> = {
  title: "User",
  key: "user",
  ellipsis: true,
  width: "40%",
  render: (_, user) => (
    <span title={user.user_email}>
      {user.user_email} {user.is_admin && <Tag>admin</Tag>}
    </span>
  ),
};

export function UserStatistics(): ReactNode {
  return (
    <PagedSection<UserStats>
      {...USERS}
      title="User statistics"
      hint="Since sign-up. The total cost includes calls on a user's own keys."
      columns={[
        USER_COLUMN,
        numberColumn("API events", (user) => formatCount(user.api_events)),
        numberColumn("LLM calls", (user) => formatCount(user.llm_calls)),
        numberColumn("Platform cost", (user) => formatDollars(user.llm_platform_cost)),
        numberColumn("Total cost", (user) => formatDollars(user.llm_total_cost)),
      ]}
    />
  );
}

export function UserLimits(): ReactNode {
  const [edited, setEdited] = useState<UserStats | null>(null);
  return (
    <>
      <PagedSection<UserStats>
        {...USERS}
        title="User limits"
        hint="What each user may spend on the shared key in a month."
        columns={[
          USER_COLUMN,
          { title: "Package", dataIndex: "package" },
          numberColumn("Spent this month", (user) => formatDollars(user.llm_cost_since_billing)),
          numberColumn(
            "Limit",
            (user) => `${user.limit_override === null ? "" : "custom, "}${formatLimit(user.cost_limit)}`,
          ),
          {
            title: <span className="visually-hidden">Actions</span>,
            key: "actions",
            align: "right",
            width: 72,
            render: (_, user) => (
              <IconButton label="Edit limits" icon={<EditOutlined />} onClick={() => setEdited(user)} />
            ),
          },
        ]}
      />
      {edited && <UserLimitsDialog user={edited} onClose={() => setEdited(null)} />}
    </>
  );
}
