import { formatCount, formatDollars, formatLatency, formatPercentRange } from "@domain/format.ts";
import type { ConfigSummary } from "@domain/runs/run-summary.ts";
import { meanInterval, type ScoredMean } from "@domain/stats/methods/mean-interval.ts";
import type { TableColumnType } from "antd";
import type { ReactNode } from "react";
import { Score } from "@/ui/figures/score.tsx";
import styles from "./results.module.css";

type Column = TableColumnType<ConfigSummary>;

function whole(count: number | null): string {
  return count === null ? "–" : formatCount(Math.round(count));
}

/** On a phone there is no header row, and each cell shows its own title. */
export function labelled(title: string): () => object {
  return () => ({ "data-label": title });
}

function figure(title: string, lines: (config: ConfigSummary) => [ReactNode, ReactNode?]): Column {
  return {
    title,
    align: "right",
    onCell: labelled(title),
    render: (_, config) => {
      const [main, note] = lines(config);
      return (
        <div className="numeric">
          {main}
          <div className={styles.note}>{note}</div>
        </div>
      );
    },
  };
}

function costColumn(): Column {
  return figure("$ per 1k calls", ({ avg_cost, avg_latency }) => {
    if (avg_cost === null) return [avg_latency === null ? "–" : "unknown"];
    return [formatDollars(avg_cost * 1000)];
  });
}

/** The measured columns. Every mean says how many of the run's rows it covers. */
export function figureColumns(configs: ConfigSummary[], rowCount: number): Column[] {
  const evaluators = configs[0]?.evaluators ?? [];
  const meanColumn = (title: string, of: (config: ConfigSummary) => ScoredMean | undefined): Column =>
    figure(title, (config) => {
      const own = of(config);
      return [
        <Score key="mean" value={own?.mean ?? null} />,
        <>
          {`${whole(own?.scored ?? 0)} of ${whole(rowCount)} scored`}
          {own && own.scored > 0 && <div title="95% interval">{formatPercentRange(meanInterval(own))}</div>}
        </>,
      ];
    });

  return [
    ...(evaluators.length > 1 ? [meanColumn("Mean", (config) => config)] : []),
    ...evaluators.map(({ name }, index) => meanColumn(name, (config) => config.evaluators[index])),
    costColumn(),
    figure("Latency", ({ avg_latency, p50_latency, p95_latency }) =>
      avg_latency === null
        ? ["–"]
        : [formatLatency(avg_latency), `p50 ${whole(p50_latency)} · p95 ${whole(p95_latency)}`],
    ),
    figure("Judge cost", ({ judge_cost, current_judge_cost }) => {
      if (judge_cost === null) return ["–"];
      const current = current_judge_cost ?? 0;
      return [
        formatDollars(judge_cost),
        current < judge_cost ? `${formatDollars(current)} for these scores` : "in all",
      ];
    }),
    figure("Tokens", ({ avg_input_tokens, avg_output_tokens }) =>
      avg_input_tokens === null
        ? ["–"]
        : [`${whole(avg_input_tokens)} in`, `${whole(avg_output_tokens)} out`],
    ),
  ];
}
