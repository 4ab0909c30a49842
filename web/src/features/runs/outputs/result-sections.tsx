import type { StoredResult, StoredScore } from "@domain/runs/run-rows.ts";
import type { ConfigSummary } from "@domain/runs/run-summary.ts";
import { Tag } from "antd";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { countOf } from "@/ui/text/count-of.ts";
import { SimulatedMark } from "@/ui/figures/simulated.tsx";
import styles from "../runs.module.css";
import { CallFacts, VerdictScore } from "./result-output.tsx";

export function Tokens({ result }: { result: StoredResult }): ReactNode {
  const counts = [
    ["input token", result.input_tokens],
    ["output token", result.output_tokens],
    ["reasoning token", result.reasoning_tokens],
  ] as const;
  return counts.map(([noun, count]) => (count ? <span key={noun}>{countOf(count, noun)}</span> : null));
}

interface VerdictProps {
  name: string;
  verdict: StoredScore | undefined;
  config: ConfigSummary;
}

function VerdictSection({ name, verdict, config }: VerdictProps): ReactNode {
  return (
    <section className={styles.section} aria-label={name}>
      <div className={styles.row}>
        {verdict && <VerdictScore verdict={verdict} config={config} />}
        <h3>{name}</h3>
        {verdict?.passed === false && <Tag color="red">Below threshold</Tag>}
        {verdict?.reused && <Tag>Reused</Tag>}
        {verdict?.simulated && <SimulatedMark simulated />}
      </div>
      <p>{verdict ? (verdict.error ?? verdict.reason) : "Not scored yet"}</p>
      {verdict && verdict.latency_ms !== null && (
        <div className={styles.facts}>
          Judge <CallFacts call={verdict} />
        </div>
      )}
    </section>
  );
}

export function VerdictSections({
  result,
  config,
}: {
  result: StoredResult;
  config: ConfigSummary;
}): ReactNode {
  if (result.imported) {
    return result.scores.map((verdict) => (
      <VerdictSection key={verdict.name} name={verdict.name} config={config} verdict={verdict} />
    ));
  }
  return config.evaluators.map(({ id, name }) => (
    <VerdictSection
      key={id}
      name={name}
      config={config}
      verdict={result.scores.find((score) => score.evaluator_id === id)}
    />
  ));
}

export function SentParameters({ result }: { result: StoredResult }): ReactNode {
  if (!result.sent) return null;
  return (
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
  );
}
