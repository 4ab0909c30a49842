import { formatDollars, formatLatency } from "@domain/format.ts";
import type { ReactNode } from "react";
import type { Result, Verdict } from "@/data/runs/outcome-queries.ts";
import { LongText } from "@/ui/long-text.tsx";
import { Score } from "@/ui/score.tsx";
import styles from "./evaluations.module.css";

const STOP_NOTES: Record<string, string> = {
  length: "Cut off at the token limit. Raise max tokens in Params, or lower the reasoning effort.",
  content_filter: "Stopped by the provider's content filter.",
  refusal: "The model refused to answer.",
};

export function ResultOutput({ result, limit }: { result: Result; limit?: number }): ReactNode {
  if (result.error !== null) {
    return (
      <div className={styles.failure}>
        <strong>Error</strong>
        <LongText prose text={result.error} limit={limit} />
      </div>
    );
  }
  const note = STOP_NOTES[result.stop_reason ?? ""];
  return (
    <>
      {result.output ? (
        <LongText text={result.output} limit={limit} />
      ) : (
        <i className={styles.quiet}>No output</i>
      )}
      {note && <div className={styles.warning}>{note}</div>}
    </>
  );
}

/** A failed verdict shows as an error with its reason, never as a number. */
export function VerdictScore({ verdict }: { verdict: Verdict }): ReactNode {
  return verdict.score === null ? (
    <span className={styles.errorBadge}>Judge error</span>
  ) : (
    <Score value={verdict.score} />
  );
}

export function CallFacts({ call }: { call: Pick<Result, "cost" | "latency_ms"> }): ReactNode {
  if (call.latency_ms === null && call.cost === null) return null;
  return (
    <>
      <span title="Cost">{call.cost === null ? "Cost unknown" : formatDollars(call.cost)}</span>
      {call.latency_ms !== null && <span title="Latency">{formatLatency(call.latency_ms)}</span>}
    </>
  );
}
