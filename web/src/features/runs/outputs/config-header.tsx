import {
  formatCount,
  formatDollars,
  formatLatency,
  formatPercent,
  formatPercentRange,
} from "@domain/format.ts";
import { SANDBOX_PROVIDER } from "@domain/models/model.ts";
import type { ConfigSummary } from "@domain/runs/run-summary.ts";
import { meanInterval, type ScoredMean } from "@domain/stats/methods/mean-interval.ts";
import type { ReactNode } from "react";
import type { Run } from "@/data/runs/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { Score } from "@/ui/figures/score.tsx";
import { SimulatedMark } from "@/ui/figures/simulated.tsx";
import styles from "../runs.module.css";
import { PromptLabel } from "../prompt-label.tsx";

export function ConfigName({ config }: { config: ConfigSummary }): ReactNode {
  return (
    <div className={styles.configName}>
      <PromptLabel label={config.label} />
      {!config.label.includes(config.model) && <strong title={config.model}>{config.model}</strong>}
      <SimulatedMark simulated={config.provider === SANDBOX_PROVIDER} />
    </div>
  );
}

function formatMean(mean: number | null): string {
  return mean === null ? "–" : formatPercent(mean);
}

function MeanInterval({ of }: { of: ScoredMean }): ReactNode {
  return of.scored > 0 && <span title="95% interval">({formatPercentRange(meanInterval(of))})</span>;
}

/** A column's heading with its averages. Every average says how many rows it covers. */
export function ConfigHeader({ config, run }: { config: ConfigSummary; run: Run }): ReactNode {
  return (
    <th scope="col">
      <div className={styles.stack}>
        <ConfigName config={config} />
        <div className={styles.facts}>
          <span className={styles.mean}>
            <Score value={config.mean} />
          </span>
          <span>
            {formatCount(config.scored)} of {formatCount(run.row_count)} scored
          </span>
          <MeanInterval of={config} />
          {config.errors > 0 && <span className={styles.error}>{countOf(config.errors, "error")}</span>}
          {config.cut_off > 0 && <span className={styles.warning}>{config.cut_off} cut off</span>}
        </div>
        {config.evaluators.length > 1 && (
          <div className={styles.facts}>
            {config.evaluators.map(({ id, name, mean, scored, squares }) => (
              <span key={id}>
                {name} <b>{formatMean(mean)}</b>
                {scored !== config.scored && ` (${scored} scored)`}{" "}
                <MeanInterval of={{ mean, scored, squares }} />
              </span>
            ))}
          </div>
        )}
        {config.avg_latency !== null && (
          <div className={styles.facts}>
            <span title="Average cost of one call">
              Avg cost <b>{formatDollars(config.avg_cost)}</b>
            </span>
            <span title="Average latency of one call">
              Avg latency <b>{formatLatency(config.avg_latency)}</b>
            </span>
            {config.judge_cost !== null && (
              <span title="What judging this prompt's outputs cost in all">
                Judge total <b>{formatDollars(config.judge_cost)}</b>
              </span>
            )}
          </div>
        )}
      </div>
    </th>
  );
}
