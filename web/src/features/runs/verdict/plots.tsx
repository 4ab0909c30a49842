import { Scatter } from "@ant-design/charts";
import { truncate } from "@domain/text.ts";
import { theme } from "antd";
import type { ReactNode } from "react";
import { useChartTheme } from "@/ui/figures/use-chart-theme.ts";

export interface Point {
  id: string;
  name: string;
  quality: number;
  low: number;
  high: number;
  /** Its figures in words. */
  text: string;
}

interface TradeoffPoint extends Point {
  expense: number;
}

const percent = (score: number): string => `${Math.round(score * 1000) / 10}%`;

const DOTS = {
  animate: false,
  shapeField: "point",
  sizeField: 5,
  legend: false,
  tooltip: {
    title: ({ name }: Point) => name,
    items: [({ text }: Point) => ({ name: "", value: text })],
  },
};

/** Import these lazily: the chart library is larger than the rest of the app. */
export function IntervalPlot({ points, height }: { points: Point[]; height: number }): ReactNode {
  const { token } = theme.useToken();
  const names = new Map(points.map(({ id, name }) => [id, truncate(name, 44)]));
  return (
    <Scatter
      {...DOTS}
      data={points}
      xField="quality"
      yField="id"
      height={height}
      theme={useChartTheme()}
      style={{ fill: token.colorPrimary, fillOpacity: 1, stroke: token.colorPrimary }}
      scale={{
        x: { nice: true },
        y: { type: "point", padding: 0.5, domain: [...names.keys()], range: [0, 1] },
      }}
      axis={{
        x: { labelFormatter: percent, labelAutoRotate: false, grid: true },
        y: { labelFormatter: (id: string) => names.get(id), grid: false },
      }}
      annotations={[
        {
          type: "link",
          data: points,
          encode: { x: ["low", "high"], y: ["id", "id"] },
          style: { stroke: token.colorPrimary, lineWidth: 3, strokeOpacity: 0.45 },
          tooltip: false,
          animate: false,
        },
      ]}
    />
  );
}

interface TradeoffProps {
  points: TradeoffPoint[];
  /** Those on the frontier, cheapest first. */
  best: TradeoffPoint[];
  height: number;
  format: (expense: number) => string;
}

export function TradeoffPlot({ points, best, height, format }: TradeoffProps): ReactNode {
  const { token } = theme.useToken();
  const colour = ({ id }: Point): string =>
    best.some((point) => point.id === id) ? token.colorPrimary : token.colorTextTertiary;
  const backdrop = { tooltip: false, animate: false };
  return (
    <Scatter
      {...DOTS}
      data={points}
      xField="expense"
      yField="quality"
      height={height}
      insetRight={16}
      insetTop={16}
      theme={useChartTheme()}
      style={{ fill: colour, fillOpacity: 1, lineWidth: 0 }}
      scale={{ x: { nice: true, zero: true }, y: { nice: true } }}
      axis={{
        x: { labelFormatter: format, labelAutoRotate: false, labelAutoHide: true },
        y: { labelFormatter: percent },
      }}
      label={{
        text: ({ name }: Point) => truncate(name, 32),
        dy: -14,
        fill: token.colorText,
        fillOpacity: 1,
        fontSize: 11,
        fontFamily: token.fontFamily,
        transform: [{ type: "exceedAdjust", bounds: "main" }, { type: "overlapHide" }],
      }}
      annotations={[
        {
          ...backdrop,
          type: "link",
          data: points,
          encode: { x: ["expense", "expense"], y: ["low", "high"] },
          style: { stroke: colour, lineWidth: 2, strokeOpacity: 0.3 },
        },
        {
          ...backdrop,
          type: "line",
          data: best,
          encode: { x: "expense", y: "quality" },
          style: { stroke: token.colorPrimary, lineWidth: 1.5, lineDash: [4, 4] },
        },
      ]}
    />
  );
}
