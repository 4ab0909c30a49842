import { LoadingOutlined } from "@ant-design/icons";
import type { ConfigSummary } from "@domain/run-summary.ts";
import { Button } from "antd";
import type { ReactNode } from "react";
import type { Result } from "@/data/runs/outcome-queries.ts";
import { LongText } from "@/ui/long-text.tsx";
import { Score } from "@/ui/score.tsx";
import { SimulatedTag } from "@/ui/simulated-tag.tsx";
import styles from "./evaluations.module.css";
import { CallFacts, ResultOutput, VerdictScore } from "./result-output.tsx";

interface Props {
  config: ConfigSummary;
  /** One for each repeat that has finished. */
  results: Result[];
  isRunning: boolean;
  onOpen: (resultId: string) => void;
}

function Waiting({ children }: { children: string }): ReactNode {
  return (
    <span className={styles.quiet}>
      <LoadingOutlined aria-hidden /> {children}
    </span>
  );
}

function Verdicts({
  result,
  config,
  isRunning,
}: Pick<Props, "config" | "isRunning"> & { result: Result }): ReactNode {
  const hasSeveral = config.evaluators.length > 1;
  return (
    <div className={styles.verdicts}>
      {config.evaluators.map(({ id, name }) => {
        const verdict = result.scores.find((score) => score.evaluator_id === id);
        if (!verdict) return null;
        return (
          <div key={id} className={styles.verdict}>
            <VerdictScore verdict={verdict} />
            <LongText
              prose
              text={`${hasSeveral ? `${name}: ` : ""}${verdict.error ?? verdict.reason ?? ""}`}
            />
          </div>
        );
      })}
      {result.scores.length < config.evaluators.length &&
        (isRunning ? <Waiting>Judging</Waiting> : <span className={styles.quiet}>Not scored yet</span>)}
    </div>
  );
}

export function ResultCell({ config, results, isRunning, onOpen }: Props): ReactNode {
  return (
    <td>
      {results.length === 0 &&
        (isRunning ? <Waiting>Current run in progress</Waiting> : <i className={styles.quiet}>No output</i>)}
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
            {(result.simulated || result.scores.some((score) => score.simulated)) && <SimulatedTag />}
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
