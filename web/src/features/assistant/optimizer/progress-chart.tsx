import type { Optimization } from "@contract/assistant/optimization.ts";
import { formatCount, formatDollars, formatPercent } from "@domain/format.ts";
import type { ReactNode } from "react";
import styles from "./optimizer.module.css";

const TICKS = [0, 0.25, 0.5, 0.75, 1];

/** The best validation score so far against what has been spent, or against calls where nothing has a price. */
export function ProgressChart({ candidates, cost, calls, is_cheaper_goal }: Optimization): ReactNode {
  const x = (point: { spent: number; calls: number }): string =>
    `${100 * (cost > 0 ? point.spent / cost : point.calls / Math.max(1, calls))}%`;
  const y = (score: number): string => `${100 * (1 - score)}%`;
  const scored = candidates.flatMap(({ mean, ...candidate }) =>
    mean === null ? [] : [{ ...candidate, mean }],
  );
  const rivals = scored.slice(is_cheaper_goal ? 1 : 0);
  const records = rivals.filter(({ mean }, index) =>
    rivals.slice(0, index).every((earlier) => earlier.mean < mean),
  );
  const said = records
    .map(({ mean, spent }) => `${formatPercent(mean)} at ${formatDollars(spent)}`)
    .join(", ");
  return (
    <svg role="img" aria-label={`Best score so far: ${said || "none yet"}`} className={styles.chart}>
      {TICKS.map((tick) => (
        <g key={tick}>
          <line className={styles.grid} x1="0" x2="100%" y1={y(tick)} y2={y(tick)} />
          <text x="-8" y={y(tick)} dy="4" textAnchor="end">
            {100 * tick}%
          </text>
        </g>
      ))}
      <text x="0" y="100%" dy="20">
        0
      </text>
      <text x="100%" y="100%" dy="20" textAnchor="end">
        {cost > 0 ? `${formatDollars(cost)} spent` : `${formatCount(calls)} calls`}
      </text>
      {records.map((record, index) => {
        const next = records[index + 1];
        const end = next ? x(next) : "100%";
        return (
          <g key={record.id} className={styles.record}>
            <line x1={x(record)} x2={end} y1={y(record.mean)} y2={y(record.mean)} />
            {next && <line x1={end} x2={end} y1={y(record.mean)} y2={y(next.mean)} />}
          </g>
        );
      })}
      {scored.map((point) => (
        <circle key={point.id} cx={x(point)} cy={y(point.mean)} r="4" data-record={records.includes(point)}>
          <title>{`Candidate ${point.id}: ${formatPercent(point.mean)}`}</title>
        </circle>
      ))}
    </svg>
  );
}
