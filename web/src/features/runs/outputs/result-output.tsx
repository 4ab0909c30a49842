import { formatDollars, formatLatency } from "@domain/format.ts";
import { stopNote } from "@contract/serving/prompt-answer.ts";
import type { StoredResult, StoredScore } from "@domain/runs/run-rows.ts";
import type { ConfigSummary } from "@domain/runs/run-summary.ts";
import { splitThinking } from "@domain/models/thinking.ts";
import { Tag } from "antd";
import type { ReactNode } from "react";
import { LongText } from "@/ui/text/long-text.tsx";
import { Score } from "@/ui/figures/score.tsx";
import { SimulatedMark } from "@/ui/figures/simulated.tsx";
import { Thinking } from "@/ui/prompts/thinking.tsx";
import { EarlierSteps } from "@/ui/values/transcript.tsx";
import styles from "../runs.module.css";

type Output = Pick<StoredResult, "output" | "thinking" | "error" | "stop_reason" | "steps">;

export function ResultOutput({
  result,
  limit,
  showsSteps,
}: {
  result: Output;
  limit?: number;
  showsSteps?: boolean;
}): ReactNode {
  // An imported or older output may have its thinking in it.
  const { thinking, answer, isUnclosed } = splitThinking(result.output ?? "");
  const note = stopNote(isUnclosed ? "length" : result.stop_reason);
  return (
    <>
      <EarlierSteps
        steps={result.error === null ? result.steps?.slice(0, -1) : result.steps}
        open={showsSteps}
      />
      <Thinking text={result.thinking ?? thinking} />
      {result.error === null ? (
        <>
          {answer ? <LongText text={answer} limit={limit} /> : <i className={styles.quiet}>No output</i>}
          {note && <div className={styles.warning}>{note}</div>}
        </>
      ) : (
        <div className={styles.failure}>
          <strong>Error</strong>
          <LongText prose text={result.error} limit={limit} />
        </div>
      )}
    </>
  );
}

function isCheck({ evaluator_id }: StoredScore, { evaluators }: ConfigSummary): boolean {
  return evaluators.some(({ id, type }) => id === evaluator_id && type !== "judge");
}

/** A failed verdict shows as an error with its reason, never as a number. */
export function VerdictScore({
  verdict,
  config,
}: {
  verdict: StoredScore;
  config: ConfigSummary;
}): ReactNode {
  const failure = isCheck(verdict, config) ? "Check error" : "Judge error";
  return verdict.score === null ? (
    <span className={styles.errorBadge}>{verdict.error === null ? "No score" : failure}</span>
  ) : (
    <Score value={verdict.score} />
  );
}

export function CallFacts({ call }: { call: Pick<StoredResult, "cost" | "latency_ms"> }): ReactNode {
  if (call.latency_ms === null && call.cost === null) return null;
  return (
    <>
      <span title="Cost">{call.cost === null ? "Cost unknown" : formatDollars(call.cost)}</span>
      {call.latency_ms !== null && <span title="Latency">{formatLatency(call.latency_ms)}</span>}
    </>
  );
}

/** Where a result came from, when that is not a real call of this run. */
export function ResultMarks({ result }: { result: StoredResult }): ReactNode {
  return (
    <>
      {result.imported && <Tag title="Written through the API. It counts in no mean.">Imported</Tag>}
      {result.reused && <Tag title="Copied from an identical earlier call, at no cost.">Reused</Tag>}
      <SimulatedMark simulated={result.simulated || result.scores.some((score) => score.simulated)} />
    </>
  );
}
