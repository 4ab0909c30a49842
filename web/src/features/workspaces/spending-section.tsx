import { LeftOutlined, RightOutlined } from "@ant-design/icons";
import { type Spending, spendingQuerySchema } from "@contract/workspaces/spending.ts";
import { formatCount, formatDollars } from "@domain/format.ts";
import { Table } from "antd";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "react-router-dom";
import { useSpending, useWorkspace } from "@/data/workspaces/queries.ts";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { numberColumn } from "@/ui/figures/number-column.ts";
import { Section } from "@/ui/layout/section.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { countOf } from "@/ui/text/count-of.ts";
import styles from "./workspaces.module.css";

type Amounts = Omit<Spending, "month" | "members" | "tasks">;

function shifted(month: string, by: number): string {
  const date = new Date(month);
  date.setUTCMonth(date.getUTCMonth() + by);
  return date.toISOString().slice(0, 7);
}

function monthName(month: string): string {
  return new Date(month).toLocaleDateString("en-US", { month: "long", year: "numeric", timeZone: "UTC" });
}

function taskName({ task_id, name, gone }: Spending["tasks"][number]): ReactNode {
  if (task_id === null) return "No task";
  return gone ? `${name ?? "A task"} (deleted or moved)` : <Link to={`/tasks/${task_id}`}>{name}</Link>;
}

function Breakdown<Line extends Amounts>(props: {
  by: string;
  lines: Line[];
  nameOf: (line: Line) => ReactNode;
}): ReactNode {
  return (
    <Table<Line>
      size="small"
      aria-label={`By ${props.by.toLowerCase()}`}
      rowKey={(line) => props.lines.indexOf(line)}
      dataSource={props.lines}
      pagination={{ pageSize: 10, hideOnSinglePage: true, showSizeChanger: false }}
      columns={[
        { title: props.by, render: (_, line) => <span className={styles.person}>{props.nameOf(line)}</span> },
        numberColumn("Calls", ({ calls }) => formatCount(calls)),
        numberColumn("Cost", ({ cost }) => formatDollars(cost)),
      ]}
    />
  );
}

function Month({ spending }: { spending: Spending }): ReactNode {
  const { personal } = useWorkspace();
  const { calls, cost, unpriced_calls, workspace_key_cost, members, tasks } = spending;
  if (calls === 0) return <p className={styles.quiet}>No paid calls in this month.</p>;
  return (
    <>
      <p className={styles.total}>
        <strong className="numeric">{formatDollars(cost)}</strong> for {countOf(calls, "call")}.
        {!personal &&
          ` The workspace's keys paid ${formatDollars(workspace_key_cost)} of that; members' own keys and credits pay any rest.`}
        {unpriced_calls > 0 && ` It leaves out ${countOf(unpriced_calls, "call")} with no known price.`}
      </p>
      <div className={styles.breakdowns}>
        {!personal && (
          <Breakdown by="Member" lines={members} nameOf={({ name }) => name ?? "A deleted account"} />
        )}
        <Breakdown by="Task" lines={tasks} nameOf={taskName} />
      </div>
    </>
  );
}

export function SpendingSection(): ReactNode {
  const [address, setAddress] = useSearchParams();
  const asked = spendingQuerySchema.shape.month.safeParse(address.get("month")).data;
  const query = useSpending(asked);
  const month = asked ?? query.data?.month;
  const step = (by: number) => (): void => {
    if (month) setAddress({ month: shifted(month, by) }, { replace: true });
  };
  return (
    <Section
      title="Spending"
      hint="By calendar month, in UTC. The sandbox's calls are left out."
      actions={
        month && (
          <div className={styles.months} data-repeats>
            <IconButton label="Previous month" icon={<LeftOutlined />} onClick={step(-1)} />
            {monthName(month)}
            <IconButton label="Next month" icon={<RightOutlined />} onClick={step(1)} />
          </div>
        )
      }
    >
      <Loaded query={query} failure="Failed to fetch the spending">
        {(spending) => <Month spending={spending} />}
      </Loaded>
    </Section>
  );
}
