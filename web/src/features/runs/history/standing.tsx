import { formatPercentRange, formatPoints } from "@domain/format.ts";
import { type HistoryEntry, promptName } from "@domain/runs/history.ts";
import type { PreviousComparison } from "@domain/stats/baselines/against-previous.ts";
import { Tag } from "antd";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Score } from "@/ui/figures/score.tsx";
import styles from "./history.module.css";

/** The baseline tab of a run, open on the rows that changed since the previous run. */
export function changedRowsLink({ id, best }: HistoryEntry, { config_id }: PreviousComparison): string {
  return `/test-results/${id}?tab=baseline&baseline=${config_id}&config=${best.id}#comparison`;
}

export function ChangeTag({ previous }: { previous: PreviousComparison | null }): ReactNode {
  if (!previous) return null;
  const { finding, diff, number, sentence } = previous;
  const points = `${formatPoints(Math.abs(diff))} points`;
  const [color, text] = {
    worse: ["error", `${points} worse than #${number}`],
    better: ["success", `${points} better than #${number}`],
    unclear: ["default", `No clear change from #${number}`],
    not_comparable: ["warning", `Not comparable with #${number}`],
  }[finding];
  return (
    <Tag color={color} title={sentence}>
      {text}
    </Tag>
  );
}

export function bestName({ best }: HistoryEntry): string {
  return `${promptName(best)} · ${best.model}`;
}

export function BestScore({ entry: { best } }: { entry: HistoryEntry }): ReactNode {
  if (best.mean === null) return <span className={styles.quiet}>No score</span>;
  return (
    <span className={styles.best}>
      <Score value={best.mean} />
      <span className={clsx(styles.quiet, "numeric")} title="95% interval">
        {formatPercentRange(best.ci)}
      </span>
    </span>
  );
}

/** How a finished run did, for a list of runs. */
export function Standing({ entry }: { entry: HistoryEntry | undefined }): ReactNode {
  if (!entry) return null;
  return (
    <span className={styles.standing}>
      <span className={styles.line}>
        <BestScore entry={entry} />
        <span>{bestName(entry)}</span>
        <ChangeTag previous={entry.previous} />
      </span>
      <span className={styles.quiet}>{entry.verdict}</span>
    </span>
  );
}
