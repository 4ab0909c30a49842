import { DotChartOutlined } from "@ant-design/icons";
import { formatDollars, formatLatency, formatPercent, formatPercentRange } from "@domain/format.ts";
import { frontier } from "@domain/stats/verdict/frontier.ts";
import type { RatedConfig } from "@domain/stats/verdict/run-verdict.ts";
import { nameOf } from "@domain/stats/verdict/sentence.ts";
import { lazy, Suspense, type ReactNode } from "react";
import { useRunVerdict } from "@/data/runs/verdict/queries.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import type { Point } from "./plots.tsx";
import styles from "./verdict.module.css";

const IntervalPlot = lazy(async () => ({ default: (await import("./plots.tsx")).IntervalPlot }));
const TradeoffPlot = lazy(async () => ({ default: (await import("./plots.tsx")).TradeoffPlot }));

const TRADEOFF_HEIGHT = 320;

function toPoint(config: RatedConfig): Point {
  const quality = config.mean ?? 0;
  const [low, high] = config.ci;
  const text = `${formatPercent(quality)} (${formatPercentRange(config.ci)})`;
  return { id: config.id, name: nameOf(config), quality, low, high, text };
}

interface FigureProps {
  title: string;
  hint: string;
  points: Point[];
  height: number;
  children: ReactNode;
}

/** A canvas says nothing to a screen reader, so the figures are also there as a list. */
function Figure({ title, hint, points, height, children }: FigureProps): ReactNode {
  return (
    <figure aria-label={title} className={styles.figure}>
      <figcaption>
        <h3>{title}</h3>
        <span className={styles.quiet}>{hint}</span>
      </figcaption>
      <div aria-hidden style={{ height }}>
        <Suspense fallback={<Loading />}>{points.length > 0 && children}</Suspense>
      </div>
      <ul className="visually-hidden">
        {points.map(({ id, name, text }) => (
          <li key={id}>{`${name}: ${text}`}</li>
        ))}
      </ul>
    </figure>
  );
}

interface TradeoffProps {
  configs: RatedConfig[];
  subject: string;
  expenseOf: (config: RatedConfig) => number | null;
  format: (expense: number) => string;
  unit: string;
}

function Tradeoff({ configs, subject, expenseOf, format, unit }: TradeoffProps): ReactNode {
  const known = configs.flatMap((config) => {
    const expense = expenseOf(config);
    return expense === null ? [] : { ...toPoint(config), expense };
  });
  const best = frontier(known);
  const points = known.map((point) => ({
    ...point,
    text: `${point.text}, ${format(point.expense)}${best.includes(point) ? ", on the frontier" : ""}`,
  }));
  const unknown = configs.length - known.length;
  const leftOut = unknown > 0 ? ` Left out, with no known ${subject}: ${unknown}.` : "";
  return (
    <Figure
      title={`Quality against ${subject}`}
      hint={`${unit}. The dashed frontier joins those that no other beats on both.${leftOut}`}
      points={points}
      height={TRADEOFF_HEIGHT}
    >
      <TradeoffPlot points={points} best={best} height={TRADEOFF_HEIGHT} format={format} />
    </Figure>
  );
}

export function ChartsTab({ runId }: { runId: string }): ReactNode {
  const configs = useRunVerdict(runId)?.configs.filter(({ mean }) => mean !== null) ?? [];
  if (configs.length === 0) return <EmptyState icon={<DotChartOutlined />} title="No row has a score yet" />;

  const ranked = configs.map(toPoint).sort((one, other) => other.quality - one.quality);
  const height = 64 + 32 * ranked.length;
  return (
    <div className={styles.charts}>
      <Figure
        title="Scores"
        hint="Means with their 95% intervals. Two can overlap and still differ, since the verdict compares row by row."
        points={ranked}
        height={height}
      >
        <IntervalPlot points={ranked} height={height} />
      </Figure>
      <Tradeoff
        configs={configs}
        subject="cost"
        unit="Dollars for 1,000 calls"
        expenseOf={({ avg_cost }) => (avg_cost === null ? null : avg_cost * 1000)}
        format={formatDollars}
      />
      <Tradeoff
        configs={configs}
        subject="latency"
        unit="The mean of one call"
        expenseOf={({ avg_latency }) => avg_latency}
        format={formatLatency}
      />
    </div>
  );
}
