import type { ConfigSummary } from "@domain/run-summary.ts";
import { Modal } from "antd";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { Result } from "@/data/runs/outcome-queries.ts";
import { countOf } from "@/ui/count-of.ts";
import { SimulatedTag } from "@/ui/simulated-tag.tsx";
import { useReturnFocus } from "@/ui/use-return-focus.ts";
import { ConfigName } from "./config-header.tsx";
import styles from "./evaluations.module.css";
import { CallFacts, ResultOutput, VerdictScore } from "./result-output.tsx";

const OUTPUT_PREVIEW = 600;

function Tokens({ result }: { result: Result }): ReactNode {
  const counts = [
    ["input token", result.input_tokens],
    ["output token", result.output_tokens],
    ["reasoning token", result.reasoning_tokens],
  ] as const;
  return counts.map(([noun, count]) => (count ? <span key={noun}>{countOf(count, noun)}</span> : null));
}

interface Props {
  result: Result;
  config: ConfigSummary;
  onClose: () => void;
}

export function ScoreDetails({ result, config, onClose }: Props): ReactNode {
  useReturnFocus();
  return (
    <Modal open title="Score Details" width={680} footer={null} onCancel={onClose}>
      <section className={styles.section} aria-label="Output">
        <ConfigName config={config} />
        <ResultOutput result={result} limit={OUTPUT_PREVIEW} />
        <div className={styles.facts}>
          <CallFacts call={result} />
          <Tokens result={result} />
        </div>
      </section>
      {config.evaluators.map(({ id, name }) => {
        const verdict = result.scores.find((score) => score.evaluator_id === id);
        return (
          <section key={id} className={styles.section} aria-label={name}>
            <div className={styles.row}>
              {verdict && <VerdictScore verdict={verdict} />}
              <h3>{name}</h3>
              {verdict?.simulated && <SimulatedTag />}
            </div>
            <p>{verdict ? (verdict.error ?? verdict.reason) : "Not scored yet"}</p>
            {verdict && verdict.latency_ms !== null && (
              <div className={styles.facts}>
                Judge <CallFacts call={verdict} />
              </div>
            )}
          </section>
        );
      })}
      {result.sent && (
        <section className={styles.section} aria-label="Parameters sent">
          <h3>Parameters sent</h3>
          <div className={clsx(styles.facts, "mono")}>
            {Object.entries(result.sent).map(([name, value]) => (
              <span key={name}>
                {name} <b>{JSON.stringify(value)}</b>
              </span>
            ))}
          </div>
        </section>
      )}
    </Modal>
  );
}
