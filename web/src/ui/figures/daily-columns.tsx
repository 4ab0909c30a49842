import { Column } from "@ant-design/charts";
import type { ReactNode } from "react";
import { useChartTheme } from "./use-chart-theme.ts";

interface Point {
  day: string;
  series: string;
  value: number;
}

export interface DailyColumnsProps {
  /** Points of one day are stacked. `day` is its label. */
  points: Point[];
  height: number;
  format: (value: number) => string;
  /** For counts, whose axis must not show halves. */
  wholeNumbers?: boolean;
  /** Side by side, for figures that do not add up. */
  isGrouped?: boolean;
}

/** Import it lazily: the chart library is larger than the rest of the app. */
export function DailyColumns({
  points,
  height,
  format,
  wholeNumbers,
  isGrouped,
}: DailyColumnsProps): ReactNode {
  const hasSeveralSeries = new Set(points.map(({ series }) => series)).size > 1;
  return (
    <Column
      data={points}
      xField="day"
      yField="value"
      colorField="series"
      {...(isGrouped ? { group: true } : { stack: true })}
      height={height}
      theme={useChartTheme()}
      animate={false}
      // Side by side, a 0 must not look like a figure that is missing.
      style={{ maxWidth: 36, ...(isGrouped && { minHeight: 2 }) }}
      scale={{ y: { nice: true } }}
      legend={hasSeveralSeries && { color: { position: "top" } }}
      tooltip={{ items: [({ series, value }: Point) => ({ name: series, value: format(value) })] }}
      axis={{
        x: { labelAutoRotate: false, labelAutoHide: true },
        y: { labelFormatter: format, tickFilter: (tick: number) => !wholeNumbers || Number.isInteger(tick) },
      }}
    />
  );
}
