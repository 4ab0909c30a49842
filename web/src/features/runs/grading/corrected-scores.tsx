import { correctedSentence } from "@domain/stats/judging/corrected.ts";
import type { ReactNode } from "react";
import { useRunVerdict } from "@/data/runs/verdict/queries.ts";
import styles from "./judge-check.module.css";

const MOST_COMPARISONS = 3;

/** The share that people would pass, for each configuration that has grades. */
export function CorrectedScores({
  runId,
  judge,
}: {
  runId: string;
  judge: { id: string; name: string };
}): ReactNode {
  const verdict = useRunVerdict(runId);
  const scores = verdict?.configs.flatMap(({ label, evaluators }) => {
    const { mean, corrected } = evaluators.find(({ id }) => id === judge.id) ?? {};
    return corrected ? [`${label}: ${correctedSentence(mean ?? 0, corrected)}`] : [];
  });
  if (!verdict || !scores?.length) return null;
  const gaps = verdict.corrected_comparisons
    .filter(({ evaluator }) => evaluator === judge.name)
    .sort((one, other) => Math.abs(other.diff) - Math.abs(one.diff))
    .slice(0, MOST_COMPARISONS);
  return (
    <div role="group" aria-label="Corrected scores">
      <div className={styles.label}>The share that people would pass</div>
      <ul className={styles.graders}>
        {[...scores, ...gaps.map(({ sentence }) => sentence)].map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </div>
  );
}
