import { BarChartOutlined } from "@ant-design/icons";
import type { ChartPoint } from "@contract/accounts/admin.ts";
import { formatCount } from "@domain/format.ts";
import type { ReactNode } from "react";
import { useActivityChart, useUniqueUsersChart } from "@/data/admin/queries.ts";
import { DailyChart } from "@/ui/figures/daily-chart.tsx";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { Section } from "@/ui/layout/section.tsx";

function Counts({
  points,
  series,
  empty,
}: {
  points: ChartPoint[];
  series: string;
  empty: string;
}): ReactNode {
  if (points.every(({ count }) => count === 0))
    return <EmptyState icon={<BarChartOutlined />} title={empty} />;
  return (
    <DailyChart
      label={`${series} by day`}
      points={points.map(({ date, count }) => ({ date, series, value: count }))}
      format={(count) => formatCount(count)}
      wholeNumbers
    />
  );
}

export function Analytics(): ReactNode {
  return (
    <>
      <Section
        title="Activity"
        hint="API calls and changes made in the browser, over the last 14 days (UTC)."
      >
        <Loaded query={useActivityChart()} failure="Failed to fetch activity chart data">
          {(points) => <Counts points={points} series="Actions" empty="No activity data found." />}
        </Loaded>
      </Section>
      <Section title="Unique users" hint="Users with at least one action, over the last 14 days (UTC).">
        <Loaded query={useUniqueUsersChart()} failure="Failed to fetch unique users chart data">
          {(points) => <Counts points={points} series="Users" empty="No unique user data found." />}
        </Loaded>
      </Section>
    </>
  );
}
