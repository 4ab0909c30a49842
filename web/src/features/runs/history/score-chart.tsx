import { formatPercent, formatPercentRange } from "@domain/format.ts";
import type { HistoryEntry } from "@domain/runs/history.ts";
import type { ReactNode } from "react";
import { Link } from "react-router-dom";
import { runTitle } from "../run-title.ts";
import styles from "./history.module.css";

const MOST_LABELS = 8;

/** Whole percentages, from the last one below every interval to the first one above. */
function ticksFor(entries: HistoryEntry[]): number[] {
  const ends = entries.flatMap(({ best, deployed }) => [...best.ci, deployed?.mean ?? best.ci[0]]);
  const [low, high] = [100 * Math.min(...ends), 100 * Math.max(...ends)];
  const step = [1, 2, 5, 10].find((size) => high - low <= 4 * size) ?? 20;
  const first = Math.floor(low / step);
  const count = Math.max(2, Math.ceil(high / step) - first + 1);
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}

function describe(entry: HistoryEntry): string {
  const { best, deployed, previous, changes } = entry;
  return [
    `${runTitle(entry)}: ${formatPercent(best.mean ?? 0)} (${formatPercentRange(best.ci)})`,
    typeof deployed?.mean === "number" && `The deployed version: ${formatPercent(deployed.mean)}`,
    previous?.sentence,
    ...changes.map(({ text }) => text),
  ]
    .filter(Boolean)
    .join("\n");
}

/**
 * Each run's best score with its interval, oldest first. A line joins two runs only where they can be compared.
 * Plain SVG, since the chart library is larger than the rest of the app and its points cannot be links.
 */
export function ScoreChart({ entries }: { entries: HistoryEntry[] }): ReactNode {
  const ticks = ticksFor(entries);
  const [bottom, top] = [Math.min(...ticks), Math.max(...ticks)];
  const x = (index: number): string => `${(100 * (index + 0.5)) / entries.length}%`;
  const y = (score: number | null): string => `${(100 * (top - 100 * (score ?? 0))) / (top - bottom)}%`;
  const labelEvery = Math.ceil(entries.length / MOST_LABELS);

  return (
    <figure aria-label="Best score of each run" className={styles.chart}>
      <svg>
        <g aria-hidden>
          {ticks.map((tick) => (
            <g key={tick}>
              <line className={styles.grid} x1="0" x2="100%" y1={y(tick / 100)} y2={y(tick / 100)} />
              <text x="-8" y={y(tick / 100)} dy="4" textAnchor="end">
                {tick}%
              </text>
            </g>
          ))}
          {entries.map(({ id, best, previous }, index) => {
            const before = entries[index - 1];
            if (!before || before.id !== previous?.session_id || previous.finding === "not_comparable")
              return null;
            const ends = { x1: x(index - 1), y1: y(before.best.mean), x2: x(index), y2: y(best.mean) };
            return <line key={id} className={styles.step} data-finding={previous.finding} {...ends} />;
          })}
        </g>
        {entries.map((entry, index) => {
          const { id, number, best, deployed, previous } = entry;
          const at = x(index);
          return (
            <Link
              key={id}
              to={`/test-results/${id}`}
              className={styles.point}
              data-finding={previous?.finding}
            >
              <title>{describe(entry)}</title>
              <line className={styles.interval} x1={at} x2={at} y1={y(best.ci[0])} y2={y(best.ci[1])} />
              <circle className={styles.dot} cx={at} cy={y(best.mean)} r="4.5" />
              {typeof deployed?.mean === "number" && (
                <circle className={styles.deployed} cx={at} cy={y(deployed.mean)} r="9" />
              )}
              {(entries.length - 1 - index) % labelEvery === 0 && (
                <text x={at} y="100%" dy="22" textAnchor="middle">
                  #{number}
                </text>
              )}
            </Link>
          );
        })}
      </svg>
      <figcaption>
        <span data-mark="best">Best score, with its 95% interval</span>
        {entries.some(({ deployed }) => deployed) && <span data-mark="deployed">Deployed version</span>}
      </figcaption>
    </figure>
  );
}
