import type { StoredResult } from "@domain/runs/run-rows.ts";
import type { ConfigSummary } from "@domain/runs/run-summary.ts";
import { Button } from "antd";
import type { ReactNode } from "react";
import { LongText } from "@/ui/text/long-text.tsx";
import { Score } from "@/ui/figures/score.tsx";
import styles from "../runs.module.css";
import { CallFacts, ResultMarks, ResultOutput, VerdictScore } from "./result-output.tsx";
import { NoResult, Waiting } from "./waiting.tsx";

interface Props {
  config: ConfigSummary;
  /** One for each repeat that has finished. */
  results: StoredResult[];
  isRunning: boolean;
  stoppedEarly: boolean;
  onOpen: (resultId: string) => void;
}

function Verdicts({
  result,
  config,
  isRunning,
}: Pick<Props, "config" | "isRunning"> & { result: StoredResult }): ReactNode {
  const hasSeveral = config.evaluators.length > 1 || result.imported;
  return (
    <div className={styles.verdicts}>
      {result.scores.map((verdict) => (
        <div key={verdict.evaluator_id ?? verdict.name} className={styles.verdict}>
          <VerdictScore verdict={verdict} config={config} />
          <LongText
            prose
            text={`${hasSeveral ? `${verdict.name}: ` : ""}${verdict.error ?? verdict.reason ?? ""}`}
          />
        </div>
      ))}
      {!result.imported &&
        result.scores.length < config.evaluators.length &&
        (isRunning ? <Waiting>Judging</Waiting> : <span className={styles.quiet}>Not scored yet</span>)}
    </div>
  );
}

export function ResultCell({ config, results, isRunning, stoppedEarly, onOpen }: Props): ReactNode {
  return (
    <td data-label={config.label}>
      {results.length === 0 && <NoResult isRunning={isRunning} stoppedEarly={stoppedEarly} />}
      {results.map((result) => (
        <div key={result.id} className={styles.result}>
          <ResultOutput result={result} />
          {result.error === null && <Verdicts result={result} config={config} isRunning={isRunning} />}
          <div className={styles.facts}>
            {config.evaluators.length > 1 && result.score !== null && (
              <span>
                Mean <Score value={result.score} />
              </span>
            )}
            <CallFacts call={result} />
            <ResultMarks result={result} />
            {result.error === null && (
              <Button type="link" size="small" className={styles.details} onClick={() => onOpen(result.id)}>
                Score Details
              </Button>
            )}
          </div>
        </div>
      ))}
    </td>
  );
}
