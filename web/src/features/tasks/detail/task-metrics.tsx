import { formatCount, formatDollars, formatPercent } from "@domain/format.ts";
import type { TaskOverview } from "@domain/tasks/task-overview.ts";
import type { ReactNode } from "react";
import { RelativeTime } from "@/ui/text/relative-time.tsx";
import styles from "./detail.module.css";

export function TaskMetrics({ metrics }: Pick<TaskOverview, "metrics">): ReactNode {
  const { averageSuccessRate: mean } = metrics;
  const facts: Array<[string, ReactNode]> = [
    ["Active prompts", `${metrics.activeVariants} of ${metrics.totalVariants}`],
    ["Outputs", formatCount(metrics.totalUsage)],
    ["Average score", mean === null ? "None yet" : formatPercent(mean)],
    ["Total cost", formatDollars(metrics.totalCost)],
    ["Last activity", <RelativeTime key="time" at={metrics.lastActivity} />],
  ];

  return (
    <dl className={styles.metrics}>
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd className="numeric">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
